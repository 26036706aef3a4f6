package main

import (
	"slices"
	"strings"

	blevesearch "github.com/blevesearch/bleve/v2/search"
	"github.com/urfave/cli/v3"
)

// moveQueryAfterFlags moves the words of a search behind "--", so that -word excludes a word and is no unknown flag.
func moveQueryAfterFlags(args []string) []string {
	takesValueByFlag := map[string]bool{"h": false, "help": false, "generate-shell-completion": false}
	for _, flag := range append(newSearchCommand().Flags, newStoreFlags()...) {
		takesValueByFlag[flag.Names()[0]] = flag.(cli.DocGenerationFlag).TakesValue()
	}
	flags, words := splitFlagsFromWords(args[1:], takesValueByFlag)
	if len(words) < 2 || words[0] != "search" {
		return args
	}
	return slices.Concat(args[:1], words[:1], flags, []string{"--"}, words[1:])
}

func splitFlagsFromWords(args []string, takesValueByFlag map[string]bool) (flags, words []string) {
	for i := 0; i < len(args); i++ {
		name, _, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		takesValue, isKnown := takesValueByFlag[name]
		switch {
		case args[i] == "--":
			return flags, append(words, args[i+1:]...)
		case !strings.HasPrefix(args[i], "-") || !isKnown && !isMistypedFlag(args[i], takesValueByFlag):
			words = append(words, args[i])
		case takesValue && !hasValue && i+1 < len(args):
			flags = append(flags, args[i], args[i+1])
			i++
		default:
			flags = append(flags, args[i])
		}
	}
	return flags, words
}

// isMistypedFlag reports whether argument has two dashes, or is one edit or a transposition away from a flag.
func isMistypedFlag(argument string, takesValueByFlag map[string]bool) bool {
	if strings.Contains(argument, " ") {
		return false
	}
	sortBytes := func(text string) []byte { return slices.Sorted(slices.Values([]byte(text))) }
	for name := range takesValueByFlag {
		isAnagram := slices.Equal(sortBytes(name), sortBytes(argument[1:]))
		if len(name) > 3 && (isAnagram || blevesearch.LevenshteinDistance(argument[1:], name) == 1) {
			return true
		}
	}
	return strings.HasPrefix(argument, "--")
}
