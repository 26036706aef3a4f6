package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/urfave/cli/v3"

	. "harvest/internal/testutil"
)

var updateFlag = flag.Bool("update", false, "rewrite docs/flags.md")

const flagReferencePath = "../../docs/flags.md"

func writeFlagTable(page *strings.Builder, flags []cli.Flag) {
	if len(flags) > 0 {
		page.WriteString("\n| Flag | Default | Meaning |\n|---|---|---|\n")
	}
	for _, commandFlag := range flags {
		documented := commandFlag.(cli.DocGenerationFlag)
		name := "-" + commandFlag.Names()[0]
		if parts := strings.Split(documented.GetUsage(), "`"); len(parts) == 3 {
			name += " " + parts[1]
		} else if documented.TakesValue() {
			name += " VALUE"
		}
		defaultValue := strings.Trim(documented.GetValue(), `"`)
		if defaultValue != "" && documented.TakesValue() && documented.IsDefaultVisible() {
			defaultValue = "`" + defaultValue + "`"
		} else {
			defaultValue = ""
		}
		fmt.Fprintf(page, "| `%s` | %s | %s |\n", name, defaultValue, documented.GetUsage())
	}
}

func buildFlagReference() string {
	var page strings.Builder
	page.WriteString("# Flag reference\n\nThis page is generated from the program by " +
		"`go test ./cmd/harvest -run FlagReference -update`.\n\n## Every command\n")
	writeFlagTable(&page, newStoreFlags())
	page.WriteString("\n## `harvest [URL...]`\n\nHarvests and indexes.\n")
	writeFlagTable(&page, newHarvestCommand().Flags)
	for _, command := range newRootCommand().Commands {
		synopsis := strings.TrimSpace("harvest " + command.Name + " " + command.ArgsUsage)
		fmt.Fprintf(&page, "\n## `%s`\n\n%s%s.\n", synopsis, strings.ToUpper(command.Usage[:1]), command.Usage[1:])
		writeFlagTable(&page, command.Flags)
	}
	return page.String()
}

func TestFlagReference_IsCurrent(t *testing.T) {
	expected := buildFlagReference()
	if *updateFlag {
		RequireNoError(t, os.WriteFile(flagReferencePath, []byte(expected), 0o644))
	}
	actual, err := os.ReadFile(flagReferencePath)
	RequireNoError(t, err)
	if string(actual) != expected {
		t.Errorf("%s is stale; run this test with -update", flagReferencePath)
	}
}
