package main

import (
	"context"
	"fmt"

	"github.com/urfave/cli/v3"

	"harvest/internal/app"
	"harvest/internal/urlutil"
)

func newRobotsCommand() *cli.Command {
	strictFlag := &cli.BoolFlag{Name: "strict", Usage: "read the file exactly by RFC 9309, with no repairs"}
	return &cli.Command{
		Name:      "robots",
		Usage:     "check a robots.txt, and give a verdict on URLs",
		ArgsUsage: "FILE|SITE [URL...]",
		Description: "Each verdict names its line, and each warning says what to write instead.\n" +
			"The file belongs in the site's root; those who cannot edit it can use a robots meta tag.\n" +
			"Only a password really protects a page, and 'harvest remove' takes one out of this index.\n\n" +
			"Example: harvest robots robots.txt /private/ /maps/ -agent googlebot",
		Flags:  append(newClientFlags(), newAgentFlag(), strictFlag, newJSONFlag()),
		Action: runRobots,
	}
}

func runRobots(ctx context.Context, cmd *cli.Command) error {
	if cmd.NArg() == 0 {
		return app.NewInputError("name a robots.txt or a site, as in: harvest robots library.example.edu /maps/")
	}
	file, err := loadRobotsFile(ctx, cmd, cmd.Args().First())
	if err != nil {
		return err
	}
	if site := urlutil.GetSite(file.SiteURL); file.HasRedirectLoop {
		printNotice(cmd, "The robots.txt of %s redirects more than five times, so crawlers take it as missing. "+
			"Serve it at /robots.txt itself.", site)
	} else if file.SiteURL != "" && file.Body == nil {
		printNotice(cmd, "%s has no robots.txt, so everything is allowed.", site)
	}
	review := file.ReviewRules(cmd.String("agent"), cmd.Args().Tail(), cmd.Bool("strict"))
	if cmd.Bool("json") {
		return printJSON(cmd, review)
	}
	return printRobotsReview(newPrinter(cmd), review)
}

func loadRobotsFile(ctx context.Context, cmd *cli.Command, fileOrSite string) (app.RobotsFile, error) {
	if isFileArgument(fileOrSite) {
		return app.ReadRobotsFile(fileOrSite)
	}
	argument, err := parseURLArgument(fileOrSite)
	if err != nil {
		return app.RobotsFile{}, err
	}
	client, err := getClientOptions(cmd)
	if err != nil {
		return app.RobotsFile{}, err
	}
	return app.FetchRobotsFile(ctx, client, argument.URL)
}

func printRobotsReview(output *printer, review app.RobotsReview) error {
	for _, verdict := range review.Verdicts {
		printVerdict(output, verdict)
	}
	if review.DelaySeconds > 0 {
		output.printLine("delay     %g s between requests", review.DelaySeconds)
	}
	if review.VisitTimes != "" {
		output.printLine("hours     %s", review.VisitTimes)
	}
	if review.Host != "" {
		output.printLine("host      %s", review.Host)
	}
	for _, sitemapURL := range review.Sitemaps {
		output.printLine("sitemap   %s", sitemapURL)
	}
	for _, warning := range review.Warnings {
		if warning.Line > 0 {
			warning.Message = fmt.Sprintf("line %d: %s", warning.Line, warning.Message)
		}
		output.printLine("%s   %s", output.applyStyle(styleYellow, "warning"), warning.Message)
	}
	if len(review.Warnings) == 0 {
		output.printLine("Nothing to fix.")
	}
	return output.flush()
}

func printVerdict(output *printer, verdict app.URLVerdict) {
	label := output.applyStyle(styleGreen, "allowed  ")
	if !verdict.Allowed {
		label = output.applyStyle(styleYellow, "forbidden")
	}
	rule := "no rule matches"
	if verdict.Line > 0 {
		rule = fmt.Sprintf("line %d, %s", verdict.Line, verdict.Rule)
	}
	output.printLine("%s %s  %s", label, verdict.URL, output.applyStyle(styleFaint, "("+rule+")"))
}
