-- Both columns repeat fields of the summary. They are 0 for a source that belongs to no profile.
ALTER TABLE sources ADD COLUMN profile_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sources ADD COLUMN sample_rank INTEGER NOT NULL DEFAULT 0;
CREATE INDEX sources_by_profile ON sources (profile_id, sample_rank) WHERE profile_id <> 0;

-- Derived by the resolver from the sources with the lowest ranks.
CREATE TABLE site_profiles (
    id              BIGINT PRIMARY KEY, -- a hash, not a sequence
    sample_size     INTEGER NOT NULL,
    max_sample_rank INTEGER NOT NULL,
    pending_changes INTEGER NOT NULL,   -- changes to the sample since the profile was built
    profile         BLOB NOT NULL
);
CREATE INDEX site_profiles_stale ON site_profiles (id) WHERE pending_changes > 0;
