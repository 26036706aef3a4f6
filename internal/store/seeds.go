package store

import (
	"context"
	"database/sql"
	"strings"
)

// A Seed is a line of the seeds file, as last harvested.
type Seed struct {
	// Key identifies the seed in its sources: its URL, with the set of an OAI-PMH seed.
	Key  string
	Site string
	// Line is the seed with all its options, in the syntax of the seeds file.
	Line                      string
	Name, Collection, Subject string
	Redirects                 SeedRedirects
}

// SeedRedirects says where a seed's URL leads.
type SeedRedirects struct {
	// Chain has the target of each redirect, and FinalURL is the URL that responded with a page.
	Chain    []string
	FinalURL string
	// TemporaryURLs are the final URLs, present and former, that a temporary redirect led to.
	TemporaryURLs []string
}

// ListSeeds returns every stored seed, ordered by key.
func (s *Store) ListSeeds(ctx context.Context) ([]Seed, error) {
	var seeds []Seed
	err := scanRows(ctx, s, func(rows *sql.Rows) error {
		var seed Seed
		var chain, temporaryURLs string
		err := rows.Scan(&seed.Key, &seed.Site, &seed.Line, &seed.Name, &seed.Collection, &seed.Subject,
			&chain, &seed.Redirects.FinalURL, &temporaryURLs)
		seed.Redirects.Chain = strings.Fields(chain)
		seed.Redirects.TemporaryURLs = strings.Fields(temporaryURLs)
		seeds = append(seeds, seed)
		return err
	}, `SELECT key, site, line, name, collection, subject, redirect_chain, final_url, temporary_urls
		FROM seeds ORDER BY key`)
	return seeds, err
}

// PutSeed stores seed without its redirects. A changed collection or subject takes effect on its stored sources.
func (t *Tx) PutSeed(ctx context.Context, seed Seed) error {
	hasNewLabels, err := queryValue[bool](ctx, t, `SELECT collection <> $2 OR subject <> $3 FROM seeds WHERE key = $1`,
		seed.Key, seed.Collection, seed.Subject)
	if err != nil {
		return err
	}
	if hasNewLabels {
		if err := t.exec(ctx, `INSERT INTO dirty (url) SELECT url FROM sources WHERE seed = $1`, seed.Key); err != nil {
			return err
		}
	}
	return t.exec(ctx, `
		INSERT INTO seeds (key, site, line, name, collection, subject, redirect_chain, final_url)
		VALUES ($1, $2, $3, $4, $5, $6, '', '')
		ON CONFLICT (key) DO UPDATE SET line = excluded.line, name = excluded.name,
			collection = excluded.collection, subject = excluded.subject`,
		seed.Key, seed.Site, seed.Line, seed.Name, seed.Collection, seed.Subject)
}

// SetSeedRedirects stores where the seed with seedKey leads.
func (t *Tx) SetSeedRedirects(ctx context.Context, seedKey string, redirects SeedRedirects) error {
	return t.exec(ctx, `UPDATE seeds SET redirect_chain = $2, final_url = $3, temporary_urls = $4 WHERE key = $1`,
		seedKey, strings.Join(redirects.Chain, " "), redirects.FinalURL, strings.Join(redirects.TemporaryURLs, " "))
}
