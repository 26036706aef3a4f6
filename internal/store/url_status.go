package store

import (
	"context"
	"database/sql"
	"iter"
	"time"

	"harvest/internal/model"
)

// A URLStatus is the stored outcome of one URL.
type URLStatus struct {
	URL     string
	Outcome model.Outcome
	Reason  model.Reason
	// TargetURL is where a redirect leads, or the URL that is indexed in place of a duplicate.
	TargetURL string
	Referrer  string
	CheckedAt time.Time
	// InIndex can be true with an outcome other than indexed: a failed request leaves the stored page as it was.
	InIndex bool
}

// GetReason returns the stored reason or, where the outcome needs none, the one that the outcome implies.
func (s URLStatus) GetReason() model.Reason {
	switch {
	case s.Outcome == model.OutcomeRedirect:
		return model.NewReason(model.ReasonRedirect, s.TargetURL)
	case s.Outcome == model.OutcomeDuplicate:
		return model.NewReason(model.ReasonDuplicate, s.TargetURL)
	case !s.Reason.IsZero():
		return s.Reason
	}
	return model.NewReason(impliedReasonCodes[s.Outcome])
}

var impliedReasonCodes = map[model.Outcome]model.ReasonCode{
	model.OutcomeIndexed:    model.ReasonIndexed,
	model.OutcomeQueued:     model.ReasonQueued,
	model.OutcomeOutOfScope: model.ReasonNoSeed,
	model.OutcomeRemoved:    model.ReasonTakenDown,
	model.OutcomeError:      model.ReasonURLTooLong, // only a truncated link fails without a request
}

const selectURLStatus = `
	SELECT u.id, u.url, u.outcome, u.reason, u.redirect_url, u.referrer, u.checked_at,
		coalesce(d.indexed, FALSE), coalesce(d.same_as, '')
	FROM urls u LEFT JOIN documents d ON d.url = u.url WHERE `

func scanURLStatus(rows *sql.Rows) (id int64, status URLStatus, err error) {
	var checkedAt int64
	var reason, canonicalURL string
	err = rows.Scan(&id, &status.URL, &status.Outcome, &reason, &status.TargetURL, &status.Referrer, &checkedAt,
		&status.InIndex, &canonicalURL)
	if err != nil {
		return id, status, err
	}
	status.CheckedAt = fromUnixSeconds(checkedAt)
	if status.Outcome == model.OutcomeIndexed && canonicalURL != "" {
		status.Outcome = model.OutcomeDuplicate
		status.TargetURL = canonicalURL
	}
	err = decodeReasons(reason, &status.Reason)
	return id, status, err
}

// GetURLStatus returns the status of url. Its outcome is empty where the URL was never discovered.
func (s *Store) GetURLStatus(ctx context.Context, url string) (URLStatus, error) {
	status := URLStatus{URL: url}
	err := scanRows(ctx, s, func(rows *sql.Rows) (err error) {
		_, status, err = scanURLStatus(rows)
		return err
	}, selectURLStatus+`u.url = $1`, url)
	return status, err
}

// IterateURLStatuses yields the status of each URL in discovery order. An empty site or outcome matches all.
func (s *Store) IterateURLStatuses(
	ctx context.Context,
	site string,
	outcome model.Outcome,
) iter.Seq2[URLStatus, error] {
	storedOutcome := outcome
	if outcome == model.OutcomeDuplicate {
		storedOutcome = model.OutcomeIndexed
	}
	return func(yield func(URLStatus, error) bool) {
		for lastID := int64(0); ; {
			var page []URLStatus
			err := scanRows(ctx, s, func(rows *sql.Rows) (err error) {
				var status URLStatus
				lastID, status, err = scanURLStatus(rows)
				page = append(page, status)
				return err
			}, selectURLStatus+`u.id > $1 AND $2 IN ('', u.site) AND $3 IN ('', u.outcome) ORDER BY u.id LIMIT 2000`,
				lastID, site, string(storedOutcome))
			if err != nil {
				yield(URLStatus{}, err)
			}
			if err != nil || len(page) == 0 {
				return
			}
			for _, status := range page {
				if (outcome == "" || status.Outcome == outcome) && !yield(status, nil) {
					return
				}
			}
		}
	}
}

// ListGoneAndRedirectedURLs calls visit for each URL that is gone, with an empty targetURL,
// and for each redirect and duplicate, with the URL that it resolves to.
func (s *Store) ListGoneAndRedirectedURLs(ctx context.Context, visit func(url, targetURL string)) error {
	return scanRows(ctx, s, func(rows *sql.Rows) error {
		var url, targetURL string
		err := rows.Scan(&url, &targetURL)
		visit(url, targetURL)
		return err
	}, `SELECT url, '' FROM urls WHERE outcome IN ($1, $2)
		UNION ALL SELECT url, same_as FROM documents WHERE same_as <> ''`,
		string(model.OutcomeGone), string(model.OutcomeSoft404))
}

// ListDuplicateURLs returns the set of URLs that resolve to another URL's document.
func (s *Store) ListDuplicateURLs(ctx context.Context) (map[string]bool, error) {
	return querySet(ctx, s, `SELECT url FROM documents WHERE same_as <> ''`)
}

// ListDuplicatePairs maps each page of site that is a duplicate of another page of site to that page's URL.
func (s *Store) ListDuplicatePairs(ctx context.Context, site string) (map[string]string, error) {
	return queryPairs(ctx, s, `
		SELECT u.url, d.same_as FROM urls u JOIN documents d ON d.url = u.url JOIN urls kept ON kept.url = d.same_as
		WHERE u.site = $1 AND u.outcome = $2 AND kept.site = $1`, site, string(model.OutcomeIndexed))
}

// ListChainedRedirects maps each URL of site that redirects to another redirect to its target.
func (s *Store) ListChainedRedirects(ctx context.Context, site string) (map[string]string, error) {
	return queryPairs(ctx, s, `
		SELECT u.url, u.redirect_url FROM urls u JOIN urls target ON target.url = u.redirect_url
		WHERE u.site = $1 AND u.outcome = $2 AND target.outcome = $2`, site, string(model.OutcomeRedirect))
}
