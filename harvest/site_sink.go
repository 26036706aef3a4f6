package harvest

import (
	"context"

	"harvest/harvest/removal"
	"harvest/internal/store"
)

// A siteSink is the [Sink] of one site.
type siteSink struct {
	site     *Site
	writer   *BatchWriter
	reviewer *changeReviewer
	// committed is closed once the site's last update is in the store. It is nil before the first.
	committed <-chan struct{}
}

func (s *siteSink) Write(ctx context.Context, update Update) (err error) {
	s.committed, err = s.writer.addUpdate(ctx, s.site.Name, update)
	return err
}

func (s *siteSink) Flush(ctx context.Context) error {
	if s.committed == nil {
		return nil
	}
	return s.writer.flushUntil(ctx, s.committed)
}

func (s *siteSink) ReviewPageChanges(ctx context.Context, isPassComplete bool) error {
	if err := s.Flush(ctx); err != nil {
		return err
	}
	return s.reviewer.reviewPages(ctx, s.site.Name, s.site.Pass, isPassComplete)
}

func (s *siteSink) ReviewRecordChanges(ctx context.Context, seedKey string, pass removal.Pass) error {
	if err := s.Flush(ctx); err != nil {
		return err
	}
	return s.reviewer.reviewRecords(ctx, store.ChangeScope{Site: s.site.Name, SeedKey: seedKey}, s.site.Pass, pass)
}
