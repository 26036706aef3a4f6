package oai

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"harvest/harvest"
	"harvest/harvest/removal"
	"harvest/harvest/seeds"
	"harvest/internal/model"
	"harvest/internal/oaipmh"
	"harvest/internal/store"
	"harvest/internal/textutil"
)

var (
	errEmptyList   = errors.New("the list has no record")
	errBudgetSpent = errors.New("the page budget is spent")
)

// A repositoryHarvester harvests one OAI-PMH seed.
type repositoryHarvester struct {
	site     *harvest.Site
	sink     harvest.Sink
	store    *store.Store
	seed     *seeds.Seed
	client   *listClient
	mapper   Repository
	writer   *recordWriter
	identity oaipmh.Identity
}

func newRepositoryHarvester(
	c *Connector,
	site *harvest.Site,
	sink harvest.Sink,
	seed *seeds.Seed,
) *repositoryHarvester {
	mapper := Repository{Endpoint: seed.URL, SetNames: map[string]string{}}
	return &repositoryHarvester{
		site: site, sink: sink, store: c.store, seed: seed, mapper: mapper,
		client: &listClient{client: site.Client, seed: seed, maxResponseBytes: c.maxResponseBytes},
		writer: &recordWriter{site: site, sink: sink, store: c.store, seed: seed, mapper: mapper},
	}
}

func (h *repositoryHarvester) harvestRepository(ctx context.Context) error {
	if _, err := h.site.Client.GetRobotsRules(ctx, h.seed.URL, h.sink); err != nil {
		return err
	}
	identified, err := h.client.sendRequest(ctx, oaipmh.Request{Verb: oaipmh.Identify})
	if err != nil {
		return err
	}
	h.identity = identified.Identity
	if err := h.harvestSets(ctx); err != nil {
		return err
	}
	if err := h.writer.remapOutdatedRecords(ctx); err != nil {
		return err
	}
	listErr := h.synchronizeRecords(ctx)
	if harvest.IsFatal(ctx, listErr) {
		return listErr
	}
	if count := h.writer.unreadableCount; count > 0 {
		problem := model.NewReason(model.ReasonRecordsUnreadable, strconv.Itoa(count), h.seed.URL)
		h.site.Report.AddProblem(problem.WithCause(model.GetErrorReason(h.writer.lastMappingError)))
	}
	pass := removal.Pass{
		CheckedCount: h.writer.relistedCount,
		IsComplete:   listErr == nil || errors.Is(listErr, errEmptyList),
	}
	return cmp.Or(h.sink.ReviewRecordChanges(ctx, h.seed.GetKey(), pass), listErr)
}

func (h *repositoryHarvester) harvestSets(ctx context.Context) error {
	var sets []oaipmh.Set
	err := h.client.paginateList(ctx, oaipmh.Request{Verb: oaipmh.ListSets}, func(page listPage) error {
		sets = append(sets, page.response.Sets...)
		return nil
	})
	if err != nil && !isProtocolError(err) && !errors.Is(err, errEndlessList) { // records can do without the set names
		return err
	}
	for _, set := range sets {
		h.mapper.SetNames[set.Spec] = textutil.NormalizeWhitespace(cmp.Or(set.Name, set.Spec))
	}
	var update harvest.Update
	for _, set := range sets {
		document := h.mapper.MapSet(set)
		document.Seed = h.seed.GetKey()
		update.Sources = append(
			update.Sources,
			store.EncodeSource(&model.Source{Role: model.RoleSet, Document: document}),
		)
	}
	return h.sink.Write(ctx, update)
}

// synchronizeRecords resumes an interrupted list, or else lists what has changed, or everything where that is needed.
func (h *repositoryHarvester) synchronizeRecords(ctx context.Context) error {
	checkpoint, err := h.store.GetListCheckpoint(ctx, h.seed.GetKey())
	if err != nil {
		return err
	}
	if checkpoint.Token != "" {
		list, err := h.listRecords(ctx, checkpoint)
		// A token of an earlier run may have expired, or the repository may have forgotten it. Then the list restarts.
		if err == nil || harvest.IsFatal(ctx, err) || list.recordCount > 0 && !isProtocolError(err) {
			return err
		}
	}
	needsFullList, err := h.mayMissRestoredRecords(ctx)
	if err != nil {
		return err
	}
	if needsFullList || checkpoint.Since.IsZero() {
		return h.listAllRecords(ctx)
	}
	if _, err := h.listRecords(ctx, store.ListCheckpoint{Since: checkpoint.Since}); err != nil {
		return err
	}
	if h.identity.DeletedRecord == "persistent" {
		return nil
	}
	return h.reconcileByIdentifiers(ctx)
}

// A recordList is the state of one ListRecords request with its further pages.
type recordList struct {
	checkpoint store.ListCheckpoint
	// isResumed is true for a list that began at the token of an earlier run.
	isResumed              bool
	pageCount, recordCount int
	mayBeTruncated         bool
	// listedKeys is collected only for a full list from its start.
	listedKeys hashSet
}

// listRecords lists the records from checkpoint on.
func (h *repositoryHarvester) listRecords(ctx context.Context, checkpoint store.ListCheckpoint) (*recordList, error) {
	list := &recordList{checkpoint: checkpoint, isResumed: checkpoint.Token != ""}
	request := oaipmh.Request{
		Verb: oaipmh.ListRecords, MetadataPrefix: h.seed.MetadataPrefix, Set: h.seed.Set, Token: checkpoint.Token,
	}
	if !checkpoint.Since.IsZero() {
		request.From = h.identity.FormatDatestamp(checkpoint.Since)
	} else if !list.isResumed {
		list.listedKeys = hashSet{}
	}
	return list, h.client.paginateList(ctx, request, func(page listPage) error { return h.storePage(ctx, list, page) })
}

func (h *repositoryHarvester) storePage(ctx context.Context, list *recordList, page listPage) error {
	records := page.response.Records
	list.pageCount++
	list.recordCount += len(records)
	list.mayBeTruncated = page.mayBeTruncated
	// No record at all, in a full list or after an earlier run's token, is no complete list.
	if page.isLast() && list.recordCount == 0 && (list.isResumed || list.checkpoint.Since.IsZero()) {
		return errEmptyList
	}
	if list.listedKeys != nil {
		h.addListedKeys(list.listedKeys, records)
	}
	list.advanceCheckpoint(page)
	if err := h.writer.writeRecords(ctx, records, list.checkpoint); err != nil {
		return err
	}
	if page.err == nil && !page.isLast() && h.isBudgetSpent(list.pageCount) {
		return errBudgetSpent
	}
	return nil
}

func (h *repositoryHarvester) isBudgetSpent(pageCount int) bool {
	return pageCount == cmp.Or(h.seed.MaxPages, h.site.Limits.MaxPages)
}

func (l *recordList) advanceCheckpoint(page listPage) {
	if l.checkpoint.Token == "" {
		l.checkpoint.Started = page.response.Date
	}
	switch {
	case page.err == nil && page.mayBeTruncated:
		l.checkpoint = store.ListCheckpoint{Since: l.checkpoint.Since}
	case page.isLast():
		l.checkpoint = store.ListCheckpoint{Since: l.checkpoint.Started}
	case page.err == nil:
		l.checkpoint.Token = page.response.Token
	case errors.Is(page.err, errEndlessList) || isProtocolError(page.err):
		l.checkpoint.Token = ""
	}
}
