// Package bleveindex is the embedded search back end. It implements [index.Indexer] and [index.Searcher]
// on a directory, and reads documents only through the interfaces that it is given.
//
// One [Writer] applies changes in a private work directory and publishes immutable snapshots. Any number of
// processes open the latest snapshot with a [Reader]. Only snapshots are durable: changes that a writer
// had not published when it stopped are indexed again.
//
//	CURRENT        the manifest, which names the latest snapshot (manifest.go)
//	snapshot-ID/   a Bleve index whose segments are hard links (publish.go)
//	work/          the writer's Bleve index
//
// Bleve stores the term dictionary, the postings and the segments. This package does the analysis, BM25F scoring
// (bm25.go), grouping and facet counting. They visit every match, so totals and pagination are exact.
// It defines three binary formats: posting_payload.go, docvalues.go and token_sequence.go.
// bleve_contract_test.go pins each undocumented behaviour of Bleve that it depends on.
package bleveindex
