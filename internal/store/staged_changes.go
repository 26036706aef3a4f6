package store

import (
	"context"
	"database/sql"

	"harvest/internal/model"
)

// A ChangeScope is the set of staged changes that the removal policy evaluates together:
// the pages of a site, or the records of one OAI-PMH seed.
type ChangeScope struct {
	Site string
	// SeedKey is empty for pages.
	SeedKey string
}

// A ChangeToStage is a staged change with what is needed to apply it later.
type ChangeToStage struct {
	Change model.StagedChange
	Scope  ChangeScope
	Pass   int64
	// URLID is the page's frontier entry, and 0 for a record.
	URLID int64
	// Replacement is stored when the change is applied. Without one, the page or record is deleted.
	Replacement *EncodedSource
}

// StageChange stores a change in place of any earlier one with the same key.
func (t *Tx) StageChange(ctx context.Context, staged ChangeToStage) error {
	replacement := []byte{}
	if staged.Replacement != nil {
		replacement = encodeStagedSource(staged.Replacement)
	}
	change := &staged.Change
	evidence := &change.Evidence
	return t.exec(ctx, `
		INSERT INTO staged_changes (key, site, seed, url_id, pass, pass_count, action, decision, redirect_url,
			signature, previous_signature, title_hash, min_hash, is_unrelated, fingerprint, previous_fingerprint,
			replacement)
		VALUES ($1, $2, $3, $4, $5, 1, $6, 'wait', $7, $8, $9, $10, $11, $12, $13, $14, $15)
		ON CONFLICT (key) DO UPDATE SET site = excluded.site, seed = excluded.seed, pass = excluded.pass,
			pass_count = CASE WHEN staged_changes.action <> excluded.action THEN 1
				WHEN staged_changes.pass = excluded.pass THEN staged_changes.pass_count
				ELSE staged_changes.pass_count + 1 END,
			decision = CASE WHEN staged_changes.action = excluded.action THEN staged_changes.decision ELSE 'wait' END,
			action = excluded.action, redirect_url = excluded.redirect_url, signature = excluded.signature,
			previous_signature = excluded.previous_signature, title_hash = excluded.title_hash,
			min_hash = excluded.min_hash, is_unrelated = excluded.is_unrelated, fingerprint = excluded.fingerprint,
			previous_fingerprint = excluded.previous_fingerprint, replacement = excluded.replacement`,
		change.Key, staged.Scope.Site, staged.Scope.SeedKey, staged.URLID, staged.Pass, string(change.Action),
		change.RedirectURL, evidence.Signature, evidence.PreviousSignature, evidence.TitleHash,
		append([]byte{}, evidence.MinHash...), evidence.IsUnrelated, evidence.Fingerprint,
		evidence.PreviousFingerprint, replacement)
}

// ListStagedChanges returns the changes of scope, ordered by key. pass is the site's current pass.
// TargetOutcome and FinalURL are left for the caller to set.
func (s *Store) ListStagedChanges(ctx context.Context, scope ChangeScope, pass int64) ([]model.StagedChange, error) {
	var changes []model.StagedChange
	scanChange := func(rows *sql.Rows) error {
		var change model.StagedChange
		evidence := &change.Evidence
		err := rows.Scan(&change.Key, &change.Action, &change.RedirectURL, &change.PassCount, &change.IsFromCurrentPass,
			&evidence.Signature, &evidence.PreviousSignature, &evidence.TitleHash, &evidence.MinHash,
			&evidence.IsUnrelated, &evidence.Fingerprint, &evidence.PreviousFingerprint, &change.IsDuplicate)
		changes = append(changes, change)
		return err
	}
	err := scanRows(ctx, s, scanChange, `
		SELECT c.key, c.action, c.redirect_url, c.pass_count,
			c.pass >= $3 AND NOT EXISTS (SELECT 1 FROM urls requeued WHERE id = c.url_id AND requeued.pass = 0),
			c.signature, c.previous_signature,
			c.title_hash, c.min_hash, c.is_unrelated, c.fingerprint, c.previous_fingerprint, 
			coalesce(d.same_as, '') <> '' OR EXISTS (
				SELECT 1 FROM documents copy JOIN urls u ON u.url = copy.url
				WHERE copy.same_as <> '' AND copy.same_as = c.key AND u.outcome = 'indexed'
					AND NOT EXISTS (SELECT 1 FROM staged_changes WHERE key = copy.url))
		FROM staged_changes c LEFT JOIN documents d ON d.url = c.key
		WHERE c.site = $1 AND c.seed = $2 ORDER BY c.key`, scope.Site, scope.SeedKey, pass)
	return changes, err
}

