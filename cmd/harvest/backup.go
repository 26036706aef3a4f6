package main

import (
	"context"
	"strings"

	"github.com/urfave/cli/v3"

	"harvest/internal/app"
)

func newBackupCommand() *cli.Command {
	return &cli.Command{
		Name:      "backup",
		Usage:     "copy the embedded store to a directory, or into PostgreSQL",
		ArgsUsage: "DIR|postgres://…",
		Description: "The copy is consistent, also during a harvest. -data DIR opens it, " +
			"or -store if it went to a database, which must be empty.\n\nExample: harvest backup backups/january",
		Action: runBackup,
	}
}

func runBackup(ctx context.Context, cmd *cli.Command) error {
	destination, err := getOnlyArgument(cmd)
	if err != nil {
		return err
	}
	return runWithApp(ctx, cmd, app.Open, func(application *app.App) error {
		if strings.Contains(destination, "://") {
			if err := application.CopyStoreToPostgres(ctx, destination); err != nil {
				return err
			}
			return printResultLine(cmd, "Copied the store into PostgreSQL; -store opens it.")
		}
		if err := application.BackUpStore(ctx, destination); err != nil {
			return err
		}
		return printResultLine(cmd, "Copied the store; -data %s opens it.", destination)
	})
}
