package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/urfave/cli/v3"

	"harvest/internal/app"
	"harvest/web"
)

func newAddrFlag() cli.Flag {
	return &cli.StringFlag{Name: "addr", Value: "127.0.0.1:8080", Usage: "listen at `HOST:PORT`"}
}

func newServeCommand() *cli.Command {
	return &cli.Command{
		Name:  "serve",
		Usage: "serve the search site, and optionally harvest on a schedule",
		Description: "It shows what a harvest finds within seconds, whichever process runs that.\n\n" +
			"Example: harvest serve -title 'Coastal History' -base-url https://example.edu/coast/ -seeds seeds.txt -every 24h",
		Flags: slices.Concat([]cli.Flag{
			newAddrFlag(),
			&cli.StringFlag{Name: "base-url", Usage: "the site's public `URL` behind a proxy, which may have a path"},
			&cli.StringFlag{Name: "title", Value: "Harvest", Usage: "the site's name, as `TEXT`"},
			&cli.StringFlag{
				Name:      "templates",
				TakesFile: true,
				Usage:     "let the files in `DIR` override the built-in templates and stylesheet",
			},
			&cli.DurationFlag{
				Name: "every", Value: 24 * time.Hour, Validator: newMinimumValidator(time.Second),
				Usage: "with -seeds, the `TIME` between the starts of two harvests",
			},
		}, newCrawlerFlags()),
		Action: runServe,
	}
}

// A siteSetup is what [serveSite] serves. schedule is nil where it does not harvest.
type siteSetup struct {
	listener net.Listener
	options  web.Options
	schedule *app.Schedule
}

func runServe(ctx context.Context, cmd *cli.Command) error {
	baseURL, err := getURLFlag(cmd, "base-url")
	if err := errors.Join(err, checkNoArguments(cmd)); err != nil {
		return err
	}
	setup := siteSetup{options: web.Options{
		Title: cmd.String(
			"title",
		),
		BaseURL:   baseURL,
		Templates: cmd.String("templates"),
		Contact:   cmd.String("contact"),
	}}
	setup.schedule, err = getSchedule(ctx, cmd)
	if err != nil {
		return err
	}
	openApp := app.Open
	if setup.schedule != nil {
		openApp = app.Create
	}
	setup.listener, err = openListener(cmd)
	if err != nil {
		return err
	}
	defer setup.listener.Close()
	return runWithApp(
		ctx,
		cmd,
		openApp,
		func(application *app.App) error { return serveSite(ctx, cmd, application, setup) },
	)
}

// getSchedule returns nil without -seeds. It fails if the seeds cannot be read now.
func getSchedule(ctx context.Context, cmd *cli.Command) (*app.Schedule, error) {
	if !cmd.IsSet("seeds") && cmd.IsSet("every") {
		return nil, app.NewInputError("-every needs -seeds FILE, which says what to harvest")
	}
	if !cmd.IsSet("seeds") {
		return nil, nil
	}
	options, source, err := getHarvestOptions(ctx, cmd)
	if err == nil {
		_, err = source.LoadSeeds()
	}
	reportResult := func(result app.HarvestResult) {
		printNotice(cmd, "%s", formatSummary(result.RunSummary))
		printSiteDetails(cmd, result.Sites)
	}
	return &app.Schedule{
		Interval:     cmd.Duration("every"),
		Source:       source,
		Options:      options,
		ReportResult: reportResult,
	}, err
}

func openListener(cmd *cli.Command) (net.Listener, error) {
	listener, err := net.Listen("tcp", cmd.String("addr"))
	if err != nil {
		return nil, fmt.Errorf("%w; name another host and port, as in -addr 127.0.0.1:8081", err)
	}
	return listener, nil
}

// serveSite returns when ctx is cancelled, and its background work has ended.
func serveSite(ctx context.Context, cmd *cli.Command, application *app.App, setup siteSetup) error {
	searchService, err := application.OpenSearchService(ctx)
	if err != nil {
		return err
	}
	defer searchService.Close()
	var background sync.WaitGroup
	defer background.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	setup.options.Searcher = searchService
	setup.options.Catalog = application.GetCatalog()
	setup.options.Logger = newLogger(cmd)
	server, err := web.NewServer(ctx, setup.options)
	if err := errors.Join(err, searchService.Warm()); err != nil {
		return err
	}
	background.Go(func() { application.FollowChanges(ctx, searchService) })
	background.Go(func() { server.Warm(ctx) })
	if setup.schedule != nil {
		background.Go(func() { application.RunSchedule(ctx, *setup.schedule) })
	}
	fmt.Fprintf(cmd.Root().Writer, "Serving at http://%s/ (Ctrl-C stops it)\n", setup.listener.Addr())
	return server.Serve(ctx, setup.listener)
}
