// Command harvest collects web pages with their Dublin Core metadata, and searches them by collection.
// Each command has a file here that reads its flags, calls one use case of package app, and prints the result.
package main

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/urfave/cli/v3"
)

func main() { runProgram(context.Background()) }

// runProgram runs the process's command line, and exits.
func runProgram(ctx context.Context) {
	ctx, stopHandlingSignals := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stopHandlingSignals) // a second Ctrl-C ends the program at once
	os.Exit(runCommandLine(ctx, os.Args, os.Stdout, os.Stderr))
}

// runCommandLine runs one command line and returns its exit status.
func runCommandLine(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.Writer = stdout
	root.ErrWriter = stderr
	return reportError(stderr, root.Run(ctx, moveQueryAfterFlags(args)))
}

func newRootCommand() *cli.Command {
	root := newHarvestCommand()
	root.Flags = append(root.Flags, newStoreFlags()...)
	root.Commands = []*cli.Command{
		newDemoCommand(), newSearchCommand(), newServeCommand(), newCoverageCommand(), newInspectCommand(),
		newWhyCommand(), newListCommand(), newStatusCommand(), newDiscoverCommand(), newRobotsCommand(),
		newImportCommand(), newExportCommand(), newRemoveCommand(), newBackupCommand(), newReindexCommand(),
		newVersionCommand(),
	}
	for _, command := range append(root.Commands, root) {
		command.HideHelpCommand = true           // or "search help" would not search
		command.DisableSliceFlagSeparator = true // a pattern may hold a comma
		command.OnUsageError = explainFlagError
	}
	root.EnableShellCompletion = true
	root.ConfigureShellCompletionCommand = func(command *cli.Command) {
		command.Hidden = false
		command.Usage = "print a completion script for bash, zsh, fish or pwsh"
	}
	root.ExitErrHandler = func(context.Context, *cli.Command, error) {} // the default one exits without running defers
	return root
}
