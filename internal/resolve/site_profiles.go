package resolve

import (
	"context"
	"maps"
	"math"
	"slices"

	"harvest/internal/enrich"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/metadata"
)

// A site profile is a function of a sample of the stored pages. Nearly every batch of a first harvest changes that
// sample, so a batch only counts its changes, and rebuilds the profile when the site has grown severalfold. The last
// rebuild happens when no URL is dirty, which makes the final state independent of the order of updates.

const (
	// rebuildChangeFactor is the number of pending changes per sampled page at which a batch rebuilds a profile.
	rebuildChangeFactor = 3
	// staleProfilesPerTransaction limits the duration of a transaction, as defaultBatchSize does.
	staleProfilesPerTransaction = 4
)

// A profileCache holds the site profiles that one transaction reads.
type profileCache struct {
	tx       *store.Tx
	profiles map[int64]*store.StoredProfile
}

func newProfileCache(tx *store.Tx) *profileCache {
	return &profileCache{tx: tx, profiles: map[int64]*store.StoredProfile{}}
}

// getProfile returns the profile with the given ID. One that is not stored is empty, and any page affects it.
func (c *profileCache) getProfile(ctx context.Context, id int64) (*store.StoredProfile, error) {
	if stored, ok := c.profiles[id]; ok {
		return stored, nil
	}
	profiles, err := c.tx.ListProfiles(ctx, []int64{id})
	if err != nil {
		return nil, err
	}
	c.profiles[id] = &store.StoredProfile{ID: id, MaxSampleRank: math.MaxInt64}
	if len(profiles) > 0 {
		c.profiles[id] = profiles[0]
	}
	return c.profiles[id], nil
}

// getSite returns the part of a profile that applies to source, which is a source of url.
func (c *profileCache) getSite(ctx context.Context, url string, source *model.NodeSource) (enrich.Site, error) {
	if source.Summary.Profile.ProfileID == 0 {
		return enrich.Site{}, nil
	}
	stored, err := c.getProfile(ctx, source.Summary.Profile.ProfileID)
	if err != nil {
		return enrich.Site{}, err
	}
	return enrich.GetSite(&stored.Profile, url), nil
}

// trimTitle returns the title of source, a source of url, without the title suffix or prefix of its site.
func (c *profileCache) trimTitle(ctx context.Context, url string, source *model.NodeSource) (string, error) {
	site, err := c.getSite(ctx, url, source)
	return site.TrimTitle(source.Summary.Title), err
}

// updateProfiles counts the batch's changes to the samples, and rebuilds the profiles that have enough of them.
func updateProfiles(ctx context.Context, batch *batch) error {
	changedProfiles := map[int64]*store.StoredProfile{}
	for _, membership := range listChangedMemberships(batch.updates) {
		stored, err := batch.profiles.getProfile(ctx, membership.ProfileID)
		if err != nil {
			return err
		}
		if membership.SampleRank <= stored.MaxSampleRank {
			stored.PendingChanges++
			changedProfiles[stored.ID] = stored
		}
	}
	var dueProfiles []*store.StoredProfile
	for _, id := range slices.Sorted(maps.Keys(changedProfiles)) {
		stored := changedProfiles[id]
		if stored.PendingChanges >= rebuildChangeFactor*stored.SampleSize {
			dueProfiles = append(dueProfiles, stored)
		} else if err := batch.tx.PutProfile(ctx, stored); err != nil {
			return err
		}
	}
	return rebuildProfiles(ctx, batch.tx, dueProfiles)
}

// listChangedMemberships returns the previous and current memberships of the changed pages that can be sampled.
func listChangedMemberships(updates []*nodeUpdate) []model.ProfileMembership {
	var memberships []model.ProfileMembership
	for _, update := range updates {
		if !update.hasNewInputs {
			continue
		}
		previous := getMembership(&update.previous)
		current := getMembership(update.node)
		if current.SampleRank != 0 {
			memberships = append(memberships, current)
		}
		if previous.SampleRank != 0 && previous != current {
			memberships = append(memberships, previous)
		}
	}
	return memberships
}

func getMembership(node *model.Node) model.ProfileMembership {
	if len(node.Inputs.Sources) == 0 {
		return model.ProfileMembership{}
	}
	return node.Inputs.Sources[0].Summary.Profile
}

// rebuildStaleProfiles rebuilds up to staleProfilesPerTransaction of the profiles that have pending changes.
func rebuildStaleProfiles(ctx context.Context, tx *store.Tx) error {
	ids, err := tx.ListStaleProfileIDs(ctx, staleProfilesPerTransaction)
	if err != nil || len(ids) == 0 {
		return err
	}
	profiles, err := tx.ListProfiles(ctx, ids)
	if err != nil {
		return err
	}
	return rebuildProfiles(ctx, tx, profiles)
}

// rebuildProfiles rebuilds and stores profiles, and marks the pages of those that change dirty.
func rebuildProfiles(ctx context.Context, tx *store.Tx, profiles []*store.StoredProfile) error {
	if len(profiles) == 0 {
		return nil
	}
	var changedIDs []int64
	for _, stored := range profiles {
		previous := stored.Profile
		if err := buildFromSample(ctx, tx, stored); err != nil {
			return err
		}
		if !stored.Profile.Equal(&previous) {
			changedIDs = append(changedIDs, stored.ID)
		}
	}
	// A sampled source that is not resolved yet may be deleted before it is, and then no batch counts that change.
	isProvisional, err := tx.HasQueuedURLs(ctx)
	if err != nil {
		return err
	}
	for _, stored := range profiles {
		stored.PendingChanges = 0
		if isProvisional {
			stored.PendingChanges = 1
		}
		if err := tx.PutProfile(ctx, stored); err != nil {
			return err
		}
	}
	for _, id := range changedIDs {
		if err := tx.MarkProfilePagesDirty(ctx, id); err != nil {
			return err
		}
	}
	return nil
}

// buildFromSample replaces the profile and the sample state of stored.
func buildFromSample(ctx context.Context, tx *store.Tx, stored *store.StoredProfile) error {
	sourceIDs, maxRank, err := tx.ListSampleSourceIDs(ctx, stored.ID, enrich.SampleSize)
	if err != nil {
		return err
	}
	var pages []*enrich.SamplePage
	err = tx.VisitSourceDocuments(ctx, sourceIDs, func(_ int64, document *metadata.Document) {
		pages = append(pages, enrich.NewSamplePage(document))
	})
	if err != nil {
		return err
	}
	stored.Profile = enrich.BuildProfile(pages)
	stored.SampleSize = len(sourceIDs)
	stored.MaxSampleRank = maxRank
	if len(sourceIDs) < enrich.SampleSize {
		stored.MaxSampleRank = math.MaxInt64
	}
	return nil
}
