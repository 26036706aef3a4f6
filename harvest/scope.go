package harvest

import (
	"context"
	"slices"
	"sync"
	"time"

	"harvest/harvest/seeds"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

// maxTemporaryURLs bounds the targets of temporary redirects that are remembered for one seed.
const maxTemporaryURLs = 20

// A Scope is the seeds of a run, with their redirects as far as they are known. It is safe for concurrent use.
type Scope struct {
	allSeeds   []*seeds.Seed
	hasOneSite bool
	// storeMutex is held while redirects move to or from the store, so that older ones never replace newer ones.
	storeMutex sync.Mutex
	// isTemporarilyRedirected has the seeds whose chain had a temporary redirect in this run. storeMutex guards it.
	isTemporarilyRedirected map[*seeds.Seed]bool

	mutex         sync.RWMutex
	scopeMap      *seeds.ScopeMap
	temporaryURLs map[*seeds.Seed][]string
}

// NewScope returns the scope of allSeeds.
func NewScope(allSeeds []*seeds.Seed) *Scope {
	isOnOtherSite := func(seed *seeds.Seed) bool {
		return seed.Scope == seeds.Domain || urlutil.GetSite(seed.URL) != urlutil.GetSite(allSeeds[0].URL)
	}
	return &Scope{
		allSeeds:                allSeeds,
		hasOneSite:              !slices.ContainsFunc(allSeeds, isOnOtherSite),
		isTemporarilyRedirected: map[*seeds.Seed]bool{},
		scopeMap:                seeds.NewScopeMap(allSeeds),
		temporaryURLs:           map[*seeds.Seed][]string{},
	}
}

// FindSeed returns the seed that covers url, or nil, and whether url is that seed's own URL or in its redirect chain.
func (s *Scope) FindSeed(url string) (seed *seeds.Seed, isSeedURL bool) {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	seed = s.scopeMap.FindSeed(url)
	return seed, seed != nil && s.scopeMap.IsSeedURL(seed, url)
}

// Covers reports whether any seed covers url. That seed may still exclude it.
func (s *Scope) Covers(url string) bool {
	seed, _ := s.FindSeed(url)
	return seed != nil
}

// ListSeedsCoveringSite returns the seeds that may cover a URL on site.
func (s *Scope) ListSeedsCoveringSite(site string) []*seeds.Seed {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return slices.Clip(s.scopeMap.ListSeedsCoveringSite(site))
}

// FindLabelConflict returns two seeds that give different labels to the same URLs of site, or nil.
func (s *Scope) FindLabelConflict(site string) *seeds.LabelConflict {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return s.scopeMap.FindLabelConflict(s.scopeMap.ListSeedsCoveringSite(site))
}

// GetDelay returns the longest delay of the seeds that cover site, or defaultDelay if there is none.
func (s *Scope) GetDelay(site string, defaultDelay time.Duration) time.Duration {
	coveringSeeds := s.ListSeedsCoveringSite(site)
	if len(coveringSeeds) == 0 {
		return defaultDelay
	}
	var delay time.Duration
	for _, seed := range coveringSeeds {
		delay = max(delay, seed.Delay)
	}
	return delay
}

// GetRedirectChain returns the URL of seed, followed by the target of each of its redirects.
func (s *Scope) GetRedirectChain(seed *seeds.Seed) []string {
	return append([]string{seed.URL}, s.GetRedirects(seed).Chain...)
}

// GetLandingURL returns the last URL of the redirect chain of seed.
func (s *Scope) GetLandingURL(seed *seeds.Seed) string {
	chain := s.GetRedirectChain(seed)
	return chain[len(chain)-1]
}

// GetRedirects returns all that is known about where seed leads.
func (s *Scope) GetRedirects(seed *seeds.Seed) store.SeedRedirects {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	redirects := s.scopeMap.GetRedirects(seed)
	return store.SeedRedirects{
		Chain:         redirects.Chain,
		FinalURL:      redirects.FinalURL,
		TemporaryURLs: s.temporaryURLs[seed],
	}
}

func (s *Scope) setRedirects(seed *seeds.Seed, redirects store.SeedRedirects) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.scopeMap.SetRedirects(seed, seeds.Redirects{Chain: redirects.Chain, FinalURL: redirects.FinalURL})
	s.temporaryURLs[seed] = redirects.TemporaryURLs
}

