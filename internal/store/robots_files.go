package store

import (
	"context"
	"database/sql"
	"time"
)

// A stored robots.txt starts with one extra byte, so that an empty file is not read as NULL, which means no file.
func padRobotsFile(body []byte) []byte { return append([]byte("\n"), body...) }

// SetRobotsFile stores the robots.txt of site, which is nil where it has none, and the crawl delay in force.
func (t *Tx) SetRobotsFile(ctx context.Context, site string, body []byte, delay time.Duration) error {
	return t.exec(
		ctx,
		`UPDATE sites SET robots = CASE WHEN $2 THEN CAST($3 AS BYTEA) END, delay_ms = $4 WHERE site = $1`,
		site,
		body != nil,
		padRobotsFile(body),
		delay.Milliseconds(),
	)
}

// HasRobotsFileChanged reports whether site has indexed pages, and a stored robots.txt other than body.
func (s *Store) HasRobotsFileChanged(ctx context.Context, site string, body []byte) (bool, error) {
	return queryValue[bool](ctx, s, `
		SELECT coalesce(robots <> CAST($2 AS BYTEA), $3)
			AND EXISTS (SELECT 1 FROM urls WHERE site = $1 AND outcome = 'indexed')
		FROM sites WHERE site = $1`, site, padRobotsFile(body), body != nil)
}

// ForEachRobotsFile calls visit with each stored robots.txt, ordered by site.
func (s *Store) ForEachRobotsFile(ctx context.Context, visit func(site string, body []byte)) error {
	return scanRows(ctx, s, func(rows *sql.Rows) error {
		var site string
		var padded []byte
		if err := rows.Scan(&site, &padded); err != nil {
			return err
		}
		visit(site, padded[1:])
		return nil
	}, `SELECT site, robots FROM sites WHERE robots IS NOT NULL ORDER BY site`)
}
