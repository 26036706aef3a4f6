package main

import (
	"context"
	"strings"

	"github.com/urfave/cli/v3"

	"harvest/internal/app"
	"harvest/internal/export"
)

func newExportCommand() *cli.Command {
	return &cli.Command{
		Name:      "export",
		Usage:     "print every indexed document, or those that match a query",
		ArgsUsage: "[QUERY]",
		Description: "JSON Lines has every field; CSV has a column for each of the fifteen elements.\n\n" +
			"Example: harvest export -format csv 'subject:maps' > maps.csv",
		Flags:  []cli.Flag{newChoiceFlag("format", "jsonl", "csv")},
		Action: runExport,
	}
}

func runExport(ctx context.Context, cmd *cli.Command) error {
	query := strings.Join(cmd.Args().Slice(), " ")
	if cmd.NArg() > 0 && query == "" { // an unset shell variable must not export everything
		return app.NewInputError("the query is empty; to export every document, give no argument")
	}
	return runWithApp(ctx, cmd, app.Open, func(application *app.App) error {
		documents, err := application.ExportDocuments(ctx, query)
		if err != nil {
			return err
		}
		if cmd.String("format") == "csv" {
			return export.WriteDocumentsCSV(cmd.Root().Writer, documents)
		}
		return export.WriteJSONLines(cmd.Root().Writer, documents)
	})
}
