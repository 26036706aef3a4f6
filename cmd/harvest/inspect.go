package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v3"

	"harvest/internal/app"
	"harvest/internal/textutil"
	"harvest/metadata"
)

// maxTextPreviewLength is the number of characters of a document's text that inspect prints.
const maxTextPreviewLength = 300

func newInspectCommand() *cli.Command {
	baseFlag := &cli.StringFlag{Name: "base", Usage: "the `URL` that a file stands for"}
	return &cli.Command{
		Name:      "inspect",
		Usage:     "show what is extracted from one page or file",
		ArgsUsage: "FILE|URL",
		Description: "Shows each statement with its source, the relations, and how to fix the markup. Nothing is stored.\n\n" +
			"Example: harvest inspect item.html -base https://library.example.edu/maps/item.html",
		Flags:  slices.Concat(newClientFlags(), newExtractionFlags(), []cli.Flag{baseFlag, newJSONFlag()}),
		Action: runInspect,
	}
}

func runInspect(ctx context.Context, cmd *cli.Command) error {
	target, err := getOnlyArgument(cmd)
	if err != nil {
		return err
	}
	inspectTarget := inspectURL
	if isFileArgument(target) {
		inspectTarget = inspectFile
	}
	document, err := inspectTarget(ctx, cmd, target)
	if err != nil {
		return err
	}
	if cmd.Bool("json") {
		return printJSON(cmd, document)
	}
	return printDocument(newPrinter(cmd), document)
}

func inspectFile(ctx context.Context, cmd *cli.Command, path string) (*metadata.Document, error) {
	baseURL, err := getURLFlag(cmd, "base")
	if err != nil {
		return nil, err
	}
	return app.InspectFile(ctx, getClassifierOptions(cmd), path, baseURL)
}

func inspectURL(ctx context.Context, cmd *cli.Command, target string) (*metadata.Document, error) {
	argument, err := parseURLArgument(target)
	if err != nil {
		return nil, err
	}
	client, err := getClientOptions(cmd)
	if err != nil {
		return nil, err
	}
	return app.InspectURL(ctx, client, getClassifierOptions(cmd), argument.URL)
}

func printDocument(output *printer, document *metadata.Document) error {
	output.printLine(
		"%s\n%s\n",
		output.applyStyle(styleBold, document.Title),
		output.applyStyle(styleGreen, document.URL),
	)
	printDocumentFields(output, document)
	dublinCore := formatStatements(output, document.Statements, true)
	if len(dublinCore) == 0 {
		output.printLine("\n%s", output.applyStyle(styleYellow, "No Dublin Core"))
	}
	output.printSection(styleCyan, "Dublin Core", dublinCore)
	output.printSection(
		styleCyan,
		"Mapped from other vocabularies",
		formatStatements(output, document.Statements, false),
	)

	var relations, parentHints, warnings []styledText
	for _, relation := range document.Relations {
		relations = append(relations, formatField(output, string(relation.Kind), relation.URL+relation.Label))
	}
	for _, hint := range document.ParentHints {
		parentHints = append(parentHints, formatField(output, string(hint.Evidence), hint.Label+" "+hint.URL))
	}
	for _, warning := range document.Warnings {
		warnings = append(warnings, output.applyStyle(stylePlain, warning))
	}
	output.printSection(styleCyan, "Relations", relations)
	output.printSection(styleCyan, "Collections that the markup suggests, nearest first", parentHints)
	output.printSection(styleYellow, "To fix", warnings)
	return output.flush()
}

func formatField(output *printer, name, value string) styledText {
	return output.applyStyle(stylePlain, fmt.Sprintf("%-14s %s", name, strings.TrimSpace(value)))
}

func printDocumentFields(output *printer, document *metadata.Document) {
	textPreview := []rune(document.Text)
	if len(textPreview) > maxTextPreviewLength {
		textPreview = append(textPreview[:maxTextPreviewLength], '…')
	}
	for _, field := range []struct{ name, value string }{
		{"language", document.Language},
		{"date", document.Date()},
		{"platform", document.Platform},
		{"canonical", document.Canonical},
		{"robots", strings.Join(document.RobotsTags, "; ")},
		{"frames", strings.Join(document.Frames, " ")},
		{"links", strconv.Itoa(len(document.Links))},
		{"text", textutil.NormalizeWhitespace(string(textPreview))},
	} {
		if field.value != "" {
			output.printLine("  %s", formatField(output, field.name, field.value))
		}
	}
}

// formatStatements returns a line for each statement that is, or is not, Dublin Core.
func formatStatements(output *printer, statements []metadata.Statement, isDublinCore bool) []styledText {
	var lines []styledText
	for _, statement := range statements {
		if statement.DC == isDublinCore {
			source := output.applyStyle(styleFaint, formatStatementSource(statement))
			lines = append(lines, formatField(output, string(statement.Term), statement.Value)+"  "+source)
		}
	}
	return lines
}

func formatStatementSource(statement metadata.Statement) string {
	source := strings.TrimSpace(string(statement.Source) + " " + statement.Name)
	for _, qualifier := range []struct{ label, value string }{
		{"scheme", statement.Scheme}, {"in", statement.Lang}, {"read as", statement.Normalized},
	} {
		if qualifier.value != "" && qualifier.value != statement.Value {
			source += ", " + qualifier.label + " " + qualifier.value
		}
	}
	return "[" + source + "]"
}
