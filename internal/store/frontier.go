package store

import (
	"context"
	"database/sql"

	"harvest/internal/model"
	"harvest/internal/urlutil"
)

// A Priority orders the URLs that have been due equally long, lowest first.
type Priority int

// The priorities. An ordinary page has PriorityPage plus its depth.
const (
	PrioritySeed       Priority = iota
	PriorityCollection          // a parent collection, or a page that robots.txt names as an index page
	PriorityPage
)

// A Link is a discovered URL.
type Link struct {
	URL, Referrer string
	Priority      Priority
	// Depth counts the links from the seed, and RedirectCount the consecutive redirects that led to URL.
	Depth, RedirectCount int
	InSitemap            bool
	// IsTruncated is true where URL is only the start of a URL that is too long to store.
	IsTruncated bool
	// Outcome is the initial outcome of a new URL.
	Outcome model.Outcome
	Revisit RevisitPolicy
}

// A RevisitPolicy says when a link makes a URL due again that the current pass has already checked.
type RevisitPolicy int

// The revisit policies.
const (
	RevisitNever        RevisitPolicy = iota
	RevisitIfShallower                // the link gives the URL a smaller depth
	RevisitIfNotFetched               // the URL redirected, was blocked or failed
	RevisitAlways
)

// AddLinks inserts the URLs that are new, and lowers the depth and priority of the others.
func (t *Tx) AddLinks(ctx context.Context, links []Link) error {
	if err := t.requeueRevisitedURLs(ctx, links); err != nil {
		return err
	}
	const columnCount = 9
	values := make([]any, 0, columnCount*len(links))
	for _, link := range mergeLinks(links) {
		values = append(values, link.URL, urlutil.GetSite(link.URL), int64(link.Priority), int64(link.Depth),
			int64(link.RedirectCount), link.InSitemap, link.IsTruncated, link.Referrer, string(link.Outcome))
	}
	return t.execRows(ctx, `
		INSERT INTO urls (url, site, priority, depth, redirect_count, in_sitemap, is_truncated, referrer, outcome)
		VALUES %s ON CONFLICT (url) DO UPDATE
		SET priority = least(urls.priority, excluded.priority), depth = least(urls.depth, excluded.depth),
			in_sitemap = urls.in_sitemap OR excluded.in_sitemap
		WHERE excluded.priority < urls.priority OR excluded.depth < urls.depth
			OR excluded.in_sitemap AND NOT urls.in_sitemap`, columnCount, values)
}

// mergeLinks returns one link for each URL, since PostgreSQL refuses to change a row twice in one statement.
func mergeLinks(links []Link) []Link {
	merged := make([]Link, 0, len(links))
	indexByURL := make(map[string]int, len(links))
	for _, link := range links {
		i, isSeen := indexByURL[link.URL]
		if !isSeen {
			indexByURL[link.URL] = len(merged)
			merged = append(merged, link)
			continue
		}
		merged[i].Priority = min(merged[i].Priority, link.Priority)
		merged[i].Depth = min(merged[i].Depth, link.Depth)
		merged[i].InSitemap = merged[i].InSitemap || link.InSitemap
	}
	return merged
}

func (t *Tx) requeueRevisitedURLs(ctx context.Context, links []Link) error {
	type revisit struct {
		policy RevisitPolicy
		depth  int
	}
	urlsByRevisit := map[revisit][]string{}
	for _, link := range links {
		if link.Revisit != RevisitNever {
			key := revisit{link.Revisit, link.Depth}
			urlsByRevisit[key] = append(urlsByRevisit[key], link.URL)
		}
	}
	for key, urls := range urlsByRevisit {
		err := t.exec(ctx, `
			UPDATE urls SET pass = 0, is_deferred = FALSE
			WHERE url = ANY($1) AND ($2 OR $3 AND depth > $4 OR $5 AND outcome IN ('redirect', 'blocked', 'error'))`,
			urls, key.policy == RevisitAlways, key.policy == RevisitIfShallower, key.depth,
			key.policy == RevisitIfNotFetched)
		if err != nil {
			return err
		}
	}
	return nil
}

// A FrontierEntry is a URL that is due.
type FrontierEntry struct {
	ID                   int64
	URL                  string
	Priority             Priority
	Depth, RedirectCount int
	InSitemap            bool
	IsTruncated          bool
	// HasNoNewContent is true where the last fetch gave nothing new, as the pages of a crawler trap do.
	HasNoNewContent bool
	Outcome         model.Outcome
	// HasSource is true where a source is stored for the URL. Role, Digest and Validators describe it.
	HasSource  bool
	Role       model.Role
	Digest     int64
	Validators model.Validators
}

// HasPage reports whether a page or file is stored for the URL.
func (e *FrontierEntry) HasPage() bool { return e.HasSource && e.Role == model.RoleDocument }

