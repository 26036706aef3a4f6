package main

import (
	"context"

	"github.com/urfave/cli/v3"

	"harvest/internal/app"
	"harvest/internal/diagnostics"
)

func newWhyCommand() *cli.Command {
	return &cli.Command{
		Name:      "why",
		Usage:     "say why a URL is in the index, or is not",
		ArgsUsage: "URL",
		Description: "It reads what the last harvest recorded, and sends no request.\n\n" +
			"Example: harvest why https://library.example.edu/maps/1850.html",
		Flags:  []cli.Flag{newJSONFlag()},
		Action: runWhy,
	}
}

func runWhy(ctx context.Context, cmd *cli.Command) error {
	argument, err := getURLArgument(cmd)
	if err != nil {
		return err
	}
	return runWithApp(ctx, cmd, app.Open, func(application *app.App) error {
		report, err := application.ExplainURL(ctx, argument)
		if err != nil {
			return err
		}
		if cmd.Bool("json") {
			return printJSON(cmd, report)
		}
		return printURLReport(newPrinter(cmd), report)
	})
}

func printURLReport(output *printer, report diagnostics.URLReport) error {
	output.printLine("%s\n  %s: %s", report.URL, output.applyStyle(styleBold, string(report.Outcome)), report.Detail)
	if report.Referrer != "" {
		output.printLine("  linked from %s", report.Referrer)
	}
	if !report.CheckedAt.IsZero() {
		output.printLine("  checked %s", formatLocalTime(report.CheckedAt))
	}
	return output.flush()
}
