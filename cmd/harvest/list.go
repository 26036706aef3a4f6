package main

import (
	"cmp"
	"context"
	"iter"

	"github.com/urfave/cli/v3"

	"harvest/internal/app"
	"harvest/internal/diagnostics"
	"harvest/internal/export"
	"harvest/internal/model"
	"harvest/internal/urlutil"
)

func newListCommand() *cli.Command {
	outcomes := []string{""}
	for _, outcome := range model.ListOutcomes() {
		outcomes = append(outcomes, string(outcome))
	}
	return &cli.Command{
		Name:  "list",
		Usage: "list the discovered URLs, with the outcome of each",
		Description: "Example, a site's broken links and the pages that have them:\n" +
			"harvest list -site library.example.edu -outcome gone -format csv",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "site", Usage: "only the URLs of `SITE`, a host with its port"},
			newChoiceFlag("outcome", outcomes...),
			newChoiceFlag("format", "text", "jsonl", "csv"),
		},
		Action: runList,
	}
}

func runList(ctx context.Context, cmd *cli.Command) error {
	siteURL, err := getURLFlag(cmd, "site")
	if err := cmp.Or(err, checkNoArguments(cmd)); err != nil {
		return err
	}
	return runWithApp(ctx, cmd, app.Open, func(application *app.App) error {
		reports, err := application.ListURLs(ctx, urlutil.GetSite(siteURL), model.Outcome(cmd.String("outcome")))
		if err != nil {
			return err
		}
		isEmpty := true
		err = printURLReports(cmd, func(yield func(diagnostics.URLReport, error) bool) {
			reports(func(report diagnostics.URLReport, err error) bool {
				isEmpty = false
				return yield(report, err)
			})
		})
		if isEmpty {
			printNotice(
				cmd,
				"No URL matches. 'harvest status' names the sites, with their ports, and counts their outcomes.",
			)
		}
		return err
	})
}

func printURLReports(cmd *cli.Command, reports iter.Seq2[diagnostics.URLReport, error]) error {
	switch cmd.String("format") {
	case "jsonl":
		return export.WriteJSONLines(cmd.Root().Writer, reports)
	case "csv":
		header := []string{"url", "outcome", "detail", "referrer", "checked_at"}
		return export.WriteCSV(cmd.Root().Writer, reports, header, formatURLReportRow)
	}
	output := newPrinter(cmd)
	for report, err := range reports {
		if err != nil {
			return err
		}
		output.printLine("%-16s %s", report.Outcome, report.URL)
		if report.Referrer != "" {
			report.Detail += "; linked from " + report.Referrer
		}
		if report.Outcome != model.OutcomeIndexed {
			output.printLine("%-16s %s", "", output.applyStyle(styleFaint, report.Detail))
		}
	}
	return output.flush()
}

func formatURLReportRow(report diagnostics.URLReport) []string {
	return []string{
		report.URL,
		string(report.Outcome),
		report.Detail,
		report.Referrer,
		export.FormatTime(report.CheckedAt),
	}
}
