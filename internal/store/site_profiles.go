package store

import (
	"context"
	"database/sql"

	"harvest/internal/model"
	"harvest/metadata"
)

// The methods of Tx in this file are for the resolver, in a transaction that has called [Tx.DequeueDirtyURLs].

// A StoredProfile is a site profile with the state of the sample that it was built from.
type StoredProfile struct {
	ID      int64
	Profile model.SiteProfile
	// SampleSize is the number of sampled pages. A page with a rank above MaxSampleRank does not affect the sample.
	SampleSize    int
	MaxSampleRank int64
	// PendingChanges counts the changes to the sample since Profile was built. A profile is stale unless it is 0.
	PendingChanges int
}

// ListProfiles returns the stored profiles of ids.
func (t *Tx) ListProfiles(ctx context.Context, ids []int64) ([]*StoredProfile, error) {
	var profiles []*StoredProfile
	err := scanRows(ctx, t, func(rows *sql.Rows) error {
		stored := &StoredProfile{}
		var encoded string
		err := rows.Scan(&stored.ID, &stored.SampleSize, &stored.MaxSampleRank, &stored.PendingChanges, &encoded)
		if err != nil {
			return err
		}
		profiles = append(profiles, stored)
		return decode(encoded, &stored.Profile, visitProfileFields)
	}, `SELECT id, sample_size, max_sample_rank, pending_changes, profile FROM site_profiles WHERE id = ANY($1)`, ids)
	return profiles, err
}

// ListStaleProfileIDs returns the IDs of up to limit profiles that have pending changes.
func (t *Tx) ListStaleProfileIDs(ctx context.Context, limit int) ([]int64, error) {
	return queryColumn[int64](ctx, t,
		`SELECT id FROM site_profiles WHERE pending_changes > 0 ORDER BY id LIMIT $1`, limit)
}

// PutProfile inserts or replaces stored. It deletes a current profile that has no sample.
func (t *Tx) PutProfile(ctx context.Context, stored *StoredProfile) error {
	if stored.SampleSize == 0 && stored.PendingChanges == 0 {
		return t.exec(ctx, `DELETE FROM site_profiles WHERE id = $1`, stored.ID)
	}
	return t.exec(ctx, `
		INSERT INTO site_profiles (id, sample_size, max_sample_rank, pending_changes, profile)
		VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (id) DO UPDATE SET sample_size = excluded.sample_size, max_sample_rank = excluded.max_sample_rank,
			pending_changes = excluded.pending_changes, profile = excluded.profile`,
		stored.ID, stored.SampleSize, stored.MaxSampleRank, stored.PendingChanges,
		encode(&stored.Profile, visitProfileFields))
}

// ListSampleSourceIDs returns a source for each of the limit lowest sample ranks of the profile profileID,
// and the highest of those ranks. Among the sources with one rank it chooses the one with the smallest URL.
func (t *Tx) ListSampleSourceIDs(ctx context.Context, profileID int64, limit int) ([]int64, int64, error) {
	var sourceIDs []int64
	var maxRank int64
	err := scanRows(ctx, t, func(rows *sql.Rows) error {
		var sourceID int64
		err := rows.Scan(&maxRank, &sourceID)
		sourceIDs = append(sourceIDs, sourceID)
		return err
	}, `SELECT r.sample_rank, (SELECT s.id FROM sources s
				WHERE s.profile_id <> 0 AND s.profile_id = $1 AND s.sample_rank = r.sample_rank ORDER BY s.url LIMIT 1)
		FROM (SELECT DISTINCT sample_rank FROM sources WHERE profile_id <> 0 AND profile_id = $1 AND sample_rank > 0
			ORDER BY sample_rank LIMIT $2) r
		ORDER BY r.sample_rank`, profileID, limit)
	return sourceIDs, maxRank, err
}

// VisitSourceDocuments calls visit with the document of each of sourceIDs that is stored, in no particular order.
// It holds one text in memory at a time. visit must not use t.
func (t *Tx) VisitSourceDocuments(ctx context.Context, sourceIDs []int64, visit func(int64, *metadata.Document)) error {
	if len(sourceIDs) == 0 {
		return nil
	}
	return scanRows(ctx, t, func(rows *sql.Rows) error {
		var sourceID int64
		var description, text sql.RawBytes
		document := &metadata.Document{}
		err := rows.Scan(&sourceID, &document.URL, &document.Seed, &description, &text)
		if err != nil {
			return err
		}
		if err := decodeDescription(description, document); err != nil {
			return err
		}
		document.Text, err = decompress(text)
		if err != nil {
			return err
		}
		visit(sourceID, document)
		return nil
	}, `SELECT id, url, seed, description, text FROM sources WHERE id = ANY($1)`, sourceIDs)
}

// MarkProfilePagesDirty marks the pages of the profile profileID dirty, except those that were never resolved.
func (t *Tx) MarkProfilePagesDirty(ctx context.Context, profileID int64) error {
	return t.exec(ctx, `
		INSERT INTO dirty (url) SELECT s.url FROM sources s JOIN documents d ON d.url = s.url
		WHERE s.profile_id <> 0 AND s.profile_id = $1 ORDER BY s.id`, profileID)
}

// visitProfileFields defines site_profiles.profile.
func visitProfileFields(codec *codec, profile *model.SiteProfile) {
	visitMessages(codec, 1, &profile.Directories, visitDirectoryProfileFields)
}

func visitDirectoryProfileFields(codec *codec, directory *model.DirectoryProfile) {
	visitString(codec, 1, &directory.Path)
	visitString(codec, 2, &directory.Language)
	visitString(codec, 3, &directory.TitlePrefix)
	visitStrings(codec, 4, &directory.TitleSuffixes)
	visitMessages(codec, 5, &directory.BlockHashes, visitBlockHashFields)
	visitBool(codec, 6, &directory.HasSharedBody)
}

func visitBlockHashFields(codec *codec, hash *int64) { visitInteger(codec, 1, hash) }

func visitEnrichmentFields(codec *codec, enrichment *model.Enrichment) {
	visitMessages(codec, 1, &enrichment.TemplateLines, visitLineRangeFields)
	visitInteger(codec, 2, &enrichment.LineCount)
	visitString(codec, 3, &enrichment.Language)
	visitInteger(codec, 4, &enrichment.Digest)
}

func visitLineRangeFields(codec *codec, lines *model.LineRange) {
	visitInteger(codec, 1, &lines.Start)
	visitInteger(codec, 2, &lines.End)
}
