package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/urfave/cli/v3"

	"harvest/harvest/discover"
	"harvest/internal/app"
	"harvest/internal/i18n"
)

func newDiscoverCommand() *cli.Command {
	return &cli.Command{
		Name:      "discover",
		Usage:     "probe one site, and print lines for a seeds file",
		ArgsUsage: "URL",
		Description: "A few polite requests find its platform, its sitemaps, and its OAI-PMH endpoint and sets. " +
			"Nothing is stored.\n\nExample: harvest discover repo.example.edu >> seeds.txt",
		Flags:  slices.Concat(newClientFlags(), newExtractionFlags(), []cli.Flag{newJSONFlag()}),
		Action: runDiscover,
	}
}

func runDiscover(ctx context.Context, cmd *cli.Command) error {
	argument, err := getURLArgument(cmd)
	if err != nil {
		return err
	}
	client, err := getClientOptions(cmd)
	if err != nil {
		return err
	}
	site, err := app.DiscoverSite(ctx, client, getClassifierOptions(cmd), argument.URL)
	if err != nil {
		return err
	}
	if cmd.Bool("json") {
		return printJSON(cmd, site)
	}
	return printProposedSeeds(newPrinter(cmd), site)
}

func printProposedSeeds(output *printer, site *discover.Site) error {
	output.printLine("# %s: %s, %s",
		site.URL, cmp.Or(site.Platform, "platform not known"), i18n.FormatCount(len(site.Sitemaps), "sitemap"))
	if site.DelaySeconds > 0 {
		output.printLine("# its robots.txt requires %g s between requests", site.DelaySeconds)
	}
	if site.OAI == nil {
		output.printLine("# no OAI-PMH endpoint responds at the usual URLs")
	}
	for _, note := range site.Notes {
		output.printLine("# %s", note)
	}
	if len(site.Seeds) == 0 {
		output.printLine("# nothing here can be harvested; ask the site for a sitemap or an OAI-PMH endpoint, " +
			"or save its pages from a browser for 'harvest import'")
	}
	for _, proposal := range site.Seeds {
		if proposal.Optional {
			proposal.Seed = "# " + proposal.Seed
		}
		output.printLine("%s  # %s", proposal.Seed, proposal.Comment)
	}
	if site.OAI != nil && site.OAI.MoreSets {
		output.printLine("# there are more sets: see %s?verb=ListSets", site.OAI.Endpoint)
	}
	return output.flush()
}
