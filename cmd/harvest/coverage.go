package main

import (
	"context"
	"os"

	"github.com/urfave/cli/v3"

	"harvest/internal/app"
	"harvest/internal/coverage"
	"harvest/internal/export"
)

func newCoverageCommand() *cli.Command {
	return &cli.Command{
		Name:  "coverage",
		Usage: "report how much Dublin Core the sites have, and how good it is",
		Description: "Examples: harvest coverage -by site -format csv > sites.csv\n" +
			"          harvest coverage -list without-subject",
		Flags: []cli.Flag{
			newChoiceFlag("by", "", "site", "collection", "source", "platform"),
			newChoiceFlag("format", "text", "json", "csv", "html"),
			newJSONFlag(),
			&cli.StringFlag{Name: "since", Usage: "add the change since the JSON report in `FILE`", TakesFile: true},
			&cli.StringFlag{Name: "list", Usage: "list the documents behind the figure `NAME`: " + coverage.ListNames},
		},
		Action: runCoverage,
	}
}

func runCoverage(ctx context.Context, cmd *cli.Command) error {
	if err := checkNoArguments(cmd); err != nil {
		return err
	}
	earlierReport, err := readEarlierReport(cmd.String("since"))
	if err != nil {
		return err
	}
	return runWithApp(ctx, cmd, app.Open, func(application *app.App) error {
		analysis, err := application.AnalyzeCoverage(ctx, coverage.Grouping(cmd.String("by")))
		if err != nil {
			return err
		}
		if earlierReport != nil {
			analysis.CompareWith(earlierReport)
		}
		output := newPrinter(cmd)
		if err := printCoverage(cmd, output, analysis); err != nil {
			return err
		}
		return output.flush()
	})
}

func readEarlierReport(path string) (*coverage.Report, error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, app.NewInputError("-since: %w", err)
	}
	defer file.Close()
	report, err := coverage.ReadReport(file)
	if err != nil {
		return nil, app.NewInputError("%s: %w", path, err)
	}
	return report, nil
}

func printCoverage(cmd *cli.Command, output *printer, analysis *coverage.Analysis) error {
	format := cmd.String("format")
	if cmd.Bool("json") {
		format = "json"
	}
	switch {
	case cmd.IsSet("list"):
		return printInstances(output, analysis, cmd.String("list"), format)
	case format == "json":
		return printJSON(cmd, analysis.Report)
	case format == "csv":
		return analysis.WriteCSV(output.writer)
	case format == "html":
		return analysis.WriteHTML(output.writer)
	}
	return analysis.WriteText(output.writer)
}

func printInstances(output *printer, analysis *coverage.Analysis, listName, format string) error {
	instances, _, ok := analysis.ListInstances(listName, "")
	if !ok {
		return app.NewInputError("-list takes %s", coverage.ListNames)
	}
	rows := func(yield func(coverage.Instance, error) bool) {
		instances(func(instance coverage.Instance) bool { return yield(instance, nil) })
	}
	switch format {
	case "json":
		return export.WriteJSONLines(output.writer, rows)
	case "csv":
		formatRow := func(instance coverage.Instance) []string { return []string{instance.URL, instance.Detail} }
		return export.WriteCSV(output.writer, rows, []string{"url", "detail"}, formatRow)
	case "html":
		return app.NewInputError("-list prints text, json or csv")
	}
	for instance := range instances {
		output.printLine("%s  %s", instance.URL, instance.Detail)
	}
	return nil
}
