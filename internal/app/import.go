package app

import (
	"context"

	"harvest/harvest/importer"
	"harvest/internal/model"
)

// An ImportResult is what one import did.
type ImportResult struct {
	Summary model.RunSummary
	Report  importer.Report
}

// ImportFiles imports archives and saved pages, and returns when they can be searched.
func (a *App) ImportFiles(ctx context.Context, options importer.Options) (result ImportResult, err error) {
	result.Summary, err = a.runIngest(ctx, func(ctx context.Context) (err error) {
		result.Report, err = importer.Import(ctx, a.store, options)
		return err
	})
	return result, err
}
