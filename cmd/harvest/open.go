package main

import (
	"context"
	"errors"

	"github.com/urfave/cli/v3"

	"harvest/internal/app"
)

// newStoreFlags returns the flags that every command takes.
func newStoreFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{
			Name:      "data",
			Value:     "harvest-data",
			Usage:     "keep the store and the index in `DIR`",
			TakesFile: true,
		},
		&cli.StringFlag{Name: "store", Usage: "use the PostgreSQL database at `URL` as the store"},
	}
}

// An appOpener is [app.Open] or [app.Create].
type appOpener func(context.Context, app.Options) (*app.App, error)

// runWithApp calls action with the data directory and the store that the flags name.
func runWithApp(ctx context.Context, cmd *cli.Command, openApp appOpener, action func(*app.App) error) error {
	options := app.Options{DataDirectory: cmd.String("data"), PostgresURL: cmd.String("store"), Logger: newLogger(cmd)}
	application, err := openApp(ctx, options)
	if err != nil {
		return err
	}
	return errors.Join(action(application), application.Close())
}