// SetDecisions records decision for the staged changes with keys, which stay staged.
func (t *Tx) SetDecisions(ctx context.Context, keys []string, decision model.Decision) error {
	return t.exec(ctx, `UPDATE staged_changes SET decision = $2 WHERE key = ANY($1)`, keys, string(decision))
}

// RequeueURLs moves urls to the front of their site's frontier.
func (t *Tx) RequeueURLs(ctx context.Context, urls []string) error {
	return t.exec(ctx, `UPDATE urls SET pass = 0 WHERE url = ANY($1)`, urls)
}

// DiscardStagedChanges deletes the staged changes with keys, without applying them.
func (t *Tx) DiscardStagedChanges(ctx context.Context, keys []string) error {
	if len(keys) == 0 {
		return nil
	}
	return t.exec(ctx, `DELETE FROM staged_changes WHERE key = ANY($1)`, keys)
}

// ApplyStagedChanges carries out the staged changes with keys, and deletes them.
func (t *Tx) ApplyStagedChanges(ctx context.Context, keys []string) error {
	if len(keys) == 0 {
		return nil
	}
	var deletedURLs, deletedRecordKeys []string
	var replacements []*EncodedSource
	scanChange := func(rows *sql.Rows) error {
		var key, seedKey string
		var encoded []byte
		err := rows.Scan(&key, &seedKey, &encoded)
		switch {
		case err != nil:
		case len(encoded) > 0:
			var replacement *EncodedSource
			replacement, err = decodeStagedSource(encoded)
			replacements = append(replacements, replacement)
		case seedKey != "":
			deletedRecordKeys = append(deletedRecordKeys, key)
		default:
			deletedURLs = append(deletedURLs, key)
		}
		return err
	}
	err := scanRows(ctx, t, scanChange,
		`SELECT key, seed, replacement FROM staged_changes WHERE key = ANY($1) AND action <> 'add'`, keys)
	if err != nil {
		return err
	}
	if err := t.deleteRecordsOfGonePages(ctx, deletedURLs); err != nil {
		return err
	}
	if err := t.deleteDroppedRecords(ctx, deletedRecordKeys); err != nil {
		return err
	}
	if err := t.DeleteSources(ctx, deletedURLs); err != nil {
		return err
	}
	if err := t.PutSources(ctx, replacements); err != nil {
		return err
	}
	return t.DiscardStagedChanges(ctx, keys)
}

// ListSitesWithStagedRedirects returns the sites of run that have a staged redirect.
func (s *Store) ListSitesWithStagedRedirects(ctx context.Context, run int64) (map[string]bool, error) {
	sites, err := queryColumn[string](ctx, s, `
		SELECT DISTINCT c.site FROM staged_changes c JOIN sites s ON s.site = c.site
		WHERE s.run = $1 AND c.redirect_url <> ''`, run)
	isListed := make(map[string]bool, len(sites))
	for _, site := range sites {
		isListed[site] = true
	}
	return isListed, err
}

// HasStagedChanges reports whether any change of scope is staged.
func (s *Store) HasStagedChanges(ctx context.Context, scope ChangeScope) (bool, error) {
	return queryValue[bool](ctx, s, `SELECT EXISTS (SELECT 1 FROM staged_changes WHERE site = $1 AND seed = $2)`,
		scope.Site, scope.SeedKey)
}
