-- Each OAI-PMH record as the repository sent it. The table is separate so that reading sources does not read the XML.
CREATE TABLE raw_records (
    id                INTEGER PRIMARY KEY,
    record            TEXT NOT NULL UNIQUE, -- sources.record
    seed              TEXT NOT NULL,
    metadata_prefix   TEXT NOT NULL,
    crosswalk_version INTEGER NOT NULL,
    xml               BLOB NOT NULL         -- compressed with Snappy
);
CREATE INDEX raw_records_by_version ON raw_records (seed, crosswalk_version, id);

-- A deleted or taken down record leaves no XML, whichever statement deletes it.
CREATE TRIGGER delete_raw_record AFTER DELETE ON sources WHEN old.record <> '' BEGIN
    DELETE FROM raw_records WHERE record = old.record;
END;
