-- ../sqlite/003_site_profiles.sql documents the columns.
ALTER TABLE sources ADD COLUMN profile_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE sources ADD COLUMN sample_rank BIGINT NOT NULL DEFAULT 0;
CREATE INDEX sources_by_profile ON sources (profile_id, sample_rank) WHERE profile_id <> 0;

CREATE TABLE site_profiles (
    id              BIGINT PRIMARY KEY,
    sample_size     BIGINT NOT NULL,
    max_sample_rank BIGINT NOT NULL,
    pending_changes BIGINT NOT NULL,
    profile         BYTEA NOT NULL
);
CREATE INDEX site_profiles_stale ON site_profiles (id) WHERE pending_changes > 0;
