package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v3"

	"harvest/harvest/response"
	"harvest/harvest/seeds"
	"harvest/internal/app"
)

func newAgentFlag() cli.Flag {
	validate := func(agent string) error {
		if !regexp.MustCompile(`^[\w.*-]+(/[\w.]+)?$`).MatchString(agent) {
			return errors.New("a token is one word, such as librarybot")
		}
		return nil
	}
	return &cli.StringFlag{
		Name: "agent", Value: app.DefaultAgent, Local: true, Validator: validate,
		Usage: "the crawler's product `TOKEN`, in its User-Agent and in robots.txt",
	}
}

// newIntFlag returns a flag that subcommands do not inherit. A default of 0, which disables an option, is not shown.
func newIntFlag(name string, defaultValue, minimum int, usage string) cli.Flag {
	return &cli.IntFlag{
		Name: name, Value: defaultValue, Usage: usage,
		HideDefault: defaultValue == 0, Local: true, Validator: newMinimumValidator(minimum),
	}
}

// newExtractionFlags returns the flags of a command that reads pages.
func newExtractionFlags() []cli.Flag {
	return []cli.Flag{
		newAgentFlag(),
		newIntFlag("max-page-size", response.DefaultMaxPageBytes>>20, 1, "read pages of up to `MB`"),
		newIntFlag("max-file-size", response.DefaultMaxFileBytes>>20, 1, "read PDF and office files of up to `MB`"),
	}
}

// newClientFlags returns the flags of a command that sends requests.
func newClientFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{
			Name:  "contact",
			Usage: "tell webmasters whom to contact, by a `URL or EMAIL` address",
			Local: true,
		},
		&cli.StringFlag{
			Name:  "delay",
			Value: "1s",
			Local: true,
			Usage: "the minimum `TIME` between the starts of two requests to a host",
		},
		&cli.DurationFlag{
			Name: "timeout", Value: 30 * time.Second, Local: true, Validator: newMinimumValidator(time.Millisecond),
			Usage: "the maximum `TIME` for a whole request",
		},
	}
}

// newCrawlerFlags returns the flags of a command that harvests.
func newCrawlerFlags() []cli.Flag {
	return slices.Concat([]cli.Flag{
		&cli.StringFlag{
			Name:      "seeds",
			Usage:     "harvest the URLs in `FILE`, one on each line",
			TakesFile: true,
			Local:     true,
		},
		&cli.StringFlag{
			Name: "scope", Value: "prefix", Local: true,
			Usage: "the `SCOPE` of each seed: its directory (prefix), host or domain",
		},
		&cli.StringSliceFlag{
			Name:  "exclude",
			Usage: "exclude the paths that match `PATTERN`, as in robots.txt",
			Local: true,
		},
		&cli.StringFlag{Name: "depth", Usage: "follow at most `N` links from a seed", Local: true},
		newIntFlag("max-pages", 0, 0, "request at most `N` pages of each site"),
		newIntFlag("sample", 0, 0, "take a repeatable sample of `N` pages from each site's sitemap"),
		newIntFlag("per-host", 1, 1, "send up to `N` requests to a host at once"),
		&cli.BoolFlag{
			Name: "allow-mass-removal", Local: true, Usage: "apply removals and replacements that look like an outage",
		},
	}, newClientFlags(), newExtractionFlags())
}

func getClassifierOptions(cmd *cli.Command) response.Options {
	options := response.Options{
		Agent:        cmd.String("agent"),
		MaxPageBytes: int64(cmd.Int("max-page-size")) << 20,
		MaxFileBytes: int64(cmd.Int("max-file-size")) << 20,
	}
	if cacheDirectory, err := os.UserCacheDir(); err == nil {
		options.CacheDirectory = filepath.Join(cacheDirectory, "harvest")
	}
	return options
}

// getSeedDefaults returns the options of a seed that gives none of its own.
func getSeedDefaults(cmd *cli.Command) (seeds.Seed, error) {
	defaults := seeds.GetDefaults()
	var err error
	for _, name := range []string{"scope", "depth", "delay"} {
		if cmd.IsSet(name) {
			err = errors.Join(err, defaults.SetOption(name, cmd.String(name)))
		}
	}
	for _, pattern := range cmd.StringSlice("exclude") {
		err = errors.Join(err, defaults.SetOption("exclude", pattern))
	}
	if err != nil {
		return defaults, app.NewInputError("-%w", err)
	}
	return defaults, nil
}

func getClientOptions(cmd *cli.Command) (app.ClientOptions, error) {
	defaults, err := getSeedDefaults(cmd)
	return app.ClientOptions{
		Agent:              cmd.String("agent"),
		Contact:            strings.Join(strings.Fields(cmd.String("contact")), " "),
		Timeout:            cmd.Duration("timeout"),
		Delay:              defaults.Delay,
		ConnectionsPerHost: cmd.Int("per-host"),
	}, err
}

// leaseDurationKey is the context key of a lease duration other than the default, which has no flag.
type leaseDurationKey struct{}

// getHarvestOptions returns the options of a harvest without its seeds, and where those come from.
func getHarvestOptions(ctx context.Context, cmd *cli.Command) (app.HarvestOptions, app.SeedSource, error) {
	source := app.SeedSource{Path: cmd.String("seeds"), Lines: cmd.Args().Slice()}
	options := app.HarvestOptions{
		Classifier:       getClassifierOptions(cmd),
		MaxPages:         cmd.Int("max-pages"),
		Sample:           cmd.Int("sample"),
		AllowMassRemoval: cmd.Bool("allow-mass-removal"),
	}
	options.LeaseDuration, _ = ctx.Value(leaseDurationKey{}).(time.Duration)
	if cmd.IsSet("seeds") && source.Path == "" {
		return options, source, app.NewInputError("-seeds takes the name of a file, but got an empty one")
	}
	var err error
	source.Defaults, err = getSeedDefaults(cmd)
	if err == nil {
		options.Client, err = getClientOptions(cmd)
	}
	return options, source, err
}
