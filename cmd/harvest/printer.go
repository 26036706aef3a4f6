package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v3"

	"harvest/internal/textutil"
)

func newJSONFlag() cli.Flag { return &cli.BoolFlag{Name: "json", Usage: "print JSON", Local: true} }

func printJSON[T any](cmd *cli.Command, result T) error {
	encoder := json.NewEncoder(cmd.Root().Writer)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

// printNotice prints one line, without control characters, to standard error.
func printNotice(cmd *cli.Command, format string, args ...any) {
	fmt.Fprintln(cmd.Root().ErrWriter, textutil.SanitizeForTerminal(fmt.Sprintf(format, args...)))
}

// A printer writes text to standard output. It removes control characters from every value that is not a styledText.
type printer struct {
	writer   *bufio.Writer
	useColor bool
}

func newPrinter(cmd *cli.Command) *printer {
	stdout := cmd.Root().Writer
	return &printer{writer: bufio.NewWriter(stdout), useColor: isTerminal(stdout) && os.Getenv("NO_COLOR") == ""}
}

// A textStyle is the parameter of an ANSI SGR sequence.
type textStyle string

const (
	stylePlain  textStyle = "0"
	styleBold   textStyle = "1"
	styleFaint  textStyle = "2"
	styleGreen  textStyle = "32"
	styleYellow textStyle = "1;33"
	styleCyan   textStyle = "1;36"
)

// A styledText has been sanitized already, and may have SGR sequences.
type styledText string

func (p *printer) applyStyle(style textStyle, text string) styledText {
	text = textutil.SanitizeForTerminal(text)
	if p.useColor && style != stylePlain && text != "" {
		text = "\x1b[" + string(style) + "m" + text + "\x1b[0m"
	}
	return styledText(text)
}

// printLine prints one line. A write error is returned by flush.
func (p *printer) printLine(format string, args ...any) {
	for i, arg := range args {
		switch arg.(type) {
		case styledText, int, float64:
		default:
			args[i] = textutil.SanitizeForTerminal(fmt.Sprint(arg))
		}
	}
	fmt.Fprintln(p.writer, strings.TrimRight(fmt.Sprintf(format, args...), " "))
}

// printSection prints lines under a heading, unless there are none.
func (p *printer) printSection(style textStyle, heading string, lines []styledText) {
	if len(lines) > 0 {
		p.printLine("\n%s", p.applyStyle(style, heading))
	}
	for _, line := range lines {
		p.printLine("  %s", line)
	}
}

func (p *printer) flush() error { return p.writer.Flush() }

// printResultLine prints the one line that is a command's whole result.
func printResultLine(cmd *cli.Command, format string, args ...any) error {
	output := newPrinter(cmd)
	output.printLine(format, args...)
	return output.flush()
}
