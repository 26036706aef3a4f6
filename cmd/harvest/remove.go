package main

import (
	"context"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"harvest/internal/app"
	"harvest/internal/i18n"
	"harvest/internal/urlutil"
)

func newRemoveCommand() *cli.Command {
	return &cli.Command{
		Name:      "remove",
		Usage:     "take a page or a site down, and keep it out of later harvests",
		ArgsUsage: "URL",
		Description: "Its text leaves the store at once, also during a harvest.\n\n" +
			"Example: harvest remove https://library.example.edu/staff/rota.html",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "site", Usage: "take all of `SITE` down, a host with its port"},
			&cli.BoolFlag{Name: "undo", Usage: "let the next harvest fetch it again"},
		},
		Action: runRemove,
	}
}

func runRemove(ctx context.Context, cmd *cli.Command) error {
	argument, err := getTakedownTarget(cmd)
	if err != nil {
		return err
	}
	return runWithApp(ctx, cmd, app.Open, func(application *app.App) error {
		if cmd.Bool("undo") {
			target, err := application.UndoTakedown(ctx, argument)
			if err != nil {
				return err
			}
			return printResultLine(cmd, "The next harvest fetches %s again.", target)
		}
		result, err := application.TakeDown(ctx, argument)
		if err != nil {
			return err
		}
		return printTakedownResult(newPrinter(cmd), result)
	})
}

// getTakedownTarget returns a URL, the record: URL of a record without a landing page, or a site.
func getTakedownTarget(cmd *cli.Command) (app.URLArgument, error) {
	if !cmd.IsSet("site") {
		if argument := cmd.Args().First(); cmd.NArg() == 1 && strings.HasPrefix(argument, "record:") {
			return app.URLArgument{URL: argument}, nil
		}
		return getURLArgument(cmd)
	}
	if cmd.NArg() > 0 {
		return app.URLArgument{}, app.NewInputError("name either a URL or -site, not both")
	}
	siteURL, err := getURLFlag(cmd, "site")
	if err == nil && urlutil.GetRequestURI(siteURL) != "/" {
		err = app.NewInputError("-site takes a whole site, such as %s; to drop one directory, harvest with exclude=",
			urlutil.GetSite(siteURL))
	}
	return app.URLArgument{URL: urlutil.GetSite(siteURL)}, err
}

func printTakedownResult(output *printer, result app.TakedownResult) error {
	if len(result.DeletedURLs) == 0 {
		output.printLine("Nothing was stored for %s, and later harvests leave it out. "+
			"If you meant a page that is shown, check its URL.", result.Target)
	} else {
		output.printLine("Removed %s, with %s. Later harvests leave it out.",
			result.Target, i18n.FormatCount(len(result.DeletedURLs), "stored item"))
	}
	if result.DocumentURL != "" && result.DocumentURL != result.Target {
		output.printLine("It was shown as %s, which is taken down with it.", result.DocumentURL)
	}
	if urlutil.IsHTTP(result.Target) {
		printTakedownCompanions(output, result)
	}
	if result.OrphanCount > 0 {
		output.printLine("It was the parent of %s, now without that collection.",
			i18n.FormatCount(result.OrphanCount, "part"))
	}
	for _, url := range result.QuotingURLs {
		output.printLine("%s still has its title or some of its text; remove it too, or exclude it.", url)
	}
	for _, backup := range result.Backups {
		if backup.Err != nil {
			output.printLine("The backup in %s may still have it, and restoring that would publish it again: %v",
				backup.Directory, backup.Err)
		} else {
			output.printLine("The backup in %s may still have it, until that is opened or restored.", backup.Directory)
		}
	}
	return output.flush()
}

// printTakedownCompanions names the first of the copies and files that went with the target.
func printTakedownCompanions(output *printer, result app.TakedownResult) {
	const maxListedURLs = 10
	urls := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(result.DeletedURLs))), func(url string) bool {
		return url == result.Target || url == result.DocumentURL
	})
	for _, url := range urls[:min(len(urls), maxListedURLs)] {
		output.printLine("Also removed, as its copy or full text: %s", url)
	}
	if len(urls) > maxListedURLs {
		output.printLine("'harvest list -outcome removed' lists the other %d.", len(urls)-maxListedURLs)
	}
}
