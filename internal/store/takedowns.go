package store

import (
	"context"
	"slices"
	"strings"

	"harvest/internal/model"
)

// GetTakedowns returns the current takedowns.
func (s *Store) GetTakedowns(ctx context.Context) (Takedowns, error) { return getTakedowns(ctx, s) }

// GetTakedowns is [Store.GetTakedowns] within the transaction.
func (t *Tx) GetTakedowns(ctx context.Context) (Takedowns, error) { return getTakedowns(ctx, t) }

func getTakedowns(ctx context.Context, database querier) (Takedowns, error) {
	targets, err := querySet(ctx, database, `SELECT target FROM takedowns`)
	return newTakedowns(targets), err
}

// A TakedownEffect is what a takedown has changed.
type TakedownEffect struct {
	// DeletedURLs has the URL of each deleted source.
	DeletedURLs []string
	// OrphanCount counts the remaining members of the collections that were taken down.
	OrphanCount int
}

// TakeDown removes target, a URL with its copies, records and full text or a whole site,
// and excludes it from later harvests.
func (t *Tx) TakeDown(ctx context.Context, target string) (effect TakedownEffect, err error) {
	if err := t.store.dialect.lock(ctx, t, lock{number: takedownLock}); err != nil {
		return effect, err
	}
	targets, err := t.expandTakedownTarget(ctx, target)
	if err != nil {
		return effect, err
	}
	isTarget := map[string]bool{}
	for _, expandedTarget := range targets {
		isTarget[expandedTarget] = true
		const insert = `INSERT INTO takedowns (target, cause) VALUES ($1, $2) ON CONFLICT (target) DO NOTHING`
		if err := t.exec(ctx, insert, expandedTarget, target); err != nil {
			return effect, err
		}
	}
	effect.DeletedURLs, err = t.deleteTakenDownContent(ctx, target, targets)
	if err != nil {
		return effect, err
	}
	effect.OrphanCount, err = t.markMembersDirty(ctx, newTakedowns(isTarget))
	if err != nil {
		return effect, err
	}
	return effect, t.markCrawlStateRemoved(ctx, target, targets)
}

// ListTakedownCauses returns the URLs and sites that the operator has named, sorted.
func (t *Tx) ListTakedownCauses(ctx context.Context) ([]string, error) {
	return queryColumn[string](ctx, t, `SELECT DISTINCT cause FROM takedowns ORDER BY cause`)
}

// deleteTakenDownContent deletes the sources and staged changes of target, which expands to targets.
// It returns the URLs of the deleted sources.
func (t *Tx) deleteTakenDownContent(ctx context.Context, target string, targets []string) ([]string, error) {
	condition := `url = ANY($1)`
	if isSiteTarget(target) {
		condition = `site = ANY($1) OR record <> '' AND seed IN (SELECT key FROM seeds WHERE site = ANY($1))`
	}
	// A staged replacement contains text too. Its key is a URL, or the key of a record that is about to be deleted.
	err := t.exec(ctx, `DELETE FROM staged_changes WHERE key = ANY($1) OR site = ANY($1)
		OR key IN (SELECT record FROM sources WHERE record <> '' AND (`+condition+`))`, targets)
	if err != nil {
		return nil, err
	}
	deletedURLs, err := queryColumn[string](ctx, t, `DELETE FROM sources WHERE `+condition+` RETURNING url`, targets)
	if err != nil {
		return nil, err
	}
	return deletedURLs, t.MarkDirty(ctx, deletedURLs)
}

func isSiteTarget(target string) bool {
	return !strings.Contains(target, "/") && !strings.HasPrefix(target, "record:")
}

// markMembersDirty marks the members of the collections that takedowns covers, which lose that parent.
func (t *Tx) markMembersDirty(ctx context.Context, takedowns Takedowns) (memberCount int, err error) {
	urls, err := queryColumn[string](ctx, t, `SELECT url FROM collections WHERE url <> ''`)
	if err != nil {
		return 0, err
	}
	memberURLs, err := t.ListChildURLs(
		ctx,
		slices.DeleteFunc(urls, func(url string) bool { return !takedowns.Covers(url) }),
	)
	if err != nil {
		return 0, err
	}
	slices.Sort(memberURLs)
	memberURLs = slices.DeleteFunc(slices.Compact(memberURLs), takedowns.Covers)
	return len(memberURLs), t.MarkDirty(ctx, memberURLs)
}

// markCrawlStateRemoved applies the takedown of target, which expands to targets, to the seeds, sites and URLs.
func (t *Tx) markCrawlStateRemoved(ctx context.Context, target string, targets []string) error {
	// A site that is taken down is not part of a coverage report, and needs no attention.
	if err := t.exec(ctx, `DELETE FROM seeds WHERE site = $1`, target); err != nil {
		return err
	}
	warnings := encodeReasons([]model.Reason{model.NewReason(model.ReasonSiteTakenDown)})
	err := t.exec(ctx, `UPDATE sites SET problems = '', warnings = $2 WHERE site = $1`, target, warnings)
	if err != nil {
		return err
	}
	condition := `url = ANY($1)`
	if isSiteTarget(target) {
		condition = `site = ANY($1)`
	}
	return t.exec(ctx,
		`UPDATE urls SET outcome = $2, reason = '', redirect_url = '' WHERE `+condition,
		targets, string(model.OutcomeRemoved))
}

// UndoTakedown deletes the takedown of target, so that the next harvest fetches it again.
// It reports whether there was one.
func (t *Tx) UndoTakedown(ctx context.Context, target string) (bool, error) {
	targets, err := queryColumn[string](ctx, t, `
		DELETE FROM takedowns WHERE cause = $1 OR cause IN (SELECT cause FROM takedowns WHERE target = $1)
		RETURNING target`, target)
	if err != nil || len(targets) == 0 {
		return false, err
	}
	if err := t.MarkPartsDirty(ctx, targets); err != nil {
		return false, err
	}
	// An incremental harvest would not list an unchanged record again, so force a full one.
	if err := t.exec(ctx, `DELETE FROM oai_lists`); err != nil {
		return false, err
	}
	return true, t.exec(ctx,
		`UPDATE urls SET outcome = $2, pass = 0 WHERE (url = ANY($1) OR site = ANY($1)) AND outcome = $3`,
		targets, string(model.OutcomeQueued), string(model.OutcomeRemoved))
}

// filterTakenDownSources removes the sources that a takedown covers, in place. It holds the takedown lock,
// so a page that was fetched before a takedown cannot be stored after it.
func (t *Tx) filterTakenDownSources(ctx context.Context, sources []*EncodedSource) ([]*EncodedSource, error) {
	if len(sources) == 0 {
		return nil, nil
	}
	if err := t.store.dialect.lock(ctx, t, lock{number: takedownLock, shared: true}); err != nil {
		return nil, err
	}
	takedowns, err := getTakedowns(ctx, t)
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		if source.RecordKey == "" || !takedowns.HasTarget(source.URL) ||
			takedowns.HasTarget(recordKeyPrefix+source.RecordKey) {
			continue
		}
		// The record stays out if its repository later gives it another URL.
		err := t.exec(ctx, `INSERT INTO takedowns (target, cause) SELECT $1, cause FROM takedowns WHERE target = $2
			ON CONFLICT (target) DO NOTHING`, recordKeyPrefix+source.RecordKey, source.URL)
		if err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(sources, takedowns.coversSource), nil
}
