package main

import (
	"context"
	"strings"

	"github.com/urfave/cli/v3"

	"harvest/index"
	"harvest/internal/app"
)

func newSearchCommand() *cli.Command {
	return &cli.Command{
		Name:      "search",
		Usage:     "search the index, with hits grouped by collection",
		ArgsUsage: "QUERY",
		Description: `All words must match. A query may have "a phrase", -word, a OR b, (…), pref*, and fields:` + "\n" +
			"the fifteen elements (creator:ek), site:, collection: and date:1990..1999.\n\n" +
			"Example: harvest search 'lighthouse creator:ek date:1900..1950' -facets",
		Flags: []cli.Flag{
			newIntFlag("n", 10, 1, "show `N` groups"),
			newIntFlag("page", 1, 1, "show page `N` of the groups"),
			newIntFlag("per-group", 3, 1, "show `N` hits in each group"),
			&cli.BoolFlag{Name: "flat", Usage: "make every hit a group of its own"},
			&cli.BoolFlag{Name: "any", Usage: "rank pages that have any of the words"},
			&cli.StringFlag{
				Name:  "sort",
				Value: "relevance",
				Usage: "`ORDER` by relevance, newest, oldest, title or added",
			},
			&cli.StringSliceFlag{Name: "filter", Usage: "keep the hits with one value of a facet, as `FACET=VALUE`"},
			&cli.BoolFlag{
				Name: "facets", Usage: "count the hits by subject, creator, type, language, year, site and collection",
			},
			&cli.BoolFlag{Name: "explain", Usage: "show the parts of each score"},
			newJSONFlag(),
		},
		Action: runSearch,
	}
}

func runSearch(ctx context.Context, cmd *cli.Command) error {
	request, err := getSearchRequest(cmd)
	if err != nil {
		return err
	}
	return runWithApp(ctx, cmd, app.Open, func(application *app.App) error {
		result, err := application.SearchDocuments(ctx, request)
		switch {
		case err != nil:
			return err
		case cmd.Bool("json"):
			return printJSON(cmd, result)
		}
		return printSearchResult(newPrinter(cmd), request, result, cmd.Bool("facets"))
	})
}

func getSearchRequest(cmd *cli.Command) (index.Request, error) {
	request := index.Request{
		Query: strings.Join(cmd.Args().Slice(), " "), Any: cmd.Bool("any"), Flat: cmd.Bool("flat"),
		Sort: index.Sort(cmd.String("sort")), Explain: cmd.Bool("explain"),
		Page: cmd.Int("page"), PageSize: cmd.Int("n"), PerGroup: cmd.Int("per-group"),
	}
	for _, filter := range cmd.StringSlice("filter") {
		facet, value, ok := strings.Cut(filter, "=")
		if !ok {
			return request, app.NewInputError("-filter takes a facet and its value, as in -filter subject=Maps")
		}
		request.Filters = append(request.Filters, index.Filter{Facet: index.Facet(facet), Value: value})
	}
	if cmd.NArg() == 0 && len(request.Filters) == 0 && request.Sort != index.SortLastAdded {
		return request, app.NewInputError("name what to search for, as in: harvest search lighthouse")
	}
	return request, nil
}
