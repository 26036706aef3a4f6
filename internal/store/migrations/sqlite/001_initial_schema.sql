-- Format 1. Times are Unix seconds. Later migrations rename some of these tables and columns.

-- Operator input.

CREATE TABLE seeds (
    key        TEXT PRIMARY KEY,
    site       TEXT NOT NULL,
    line       TEXT NOT NULL,
    name       TEXT NOT NULL,
    collection TEXT NOT NULL,
    subject    TEXT NOT NULL,
    hops       TEXT NOT NULL, -- the redirect chain, as space-separated URLs
    landing    TEXT NOT NULL
);

CREATE TABLE takedowns (
    target TEXT PRIMARY KEY, -- a URL, a site, or the content key of a page's copies
    cause  TEXT NOT NULL     -- the target that the operator named; its rows are undone together
);

-- The frontier.

-- A run is one harvest, by any number of workers that have the same seeds.
CREATE TABLE runs (
    id      INTEGER PRIMARY KEY,
    plan    TEXT NOT NULL,
    summary TEXT NOT NULL -- JSON; empty until the run has ended
);

-- A worker holds the leases of its sites while its row exists.
CREATE TABLE workers (
    id          TEXT PRIMARY KEY,
    run         INTEGER NOT NULL,
    lease_until INTEGER NOT NULL
);

CREATE TABLE sites (
    site         TEXT PRIMARY KEY,
    run          INTEGER NOT NULL DEFAULT 0,
    wanted       BOOLEAN NOT NULL DEFAULT FALSE, -- scheduled in its run
    halted       BOOLEAN NOT NULL DEFAULT FALSE, -- stopped for the rest of its run
    worker       TEXT NOT NULL DEFAULT '',
    resume_at    INTEGER NOT NULL DEFAULT 0,     -- when the next worker may make a request
    delay_ms     INTEGER NOT NULL DEFAULT 0,
    pass         INTEGER NOT NULL DEFAULT 0,
    unfinished   BOOLEAN NOT NULL DEFAULT FALSE,
    rules        TEXT NOT NULL DEFAULT '',       -- hash of the seeds at the start of the pass
    unchanged    INTEGER NOT NULL DEFAULT 0,
    held_back    INTEGER NOT NULL DEFAULT 0,
    trouble      TEXT NOT NULL DEFAULT '',       -- problems that need attention
    notes        TEXT NOT NULL DEFAULT '',
    harvested_at INTEGER NOT NULL DEFAULT 0,
    robots       BLOB                            -- its robots.txt, where it has one
);
CREATE INDEX sites_wanted ON sites (run, worker) WHERE wanted;

-- Every discovered URL. It is due while urls.pass is less than sites.pass.
CREATE TABLE urls (
    id          INTEGER PRIMARY KEY,
    url         TEXT NOT NULL UNIQUE,
    site        TEXT NOT NULL,
    pass        INTEGER NOT NULL DEFAULT 0,
    priority    INTEGER NOT NULL,
    depth       INTEGER NOT NULL,
    hops        INTEGER NOT NULL, -- consecutive redirects that led to the URL
    mapped      BOOLEAN NOT NULL, -- a sitemap lists it
    referrer    TEXT NOT NULL,
    outcome     TEXT NOT NULL,
    detail      TEXT NOT NULL DEFAULT '',
    checked_at  INTEGER NOT NULL DEFAULT 0,
    barren      BOOLEAN NOT NULL DEFAULT FALSE, -- no new content, as in a crawler trap
    -- A removal or replacement is staged until the whole pass can be evaluated.
    pending     BOOLEAN NOT NULL DEFAULT FALSE,
    content     INTEGER NOT NULL DEFAULT 0,
    replacement BLOB
);
CREATE INDEX urls_due ON urls (site, pass, priority, id);
CREATE INDEX urls_pending ON urls (site) WHERE pending;

