package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v3"

	"harvest/harvest/response"
	"harvest/internal/app"
	"harvest/internal/urlutil"
)

// newChoiceFlag returns a flag that takes one of choices, the first by default.
func newChoiceFlag(name string, choices ...string) *cli.StringFlag {
	isEmpty := func(choice string) bool { return choice == "" }
	choiceList := strings.Join(slices.DeleteFunc(slices.Clone(choices), isEmpty), ", ")
	validate := func(value string) error {
		if !slices.Contains(choices, value) {
			return fmt.Errorf("the value must be one of %s", choiceList)
		}
		return nil
	}
	return &cli.StringFlag{Name: name, Value: choices[0], Usage: "one of " + choiceList, Validator: validate}
}

func newMinimumValidator[N int | time.Duration](minimum N) func(N) error {
	return func(value N) error {
		if value < minimum {
			return fmt.Errorf("the value must be at least %v", minimum)
		}
		return nil
	}
}

func checkNoArguments(cmd *cli.Command) error {
	if cmd.NArg() == 0 {
		return nil
	}
	argument := cmd.Args().First()
	return app.NewInputError("'%s' takes no arguments, but got %q; %s'%[1]s -h' lists its flags",
		cmd.FullName(), argument, buildArgumentHint(cmd, argument))
}

func getOnlyArgument(cmd *cli.Command) (string, error) {
	if cmd.NArg() != 1 {
		return "", app.NewInputError("'%s' takes one %s, but got %d; '%[1]s -h' has an example",
			cmd.FullName(), cmd.ArgsUsage, cmd.NArg())
	}
	return cmd.Args().First(), nil
}

// getURLArgument returns the command's only argument, which is a URL.
func getURLArgument(cmd *cli.Command) (app.URLArgument, error) {
	argument, err := getOnlyArgument(cmd)
	if err != nil {
		return app.URLArgument{}, err
	}
	return parseURLArgument(argument)
}

func parseURLArgument(argument string) (app.URLArgument, error) {
	url, err := urlutil.ParseUserInput(argument)
	if err != nil {
		return app.URLArgument{}, app.NewInputError("the URL: %w", err)
	}
	isSchemeAssumed := !strings.Contains(argument, "://")
	if isSchemeAssumed && hasSupportedExtension(urlutil.GetHost(url)) {
		return app.URLArgument{}, app.NewInputError(
			"%q names a file, not a site; give the whole URL, such as https://example.org/%[1]s", argument)
	}
	return app.URLArgument{URL: url, IsSchemeAssumed: isSchemeAssumed}, nil
}

func hasSupportedExtension(fileName string) bool {
	return response.HasSupportedExtension("https://example.org/" + fileName)
}

// isFileArgument reports whether an argument that may be a URL is meant as a file.
func isFileArgument(argument string) bool {
	if _, err := os.Stat(argument); err == nil || filepath.IsAbs(argument) {
		return true
	}
	firstSegment, _, hasDirectory := strings.Cut(filepath.ToSlash(argument), "/")
	canBeHost := strings.ContainsAny(strings.Trim(firstSegment, "."), ".:")
	return !canBeHost || !hasDirectory && hasSupportedExtension(argument)
}

// getURLFlag returns the URL in the flag name, or "" where it is not set.
func getURLFlag(cmd *cli.Command, name string) (string, error) {
	if !cmd.IsSet(name) {
		return "", nil
	}
	url, err := urlutil.ParseUserInput(cmd.String(name))
	if err != nil {
		return "", app.NewInputError("-%s: %w", name, err)
	}
	return url, nil
}
