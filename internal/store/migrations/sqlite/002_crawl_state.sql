-- Standard names for the crawl state, explicit columns in place of sentinel values, and reason codes
-- in place of sentences. migrateCrawlStateToFormat2 converts the sentences and the pending changes.

ALTER TABLE seeds RENAME COLUMN hops TO redirect_chain;
ALTER TABLE seeds RENAME COLUMN landing TO final_url;
ALTER TABLE seeds ADD COLUMN temporary_urls TEXT NOT NULL DEFAULT ''; -- separated by spaces

ALTER TABLE runs RENAME COLUMN plan TO config_hash;
ALTER TABLE runs ADD COLUMN ended_at INTEGER NOT NULL DEFAULT 0;
UPDATE runs SET ended_at = coalesce((SELECT max(harvested_at) FROM sites WHERE run = runs.id), 0) WHERE summary <> '';

-- At most one row: the last attempt to harvest, if it failed.
CREATE TABLE run_failure (
    singleton INTEGER NOT NULL UNIQUE,
    reason    TEXT NOT NULL,
    failed_at INTEGER NOT NULL
);

DROP INDEX sites_wanted;
ALTER TABLE sites RENAME COLUMN wanted TO scheduled;
ALTER TABLE sites RENAME COLUMN halted TO stopped_early;
ALTER TABLE sites RENAME COLUMN rules TO config_hash;
ALTER TABLE sites RENAME COLUMN trouble TO problems; -- a JSON array of reasons, or empty
ALTER TABLE sites RENAME COLUMN notes TO warnings;   -- the same
ALTER TABLE sites ADD COLUMN succeeded_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sites ADD COLUMN next_request_at INTEGER NOT NULL DEFAULT 0;
UPDATE sites SET succeeded_at = harvested_at WHERE problems = '' AND held_back = 0 AND NOT stopped_early;
CREATE INDEX sites_scheduled ON sites (run, worker) WHERE scheduled;

DROP INDEX urls_due;
ALTER TABLE urls RENAME COLUMN hops TO redirect_count;
ALTER TABLE urls RENAME COLUMN mapped TO in_sitemap;
ALTER TABLE urls RENAME COLUMN barren TO has_no_new_content;
ALTER TABLE urls RENAME COLUMN detail TO reason; -- a reason as JSON, or empty
ALTER TABLE urls ADD COLUMN redirect_url TEXT NOT NULL DEFAULT '';
-- The last pass and run that gave the URL an outcome. The column pass also advances when the URL is skipped.
ALTER TABLE urls ADD COLUMN checked_pass INTEGER NOT NULL DEFAULT 0;
ALTER TABLE urls ADD COLUMN checked_run INTEGER NOT NULL DEFAULT 0;
ALTER TABLE urls ADD COLUMN is_deferred BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE urls ADD COLUMN is_truncated BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE urls SET is_deferred = TRUE, pass = pass - 1073741824 WHERE pass >= 1073741824;
UPDATE urls SET is_truncated = TRUE WHERE url LIKE '%…';
UPDATE urls SET redirect_url = reason, reason = '' WHERE outcome = 'redirect';
UPDATE urls SET checked_pass = pass WHERE site IN (SELECT site FROM sites WHERE unfinished);
CREATE INDEX urls_due ON urls (site, is_deferred, pass, priority, id);

-- Changes to stored pages and records that wait for the removal policy. See model.StagedChange.
CREATE TABLE staged_changes (
    key                  TEXT PRIMARY KEY, -- a page's URL, or sources.record
    site                 TEXT NOT NULL,
    seed                 TEXT NOT NULL,    -- empty for a page
    url_id               INTEGER NOT NULL, -- 0 for a record
    pass                 INTEGER NOT NULL,
    pass_count           INTEGER NOT NULL,
    action               TEXT NOT NULL,
    decision             TEXT NOT NULL,
    redirect_url         TEXT NOT NULL,
    signature            INTEGER NOT NULL,
    previous_signature   INTEGER NOT NULL,
    title_hash           INTEGER NOT NULL,
    min_hash             BLOB NOT NULL,
    is_unrelated         BOOLEAN NOT NULL,
    fingerprint          INTEGER NOT NULL,
    previous_fingerprint INTEGER NOT NULL,
    replacement          BLOB NOT NULL     -- empty for a deletion
);
CREATE INDEX staged_changes_by_scope ON staged_changes (site, seed);
CREATE INDEX staged_changes_by_url ON staged_changes (url_id);

-- Records that the removal policy deleted, and that a full list may bring back.
CREATE TABLE record_tombstones (
    record   TEXT PRIMARY KEY,
    seed     TEXT NOT NULL,
    gone_url TEXT NOT NULL -- the landing page whose 404 was the evidence; empty where the repository gave it
);

-- Format 1 kept no raw XML, so the next harvest lists each repository in full.
DELETE FROM oai_lists;
