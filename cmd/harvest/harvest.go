package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v3"

	"harvest/harvest"
	"harvest/harvest/seeds"
	"harvest/internal/app"
	"harvest/internal/diagnostics"
	"harvest/internal/i18n"
	"harvest/internal/model"
)

func newHarvestCommand() *cli.Command {
	return &cli.Command{
		Name:      "harvest",
		Usage:     "harvest websites with their Dublin Core, and search them by collection",
		UsageText: "harvest -seeds FILE [flags]\nharvest URL... [flags]\nharvest COMMAND [flags]",
		Description: "Harvests politely and indexes. Run it again, and each site is resumed or refreshed.\n\n" +
			"Example: harvest -seeds seeds.txt -contact metadata@example.edu\nTo try it with no network: harvest demo",
		Flags:  append(newCrawlerFlags(), newJSONFlag()),
		Action: runRoot,
	}
}

// runRoot shows the help or harvests.
func runRoot(ctx context.Context, cmd *cli.Command) error {
	isHelp := cmd.Args().First() == "help"
	if topic := cmd.Args().Get(1); isHelp && cmd.Command(topic) != nil {
		return cli.ShowCommandHelp(ctx, cmd, topic)
	}
	if !isHelp && (cmd.NArg() > 0 || cmd.IsSet("seeds")) {
		return runHarvest(ctx, cmd)
	}
	if err := cli.ShowRootCommandHelp(cmd); err != nil || isHelp {
		return err
	}
	return app.NewInputError("name what to harvest, with -seeds FILE or a URL")
}

func runHarvest(ctx context.Context, cmd *cli.Command) error {
	if err := checkSeedArguments(cmd); err != nil {
		return err
	}
	options, source, err := getHarvestOptions(ctx, cmd)
	if err != nil {
		return err
	}
	options.Seeds, err = source.LoadSeeds()
	if err != nil {
		recordUnusableSeeds(ctx, cmd, source, err)
		return err
	}
	return runWithApp(ctx, cmd, app.Create, func(application *app.App) error {
		result, err := harvestWithProgress(ctx, cmd, application, options)
		if err != nil {
			return err
		}
		return printHarvestResult(cmd, result)
	})
}

// recordUnusableSeeds lets the status of an existing harvest show that its seeds file, as run by cron, is unusable.
func recordUnusableSeeds(ctx context.Context, cmd *cli.Command, source app.SeedSource, cause error) {
	if source.Path == "" {
		return
	}
	_ = runWithApp(ctx, cmd, app.Open, func(application *app.App) error { // without a harvest there is no status
		application.RecordHarvestFailure(ctx, cause)
		return nil
	})
}

// checkSeedArguments keeps a mistyped command, or the name of a file, from being harvested as a host.
func checkSeedArguments(cmd *cli.Command) error {
	for _, argument := range cmd.Args().Slice() {
		info, err := os.Stat(argument)
		if err == nil && !info.IsDir() || !strings.Contains(argument, "/") && strings.HasSuffix(argument, ".txt") {
			return app.NewInputError("%s names a file; to harvest the URLs in it, write -seeds %[1]s", argument)
		}
		if url, _, _ := strings.Cut(argument, " "); !seeds.LooksLikeURL(url) {
			return app.NewInputError("%q is neither a command nor a URL; %s'harvest -h' lists the commands",
				argument, buildArgumentHint(cmd, argument))
		}
	}
	return nil
}

func harvestWithProgress(
	ctx context.Context, cmd *cli.Command, application *app.App, options app.HarvestOptions,
) (app.HarvestResult, error) {
	progress := &harvest.Progress{}
	options.Progress = progress
	stopProgress := showProgress(cmd.Root().ErrWriter, func() string {
		return fmt.Sprintf("%d requests, %d pages read, %d failed",
			progress.Requests.Load(), progress.Stored.Load(), progress.Failed.Load())
	})
	defer stopProgress()
	return application.RunHarvest(ctx, options)
}

func printHarvestResult(cmd *cli.Command, result app.HarvestResult) (err error) {
	if cmd.Bool("json") {
		err = printJSON(cmd, result)
	} else {
		err = printResultLine(cmd, "%s", formatSummary(result.RunSummary))
	}
	printSiteDetails(cmd, result.Sites)
	if err == nil && result.NeedsAttention() {
		return errAttention
	}
	return err
}

func formatSummary(summary model.RunSummary) string {
	line := fmt.Sprintf(
		"%s in the index: %d added, %d changed, %d unchanged, %d removed",
		i18n.FormatCount(
			summary.Documents,
			"document",
		),
		summary.Added,
		summary.Changed,
		summary.Unchanged,
		summary.Removed,
	)
	if summary.HeldBack > 0 {
		line += fmt.Sprintf(", %s held back", i18n.FormatCount(summary.HeldBack, "removal"))
	}
	return line + "."
}

// printSiteDetails prints the problems and warnings of each site to standard error.
func printSiteDetails(cmd *cli.Command, sites []diagnostics.SiteStatus) {
	for _, site := range sites {
		if site.Detail != "" {
			printNotice(cmd, "%s: %s", site.Site, site.Detail)
		}
	}
}
