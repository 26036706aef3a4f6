package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/urfave/cli/v3"

	"harvest/internal/app"
	"harvest/internal/diagnostics"
	"harvest/internal/i18n"
	"harvest/internal/model"
)

func newStatusCommand() *cli.Command {
	return &cli.Command{
		Name:        "status",
		Usage:       "show each site's state, and the result of the last harvest",
		Description: "It also works during a harvest.\n\nExample: harvest status -json",
		Flags:       []cli.Flag{newJSONFlag()},
		Action:      runStatus,
	}
}

func runStatus(ctx context.Context, cmd *cli.Command) error {
	if err := checkNoArguments(cmd); err != nil {
		return err
	}
	return runWithApp(ctx, cmd, app.Open, func(application *app.App) error {
		status, err := application.GetStatus(ctx)
		if err != nil {
			return err
		}
		if cmd.Bool("json") {
			return printJSON(cmd, status)
		}
		output := newPrinter(cmd)
		for _, site := range status.Sites {
			printSiteStatus(output, site)
		}
		if status.LastRun != nil {
			printLastRun(output, status.LastRun)
		}
		return output.flush()
	})
}

func printSiteStatus(output *printer, site diagnostics.SiteStatus) {
	stateStyle := styleYellow
	if site.State == diagnostics.StateOK {
		stateStyle = styleGreen
	}
	times := ""
	if !site.HarvestedAt.IsZero() {
		times = ", harvested " + formatLocalTime(site.HarvestedAt)
	}
	if !site.SucceededAt.IsZero() && !site.SucceededAt.Equal(site.HarvestedAt) {
		times += ", last complete " + formatLocalTime(site.SucceededAt)
	}
	output.printLine("%s  %s, %s%s", output.applyStyle(styleBold, site.Site),
		output.applyStyle(stateStyle, string(site.State)), i18n.FormatCount(site.Documents, "document"), times)
	for _, line := range []string{formatOutcomeCounts(site.Outcomes), site.Detail} {
		if line != "" {
			output.printLine("  %s", line)
		}
	}
}

func printLastRun(output *printer, lastRun *diagnostics.RunStatus) {
	output.printLine("")
	if lastRun.Error != "" {
		heading := output.applyStyle(styleYellow, "The last harvest failed")
		output.printLine("%s at %s: %s", heading, formatLocalTime(lastRun.FailedAt), lastRun.Error)
	}
	if !lastRun.SucceededAt.IsZero() {
		output.printLine(
			"After the harvest of %s, %s",
			formatLocalTime(lastRun.SucceededAt),
			formatSummary(lastRun.RunSummary),
		)
	}
}

func formatLocalTime(instant time.Time) string { return instant.Local().Format(time.DateTime) }

func formatOutcomeCounts(counts model.OutcomeCounts) string {
	var parts []string
	for _, outcome := range model.ListOutcomes() {
		if count := counts[outcome]; count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", outcome))
		}
	}
	return strings.Join(parts, ", ")
}
