-- The SQLite file of the same name explains the changes.

ALTER TABLE seeds RENAME COLUMN hops TO redirect_chain;
ALTER TABLE seeds RENAME COLUMN landing TO final_url;
ALTER TABLE seeds ADD COLUMN temporary_urls TEXT COLLATE "C" NOT NULL DEFAULT '';

ALTER TABLE runs RENAME COLUMN plan TO config_hash;
ALTER TABLE runs ADD COLUMN ended_at BIGINT NOT NULL DEFAULT 0;
UPDATE runs SET ended_at = coalesce((SELECT max(harvested_at) FROM sites WHERE run = runs.id), 0) WHERE summary <> '';

-- At most one row: the last attempt to harvest, if it failed.
CREATE TABLE run_failure (
    singleton BIGINT NOT NULL UNIQUE,
    reason    TEXT COLLATE "C" NOT NULL,
    failed_at BIGINT NOT NULL
);

DROP INDEX sites_wanted;
ALTER TABLE sites RENAME COLUMN wanted TO scheduled;
ALTER TABLE sites RENAME COLUMN halted TO stopped_early;
ALTER TABLE sites RENAME COLUMN rules TO config_hash;
ALTER TABLE sites RENAME COLUMN trouble TO problems;
ALTER TABLE sites RENAME COLUMN notes TO warnings;
ALTER TABLE sites ADD COLUMN succeeded_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE sites ADD COLUMN next_request_at BIGINT NOT NULL DEFAULT 0;
UPDATE sites SET succeeded_at = harvested_at WHERE problems = '' AND held_back = 0 AND NOT stopped_early;
CREATE INDEX sites_scheduled ON sites (run, worker) WHERE scheduled;

DROP INDEX urls_due;
ALTER TABLE urls RENAME COLUMN hops TO redirect_count;
ALTER TABLE urls RENAME COLUMN mapped TO in_sitemap;
ALTER TABLE urls RENAME COLUMN barren TO has_no_new_content;
ALTER TABLE urls RENAME COLUMN detail TO reason;
ALTER TABLE urls ADD COLUMN redirect_url TEXT COLLATE "C" NOT NULL DEFAULT '';

ALTER TABLE urls ADD COLUMN checked_pass BIGINT NOT NULL DEFAULT 0;
ALTER TABLE urls ADD COLUMN checked_run BIGINT NOT NULL DEFAULT 0;
ALTER TABLE urls ADD COLUMN is_deferred BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE urls ADD COLUMN is_truncated BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE urls SET is_deferred = TRUE, pass = pass - 1073741824 WHERE pass >= 1073741824;
UPDATE urls SET is_truncated = TRUE WHERE url LIKE '%…';
UPDATE urls SET redirect_url = reason, reason = '' WHERE outcome = 'redirect';
UPDATE urls SET checked_pass = pass WHERE site IN (SELECT site FROM sites WHERE unfinished);
CREATE INDEX urls_due ON urls (site, is_deferred, pass, priority, id);

CREATE TABLE staged_changes (
    key                  TEXT COLLATE "C" PRIMARY KEY,
    site                 TEXT COLLATE "C" NOT NULL,
    seed                 TEXT COLLATE "C" NOT NULL,
    url_id               BIGINT NOT NULL,
    pass                 BIGINT NOT NULL,
    pass_count           BIGINT NOT NULL,
    action               TEXT COLLATE "C" NOT NULL,
    decision             TEXT COLLATE "C" NOT NULL,
    redirect_url         TEXT COLLATE "C" NOT NULL,
    signature            BIGINT NOT NULL,
    previous_signature   BIGINT NOT NULL,
    title_hash           BIGINT NOT NULL,
    min_hash             BYTEA NOT NULL,
    is_unrelated         BOOLEAN NOT NULL,
    fingerprint          BIGINT NOT NULL,
    previous_fingerprint BIGINT NOT NULL,
    replacement          BYTEA NOT NULL
);
CREATE INDEX staged_changes_by_scope ON staged_changes (site, seed);
CREATE INDEX staged_changes_by_url ON staged_changes (url_id);

CREATE TABLE record_tombstones (
    record   TEXT COLLATE "C" PRIMARY KEY,
    seed     TEXT COLLATE "C" NOT NULL,
    gone_url TEXT COLLATE "C" NOT NULL
);

DELETE FROM oai_lists;
