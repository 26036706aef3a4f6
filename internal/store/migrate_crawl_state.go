package store

import (
	"context"
	"database/sql"
	"regexp"

	"harvest/internal/model"
)

// migrateCrawlStateToFormat2 converts what 002_crawl_state.sql cannot: the stored sentences, and the pending changes,
// whose replacements an earlier step has re-encoded.
func migrateCrawlStateToFormat2(ctx context.Context, tx *Tx) error {
	parser := newFormat1ReasonParser()
	if err := convertURLReasons(ctx, tx, parser); err != nil {
		return err
	}
	if err := convertSiteReasons(ctx, tx, parser); err != nil {
		return err
	}
	// A pending change with a content hash had new content or a temporary redirect; the hash serves as its signature.
	_, err := tx.tx.ExecContext(ctx, `
		INSERT INTO staged_changes (key, site, seed, url_id, pass, pass_count, action, decision, redirect_url,
			signature, previous_signature, title_hash, min_hash, is_unrelated, fingerprint, previous_fingerprint,
			replacement)
		SELECT u.url, u.site, '', u.id, u.pass, 1,
			CASE WHEN u.outcome = 'indexed' THEN 'replace' WHEN u.outcome = 'noindex' THEN 'noindex'
				WHEN u.outcome <> 'redirect' THEN 'delete'
				WHEN u.content = 0 THEN 'redirect' ELSE 'temporary_redirect' END,
			CASE WHEN s.held_back > 0 THEN 'hold' ELSE 'wait' END, u.redirect_url,
			u.content, 0, 0, '', FALSE, 0, 0, coalesce(u.replacement, '')
		FROM urls u JOIN sites s ON s.site = u.site WHERE u.pending;
		DROP INDEX urls_pending;
		ALTER TABLE urls DROP COLUMN pending;
		ALTER TABLE urls DROP COLUMN content;
		ALTER TABLE urls DROP COLUMN replacement;
		ALTER TABLE sites DROP COLUMN held_back`)
	return err
}

func convertURLReasons(ctx context.Context, tx *Tx, parser format1ReasonParser) error {
	for lastID := int64(0); ; {
		idsBySentence := map[string][]int64{}
		err := scanRows(ctx, tx, func(rows *sql.Rows) error {
			var sentence string
			err := rows.Scan(&lastID, &sentence)
			idsBySentence[sentence] = append(idsBySentence[sentence], lastID)
			return err
		}, `SELECT id, reason FROM urls WHERE id > $1 AND reason <> '' ORDER BY id LIMIT 5000`, lastID)
		if err != nil || len(idsBySentence) == 0 {
			return err
		}
		for sentence, ids := range idsBySentence {
			err := tx.exec(
				ctx,
				`UPDATE urls SET reason = $2 WHERE id = ANY($1)`,
				ids,
				encodeReason(parser.parse(sentence)),
			)
			if err != nil {
				return err
			}
		}
	}
}

func convertSiteReasons(ctx context.Context, tx *Tx, parser format1ReasonParser) error {
	for _, column := range []string{"problems", "warnings"} {
		sentencesBySite, err := queryPairs(ctx, tx, `SELECT site, `+column+` FROM sites WHERE `+column+` <> ''`)
		if err != nil {
			return err
		}
		for site, sentence := range sentencesBySite {
			reasons := encodeReasons([]model.Reason{parser.parse(sentence)})
			if err := tx.exec(ctx, `UPDATE sites SET `+column+` = $2 WHERE site = $1`, site, reasons); err != nil {
				return err
			}
		}
	}
	return nil
}

// A format1ReasonParser has, for each code, the pattern of the sentence that format 1 stored. Its groups are the arguments.
type format1ReasonParser map[model.ReasonCode]*regexp.Regexp

func newFormat1ReasonParser() format1ReasonParser {
	parser := format1ReasonParser{}
	for code, pattern := range map[model.ReasonCode]string{
		model.ReasonHTTPStatus:           `the server answered ([^;,]+)`,
		model.ReasonAccessDenied:         `the server answered ([^;,]+); ask the site .*`,
		model.ReasonBotChallenge:         `a bot check stands in its place; .*`,
		model.ReasonSharedErrorPage:      `many pages now give this same one, .*`,
		model.ReasonTimeout:              `no whole answer came within (\S+); .*`,
		model.ReasonConnectionRefused:    `the connection was refused`,
		model.ReasonConnectionClosed:     `the server closed the connection .*`,
		model.ReasonRedirectLoop:         `it (?:redirects in a loop|lies in a loop of redirects).*`,
		model.ReasonRobotsDisallowed:     `robots\.txt forbids it, on line (\d+): (.*)`,
		model.ReasonRobotsNoIndex:        `robots\.txt says so, on line (\d+): (.*)`,
		model.ReasonNoIndexTags:          `its robots tags say: (.*)`,
		model.ReasonHeaderNoIndex:        `its X-Robots-Tag header says so`,
		model.ReasonSeedNoIndex:          `the seed says noindex=(.*)`,
		model.ReasonExcluded:             `it is excluded by (.*)`,
		model.ReasonTooDeep:              `it is (\d+) links from the seed, and the depth is (\d+); .*`,
		model.ReasonNotSampled:           `it is not in the sample`,
		model.ReasonMediaExtension:       `its name shows an image, .*`,
		model.ReasonUnsupportedMediaType: `(\S+/\S+) is not read`,
		model.ReasonBodyTooLarge:         `it is over (\d+) MB; -max-page-size .*`,
		model.ReasonEmptyBody:            `the answer was empty`,
		model.ReasonScriptOnlyPage:       `it has only scripts, .*`,
		model.ReasonSoft404:              `it answers as the site does .*`,
		model.ReasonSeedIsSitemap:        `it is a sitemap, and no page: .*`,
		model.ReasonCopyOfTakedown:       `it is a copy of a page that was taken down`,
		model.ReasonTrapRepeatedSegments: `its path repeats (\S+) more than (\d+) times`,
		model.ReasonTrapURLTemplate:      `the last (\d+) pages like (\S+) had nothing new`,
		model.ReasonTrapQueryVariants:    `over (\d+) variants of (\S+) had nothing new`,
		model.ReasonBudgetSpent:          `the budget of pages is spent; the next run goes on from here`,
		model.ReasonSiteTakenDown:        `it is taken down(?:; 'harvest remove -undo -site' lets it back)?`,
	} {
		parser[code] = regexp.MustCompile("^" + pattern + "$")
	}
	return parser
}

// parse keeps a sentence without a pattern as text. The next harvest of its URL or site replaces it.
func (p format1ReasonParser) parse(sentence string) model.Reason {
	for code, pattern := range p {
		if match := pattern.FindStringSubmatch(sentence); match != nil {
			return model.NewReason(code, match[1:]...)
		}
	}
	return model.NewReason(model.ReasonText, sentence)
}
