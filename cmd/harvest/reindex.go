package main

import (
	"context"

	"github.com/urfave/cli/v3"

	"harvest/internal/app"
)

func newReindexCommand() *cli.Command {
	return &cli.Command{
		Name:        "reindex",
		Usage:       "rebuild the index from the store",
		Description: "It sends no request, and searches continue meanwhile.\n\nExample: harvest reindex -data harvest-data",
		Action:      runReindex,
	}
}

func runReindex(ctx context.Context, cmd *cli.Command) error {
	if err := checkNoArguments(cmd); err != nil {
		return err
	}
	return runWithApp(ctx, cmd, app.Open, func(application *app.App) error {
		if err := application.Reindex(ctx); err != nil {
			return err
		}
		return printResultLine(cmd, "Rebuilt the index.")
	})
}