func (s *Scope) formatSiteRules(site string) string {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return s.scopeMap.FormatSiteRules(site)
}

func (s *Scope) hasSeedBudget() bool {
	return slices.ContainsFunc(s.allSeeds, func(seed *seeds.Seed) bool { return seed.MaxPages > 0 })
}

// LoadRedirects adopts the redirects that earlier runs and other workers have stored, and returns the stored seeds.
func (s *Scope) LoadRedirects(ctx context.Context, harvestStore *store.Store) ([]store.Seed, error) {
	s.storeMutex.Lock()
	defer s.storeMutex.Unlock()
	storedSeeds, err := harvestStore.ListSeeds(ctx)
	redirectsByKey := make(map[string]store.SeedRedirects, len(storedSeeds))
	for _, stored := range storedSeeds {
		redirectsByKey[stored.Key] = stored.Redirects
	}
	for _, seed := range s.allSeeds {
		if redirects, ok := redirectsByKey[seed.GetKey()]; ok {
			s.setRedirects(seed, redirects)
		}
	}
	return storedSeeds, err
}

// A SeedResponse is the response of a URL in a seed's redirect chain.
type SeedResponse struct {
	URL string
	// TargetURL is empty where the response is a page.
	TargetURL   string
	IsTemporary bool
}

// RecordSeedResponse updates the redirect chain of seed, and reports whether the scope has changed.
func (s *Scope) RecordSeedResponse(
	ctx context.Context, harvestStore *store.Store, seed *seeds.Seed, response SeedResponse,
) (hasChanged bool, err error) {
	s.storeMutex.Lock()
	defer s.storeMutex.Unlock()
	chain := s.GetRedirectChain(seed)
	index := slices.Index(chain, response.URL)
	if index < 0 {
		return false, nil
	}
	s.isTemporarilyRedirected[seed] = response.IsTemporary || index > 0 && s.isTemporarilyRedirected[seed]
	if slices.Contains(chain[:min(index+2, len(chain))], response.TargetURL) { // the known redirect, or a loop
		return false, nil
	}
	previous := s.GetRedirects(seed)
	current := store.SeedRedirects{Chain: slices.Clone(chain[1 : index+1]), TemporaryURLs: previous.TemporaryURLs}
	if response.TargetURL != "" {
		current.Chain = append(current.Chain, response.TargetURL)
	} else if index > 0 || seed.MayBeDirectory() {
		current.FinalURL = response.URL
	}
	isTemporaryLanding := response.TargetURL == "" && s.isTemporarilyRedirected[seed]
	if isTemporaryLanding && !slices.Contains(previous.TemporaryURLs, response.URL) {
		recentURLs := previous.TemporaryURLs[max(0, len(previous.TemporaryURLs)+1-maxTemporaryURLs):]
		current.TemporaryURLs = append(slices.Clone(recentURLs), response.URL)
	}
	hasChanged = current.FinalURL != previous.FinalURL || !slices.Equal(current.Chain, previous.Chain)
	if !hasChanged && slices.Equal(current.TemporaryURLs, previous.TemporaryURLs) {
		return false, nil
	}
	return hasChanged, s.storeRedirects(ctx, harvestStore, seed, current)
}

// ForgetTemporaryURLs stops remembering urls as former targets of a temporary redirect of seed.
func (s *Scope) ForgetTemporaryURLs(
	ctx context.Context,
	harvestStore *store.Store,
	seed *seeds.Seed,
	urls []string,
) error {
	s.storeMutex.Lock()
	defer s.storeMutex.Unlock()
	redirects := s.GetRedirects(seed)
	isForgotten := func(url string) bool { return slices.Contains(urls, url) }
	redirects.TemporaryURLs = slices.DeleteFunc(slices.Clone(redirects.TemporaryURLs), isForgotten)
	return s.storeRedirects(ctx, harvestStore, seed, redirects)
}

func (s *Scope) storeRedirects(
	ctx context.Context, harvestStore *store.Store, seed *seeds.Seed, redirects store.SeedRedirects,
) error {
	s.setRedirects(seed, redirects)
	return harvestStore.Update(
		ctx,
		func(tx *store.Tx) error { return tx.SetSeedRedirects(ctx, seed.GetKey(), redirects) },
	)
}
