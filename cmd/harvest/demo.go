package main

import (
	"context"
	"os"

	"github.com/urfave/cli/v3"

	"harvest/internal/app"
	"harvest/internal/demo"
	"harvest/internal/i18n"
	"harvest/web"
)

func newDemoCommand() *cli.Command {
	return &cli.Command{
		Name:  "demo",
		Usage: "harvest a built-in sample web, and serve its search site",
		Description: "The sample is a set of invented sites, served on loopback. The demo keeps its harvest in " +
			"a temporary directory, so it never touches yours.\n\nExample: harvest demo -addr 127.0.0.1:8081",
		Flags:  []cli.Flag{newAddrFlag()},
		Action: runDemo,
	}
}

func runDemo(ctx context.Context, cmd *cli.Command) error {
	if err := checkNoArguments(cmd); err != nil {
		return err
	}
	listener, err := openListener(cmd)
	if err != nil {
		return err
	}
	defer listener.Close()
	sampleWeb, err := demo.StartServer()
	if err != nil {
		return err
	}
	defer sampleWeb.Close()
	dataDirectory, err := os.MkdirTemp("", "harvest-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dataDirectory)
	application, err := app.Create(ctx, app.Options{DataDirectory: dataDirectory, Logger: newLogger(cmd)})
	if err != nil {
		return err
	}
	defer application.Close()
	result, err := application.HarvestDemo(ctx, sampleWeb.GetSeedsFile())
	if err != nil {
		return err
	}
	printNotice(cmd, `Harvested %s from %s. Search for "library", or from another terminal:`,
		i18n.FormatCount(result.Documents, "document"), i18n.FormatCount(len(result.Sites), "sample site"))
	printNotice(cmd, "  harvest search library -data %s", dataDirectory)
	return serveSite(ctx, cmd, application, siteSetup{listener: listener, options: web.Options{Title: "Harvest demo"}})
}
