package main

import (
	"context"
	"runtime"

	"github.com/urfave/cli/v3"

	"harvest/internal/version"
)

func newVersionCommand() *cli.Command {
	return &cli.Command{
		Name:        "version",
		Usage:       "print the version of this program",
		Description: "The crawler's User-Agent and every coverage report name the same version.\n\nExample: harvest version",
		Action:      runVersion,
	}
}

func runVersion(_ context.Context, cmd *cli.Command) error {
	return printResultLine(
		cmd,
		"harvest %s (%s, %s/%s)",
		version.GetVersion(),
		runtime.Version(),
		runtime.GOOS,
		runtime.GOARCH,
	)
}
