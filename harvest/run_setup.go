package harvest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"harvest/harvest/seeds"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

// A runSetup opens or joins a run, and schedules its sites.
type runSetup struct {
	store   *store.Store
	options *Options
}

// joinRun registers a worker in place of previous. The first worker of a run also stores the seeds and schedules the sites.
func (r *runSetup) joinRun(ctx context.Context, previous store.Worker) (worker store.Worker, err error) {
	storedSeeds, err := r.options.Scope.LoadRedirects(ctx, r.store)
	if err != nil {
		return worker, err
	}
	knownSites, err := r.store.ListSites(ctx)
	if err != nil {
		return worker, err
	}
	err = r.store.Update(ctx, func(tx *store.Tx) (err error) {
		var isNewRun bool
		worker, isNewRun, err = tx.RegisterWorker(ctx, r.computeRunConfigHash(), previous, !r.options.IsStoreShared)
		if err != nil || !isNewRun {
			return err
		}
		if err := r.storeSeeds(ctx, tx, storedSeeds); err != nil {
			return err
		}
		if err := r.scheduleSeededSites(ctx, tx, worker.Run, knownSites); err != nil {
			return err
		}
		return tx.RenewLease(ctx, worker) // scheduling many sites can take a good part of the lease
	})
	return worker, err
}

// computeRunConfigHash returns a value that is equal for workers that can share a run.
func (r *runSetup) computeRunConfigHash() string {
	options := r.options
	lines := []string{
		fmt.Sprint(options.Limits.MaxPages, options.Limits.SampleSize, options.AllowMassRemoval, options.Agent),
	}
	for _, seed := range options.Scope.allSeeds {
		lines = append(lines, seed.String())
	}
	slices.Sort(lines)
	return hashText(strings.Join(lines, "\n"))
}

// computeSiteConfigHash returns a value that changes with any option that decides what is fetched on site.
func (r *runSetup) computeSiteConfigHash(site string) string {
	return fmt.Sprint(hashText(r.options.Scope.formatSiteRules(site)), " ", r.options.Limits.SampleSize)
}

func hashText(text string) string { return strconv.FormatUint(xxhash.Sum64String(text), 36) }

func (r *runSetup) storeSeeds(ctx context.Context, tx *store.Tx, storedSeeds []store.Seed) error {
	previousLines := make(map[string]string, len(storedSeeds))
	for _, stored := range storedSeeds {
		previousLines[stored.Key] = stored.Line
	}
	for _, seed := range r.options.Scope.allSeeds {
		err := tx.PutSeed(ctx, store.Seed{
			Key: seed.GetKey(), Site: urlutil.GetSite(seed.URL), Line: seed.String(),
			Name: seed.Name, Collection: seed.Collection, Subject: seed.Subject,
		})
		if err == nil && seed.OAI && needsFullList(seed, previousLines[seed.GetKey()]) {
			err = tx.PutListCheckpoint(ctx, seed.GetKey(), store.ListCheckpoint{})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// needsFullList reports whether seed selects other records, or another format, than it did as previousLine.
func needsFullList(seed *seeds.Seed, previousLine string) bool {
	previous, err := seeds.ParseLine(previousLine, seeds.GetDefaults())
	if err != nil {
		return false
	}
	return previous.MetadataPrefix != seed.MetadataPrefix || fmt.Sprint(previous.Exclude) != fmt.Sprint(seed.Exclude)
}

// scheduleSeededSites schedules the site of each seed, and each site of an earlier run that a seed still covers.
func (r *runSetup) scheduleSeededSites(ctx context.Context, tx *store.Tx, run int64, knownSites []store.Site) error {
	sites := map[string]bool{}
	for _, seed := range r.options.Scope.allSeeds {
		sites[urlutil.GetSite(seed.URL)] = true
	}
	for _, site := range knownSites {
		if site.Run != 0 && len(r.options.Scope.ListSeedsCoveringSite(site.Name)) > 0 {
			sites[site.Name] = true
		}
	}
	for _, site := range slices.Sorted(maps.Keys(sites)) {
		isNewPass, err := tx.ScheduleSite(ctx, run, site, r.computeSiteConfigHash(site))
		if errors.Is(err, store.ErrSiteInUse) {
			return fmt.Errorf("%w %s; wait for it to end, or give every worker the same seeds and options", err, site)
		}
		if err == nil && isNewPass {
			err = r.enqueueSeedURLs(ctx, tx, site)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// scheduleLinkedSite schedules a site that a link in scope leads to, unless another run has it.
func (r *runSetup) scheduleLinkedSite(ctx context.Context, tx *store.Tx, run int64, site string) error {
	_, err := tx.ScheduleSite(ctx, run, site, r.computeSiteConfigHash(site))
	if errors.Is(err, store.ErrSiteInUse) {
		return nil
	}
	return err
}

// enqueueSeedURLs puts the URLs of the web seeds on site at the front of its frontier.
func (r *runSetup) enqueueSeedURLs(ctx context.Context, tx *store.Tx, site string) error {
	var links []store.Link
	for _, seed := range r.options.Scope.ListSeedsCoveringSite(site) {
		if !seed.OAI && urlutil.GetSite(seed.URL) == site {
			links = append(links, store.Link{
				URL: seed.URL, Priority: store.PrioritySeed, Outcome: model.OutcomeQueued, Revisit: store.RevisitAlways,
			})
		}
	}
	return tx.AddLinks(ctx, links)
}
