-- A B-tree entry holds about 2,700 bytes, and a URL may have 8,000. A hash index finds a URL of any length,
-- and a unique index of its digest keeps it distinct. postgresDialect.translateQuery names these expressions.
ALTER TABLE urls DROP CONSTRAINT urls_url_key;
CREATE UNIQUE INDEX urls_url_digest ON urls (md5(url));
CREATE INDEX urls_by_url ON urls USING hash (url);

ALTER TABLE sources DROP CONSTRAINT sources_url_record_key;
CREATE UNIQUE INDEX sources_url_digest ON sources (md5(url), record);
CREATE INDEX sources_by_url ON sources USING hash (url);

ALTER TABLE documents DROP CONSTRAINT documents_url_key;
CREATE UNIQUE INDEX documents_url_digest ON documents (md5(url));
CREATE INDEX documents_by_url ON documents USING hash (url);
DROP INDEX documents_by_same_as, documents_by_frameset, documents_by_parent;
CREATE INDEX documents_by_same_as ON documents USING hash (same_as) WHERE same_as <> '';
CREATE INDEX documents_by_frameset ON documents USING hash (framed_by) WHERE framed_by <> '';
CREATE INDEX documents_by_parent ON documents (parent, left(url, 1000)) WHERE parent <> '';

ALTER TABLE staged_changes DROP CONSTRAINT staged_changes_pkey;
CREATE UNIQUE INDEX staged_changes_key_digest ON staged_changes (md5(key));
CREATE INDEX staged_changes_by_key ON staged_changes USING hash (key);

ALTER TABLE seeds DROP CONSTRAINT seeds_pkey;
CREATE UNIQUE INDEX seeds_key_digest ON seeds (md5(key));
CREATE INDEX seeds_by_key ON seeds USING hash (key);

ALTER TABLE takedowns DROP CONSTRAINT takedowns_pkey;
CREATE UNIQUE INDEX takedowns_target_digest ON takedowns (md5(target));