// Reading a column costs about as much as finding its row, so selectPackedState packs the small columns into one:
// priority from bit 40, depth from bit 16, redirect_count from bit 3, and three flags.
const selectPackedState = `u.priority * 1099511627776 + u.depth * 65536 + u.redirect_count * 8
	+ CASE WHEN u.is_truncated THEN 4 ELSE 0 END + CASE WHEN u.in_sitemap THEN 2 ELSE 0 END
	+ CASE WHEN u.has_no_new_content THEN 1 ELSE 0 END`

func (e *FrontierEntry) unpackState(state int64) {
	e.Priority = Priority(state >> 40)
	e.Depth = int(state >> 16 & 0xffffff)
	e.RedirectCount = int(state >> 3 & 0x1fff)
	e.IsTruncated = state&4 != 0
	e.InSitemap = state&2 != 0
	e.HasNoNewContent = state&1 != 0
}

// ListDueURLs returns the first limit URLs of site that pass has yet to check: new ones, then the longest unchecked.
func (s *Store) ListDueURLs(ctx context.Context, site string, pass int64, limit int) ([]*FrontierEntry, error) {
	var entries []*FrontierEntry
	scanEntry := func(rows *sql.Rows) error {
		entry := &FrontierEntry{}
		validators := &entry.Validators
		var state, role int64
		var outcome string
		err := rows.Scan(&entry.ID, &entry.URL, &state, &outcome, &role, &entry.Digest,
			&validators.ETag, &validators.LastModified, &validators.ExtractionVersion, &validators.BodyHash)
		entry.unpackState(state)
		entry.Outcome = model.Outcome(outcome)
		entry.HasSource = role >= 0
		entry.Role = model.Role(role)
		entries = append(entries, entry)
		return err
	}
	err := scanRows(ctx, s, scanEntry, `
		SELECT u.id, u.url, `+selectPackedState+`, u.outcome, coalesce(s.role, -1), coalesce(s.digest, 0),
			coalesce(s.etag, ''), coalesce(s.modified, ''), coalesce(s.edition, 0), coalesce(s.body_hash, 0)
		FROM urls u LEFT JOIN sources s ON s.url = u.url AND s.record = ''
		WHERE u.site = $1 AND u.is_deferred = FALSE AND u.pass < $2
		ORDER BY u.pass, u.priority, u.id LIMIT $3`, site, pass, limit)
	return entries, err
}

// ListUncheckedPages returns the URLs of site that have a source, and that pass has not checked.
// Only ID, URL and HasSource are set.
func (s *Store) ListUncheckedPages(ctx context.Context, site string, pass int64) ([]*FrontierEntry, error) {
	return s.listStoredEntries(ctx, `
		SELECT id, url FROM urls u WHERE site = $1 AND pass < $2
			AND EXISTS (SELECT 1 FROM sources s WHERE s.url = u.url AND s.record = '')`, site, pass)
}

// ListPagesOfSeed returns the pages that were harvested under the seed with seedKey. Only ID, URL and HasSource are set.
func (s *Store) ListPagesOfSeed(ctx context.Context, seedKey string) ([]*FrontierEntry, error) {
	return s.listStoredEntries(ctx, `
		SELECT u.id, u.url FROM sources s JOIN urls u ON u.url = s.url WHERE s.seed = $1 AND s.record = ''`, seedKey)
}

func (s *Store) listStoredEntries(ctx context.Context, query string, args ...any) ([]*FrontierEntry, error) {
	var entries []*FrontierEntry
	err := scanRows(ctx, s, func(rows *sql.Rows) error {
		entry := &FrontierEntry{HasSource: true}
		entries = append(entries, entry)
		return rows.Scan(&entry.ID, &entry.URL)
	}, query, args...)
	return entries, err
}

// RequeueDeferredURLs makes the deferred URLs of site due again.
func (t *Tx) RequeueDeferredURLs(ctx context.Context, site string) error {
	return t.exec(ctx, `UPDATE urls SET is_deferred = FALSE WHERE site = $1 AND is_deferred = TRUE`, site)
}

// HasDeferredURLs reports whether any URL of site is deferred.
func (s *Store) HasDeferredURLs(ctx context.Context, site string) (bool, error) {
	return queryValue[bool](ctx, s, `SELECT EXISTS (SELECT 1 FROM urls WHERE site = $1 AND is_deferred = TRUE)`, site)
}

// RequeueOutOfScopeURLs makes the out-of-scope URLs of site due again, after the scope has grown.
func (t *Tx) RequeueOutOfScopeURLs(ctx context.Context, site string) error {
	return t.exec(ctx, `UPDATE urls SET pass = 0 WHERE site = $1 AND pass > 0 AND outcome = $2`,
		site, string(model.OutcomeOutOfScope))
}
