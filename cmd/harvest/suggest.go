package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	blevesearch "github.com/blevesearch/bleve/v2/search"
	"github.com/urfave/cli/v3"

	"harvest/internal/app"
)

// findClosestName returns the name that is one or two edits from input, or starts with it, or "".
// The CLI library's own suggestions always name something, however dissimilar.
func findClosestName(input string, names []string) (closestName string) {
	input = strings.ToLower(input)
	distanceLimit := min(2, len(input)/2) + 1
	for _, name := range names {
		editDistance := blevesearch.LevenshteinDistance(input, name)
		if len(input) > 2 && strings.HasPrefix(name, input) {
			editDistance = min(editDistance, 1)
		}
		if editDistance < distanceLimit {
			closestName = name
			distanceLimit = editDistance
		}
	}
	return closestName
}

func listFlagNames(cmd *cli.Command) (names []string) {
	for _, flag := range append(cmd.VisibleFlags(), cmd.VisiblePersistentFlags()...) {
		names = append(names, flag.Names()[0])
	}
	return names
}

// explainFlagError rewords the flag parser's error, and suggests what was meant.
func explainFlagError(_ context.Context, cmd *cli.Command, err error, _ bool) error {
	if name, isUnknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); isUnknown {
		return app.NewInputError("there is no flag -%s here; %s'%s -h' lists the flags",
			name, buildFlagHint(cmd, strings.TrimLeft(name, "-")), cmd.FullName())
	}
	if strings.Contains(err.Error(), "time: ") { // the prefix of the errors of time.ParseDuration
		return app.NewInputError("%w; write a duration as 30s, 15m or 24h, and a week as 168h", err)
	}
	return app.NewInputError("%w; '%s -h' lists the flags", err, cmd.FullName())
}

// buildFlagHint suggests what the unknown flag name may have meant, or returns "".
func buildFlagHint(cmd *cli.Command, name string) string {
	flagNames := listFlagNames(cmd)
	if cmd.Root().Command(name) != nil {
		return fmt.Sprintf("did you mean 'harvest %s'? ", name)
	}
	if (name == "port" || name == "host" || name == "listen") && slices.Contains(flagNames, "addr") {
		name = "addr"
	}
	if closestName := findClosestName(name, flagNames); closestName != "" {
		return fmt.Sprintf("did you mean -%s? ", closestName)
	}
	for _, other := range cmd.Root().Commands {
		if slices.Contains(listFlagNames(other), name) {
			return fmt.Sprintf("'harvest %s' has one, and ", other.Name)
		}
	}
	return ""
}

// buildArgumentHint suggests what an argument that cmd cannot use may have meant, or returns "".
func buildArgumentHint(cmd *cli.Command, argument string) string {
	var commandNames []string
	for _, command := range cmd.Commands {
		commandNames = append(commandNames, command.Name)
	}
	closestName := findClosestName(argument, commandNames)
	switch {
	case strings.IndexAny(argument, "–—−") == 0:
		return "a flag begins with a plain hyphen, which a word processor may have changed; "
	case commandNames != nil && slices.Contains([]string{"harvest", "crawl", "run", "fetch", "index"}, argument):
		return "harvesting needs no command, so leave the word out; "
	case closestName != "":
		return fmt.Sprintf("did you mean 'harvest %s'? ", closestName)
	case slices.ContainsFunc(cmd.LocalFlagNames(), func(name string) bool { return cmd.String(name) != "" }):
		return "put a flag's value in quotes if it has spaces; "
	}
	return ""
}