CREATE TABLE oai_lists (
    seed    TEXT PRIMARY KEY,
    since   INTEGER NOT NULL, -- the repository's time at the start of the last finished list
    started INTEGER NOT NULL, -- the same for a list in progress
    token   TEXT NOT NULL
);

-- Harvested sources.

CREATE TABLE sources (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    url         TEXT NOT NULL,
    record      TEXT NOT NULL, -- the key of an OAI-PMH record; empty for the URL's own source
    site        TEXT NOT NULL,
    seed        TEXT NOT NULL,
    role        INTEGER NOT NULL,
    revision    INTEGER NOT NULL, -- incremented when the digest changes
    digest      INTEGER NOT NULL,
    fetched_at  INTEGER NOT NULL,
    etag        TEXT NOT NULL,
    modified    TEXT NOT NULL,
    edition     INTEGER NOT NULL,
    body_hash   INTEGER NOT NULL,
    outline     BLOB NOT NULL,
    description BLOB NOT NULL,
    text        BLOB NOT NULL,
    UNIQUE (url, record)
);
CREATE UNIQUE INDEX sources_by_record ON sources (record) WHERE record <> '';

-- The queue of URLs to resolve, oldest first.
CREATE TABLE dirty (
    id  INTEGER PRIMARY KEY,
    url TEXT NOT NULL
);

-- Derived by the resolver. No other code writes the tables below.

-- One row for each URL that ever had a source. Only rows that are indexed are documents now;
-- one with a change number that is not indexed is a removed document.
CREATE TABLE documents (
    id         INTEGER PRIMARY KEY,
    url        TEXT NOT NULL UNIQUE,
    site       TEXT NOT NULL,
    indexed    BOOLEAN NOT NULL,
    source     INTEGER NOT NULL, -- the primary source
    same_as    TEXT NOT NULL,    -- the final target of a redirect, a duplicate or a merged record
    parent     TEXT NOT NULL,    -- the key of a collection
    member     BOOLEAN NOT NULL, -- false where the parent does not count, as for the root of a cycle
    framed_by  TEXT NOT NULL,
    change     INTEGER NOT NULL, -- 0 if it was never a document
    born       INTEGER NOT NULL, -- the change that last added it
    changed_at INTEGER NOT NULL,
    view       BLOB NOT NULL,
    facts      BLOB NOT NULL
);
CREATE INDEX documents_by_change ON documents (change);
CREATE INDEX documents_by_same_as ON documents (same_as) WHERE same_as <> '';
CREATE INDEX documents_by_parent ON documents (parent, url) WHERE parent <> '';
CREATE INDEX documents_by_frameset ON documents (framed_by) WHERE framed_by <> '';

-- Edges from each row of documents to other URLs and keys.
CREATE TABLE claims (
    target   TEXT NOT NULL,
    binds    BOOLEAN NOT NULL, -- the resolver reads these whenever it resolves the target
    kind     TEXT NOT NULL,
    claimant INTEGER NOT NULL, -- documents.id
    PRIMARY KEY (target, binds, kind, claimant)
) WITHOUT ROWID;

-- One row for each collection that has a member.
CREATE TABLE collections (
    id           TEXT PRIMARY KEY,
    key          TEXT NOT NULL, -- as in documents.parent
    url          TEXT NOT NULL,
    title        TEXT NOT NULL,
    folded_title TEXT NOT NULL,
    description  TEXT NOT NULL,
    parent       TEXT NOT NULL -- an id; empty for a root
);
CREATE INDEX collections_by_parent ON collections (parent, folded_title, id);
CREATE INDEX collections_by_title ON collections (folded_title);

CREATE TABLE site_totals (
    site       TEXT PRIMARY KEY,
    documents  INTEGER NOT NULL,
    duplicates INTEGER NOT NULL -- pages and files that duplicate another
);

-- Each process that assigns change numbers opens an epoch, so that an index can tell whether
-- its cursor still belongs to this store's history.
CREATE TABLE epochs (
    first_change INTEGER PRIMARY KEY,
    token        TEXT NOT NULL
);
