package main

import (
	"context"
	"errors"
	"os"

	"github.com/urfave/cli/v3"

	"harvest/harvest/importer"
	"harvest/internal/app"
	"harvest/internal/i18n"
)

func newImportCommand() *cli.Command {
	return &cli.Command{
		Name:      "import",
		Usage:     "import WARC files, or a directory of saved pages",
		ArgsUsage: "PATH...",
		Description: "It sends no request. Of several captures of a URL, the newest is kept.\n\n" +
			"Examples: harvest import crawl.warc.gz\n          harvest import saved/ -base https://example.org/docs/",
		Flags: append(newExtractionFlags(),
			&cli.StringFlag{Name: "base", Usage: "the `URL` that a directory of pages stands for"}, newJSONFlag()),
		Action: runImport,
	}
}

func runImport(ctx context.Context, cmd *cli.Command) error {
	baseURL, err := getURLFlag(cmd, "base")
	if err != nil {
		return err
	}
	if cmd.NArg() == 0 {
		return app.NewInputError("name a WARC file or a directory, as in: harvest import crawl.warc.gz")
	}
	for _, path := range cmd.Args().Slice() {
		if _, err := os.Stat(path); err != nil {
			return app.NewInputError("nothing was imported: %w", err)
		}
	}
	options := importer.Options{Paths: cmd.Args().Slice(), BaseURL: baseURL, Classifier: getClassifierOptions(cmd)}
	return runWithApp(ctx, cmd, app.Create, func(application *app.App) error {
		result, err := application.ImportFiles(ctx, options)
		if count := result.Report.UnresolvedRevisitCount; count > 0 {
			printNotice(cmd, "Skipped for lack of a body: %s. Import them together with the earlier archive "+
				"that they refer to.", i18n.FormatCount(count, "revisit record"))
		}
		if err != nil {
			return err
		}
		return printImportResult(cmd, result)
	})
}

// printImportResult returns the errors of the files that could not be read to their end.
func printImportResult(cmd *cli.Command, result app.ImportResult) error {
	fileErrors := errors.Join(result.Report.FileErrors...)
	outcomes := result.Report.Outcomes
	switch {
	case errors.Is(fileErrors, importer.ErrNoBase):
		return &app.InputError{Err: fileErrors}
	case len(outcomes) == 0 && fileErrors == nil:
		return errors.New(
			"there is no page to import; harvest reads WARC files and saved HTML, PDF, office and text files",
		)
	case cmd.Bool("json"):
		return errors.Join(printJSON(cmd, result.Summary), fileErrors)
	}
	output := newPrinter(cmd)
	if len(outcomes) > 0 {
		output.printLine("Read %s.", formatOutcomeCounts(outcomes))
	}
	output.printLine("%s", formatSummary(result.Summary))
	return errors.Join(output.flush(), fileErrors)
}
