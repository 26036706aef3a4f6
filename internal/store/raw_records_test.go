package store_test

import (
	"testing"
	"time"

	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/storetest"
	"harvest/internal/testutil"
	"harvest/metadata"
)

const repositorySeedKey = "https://example.org/oai"

func newRecordSource(recordKey string, crosswalkVersion int64) *model.Source {
	document := newPage(recordKey)
	document.Kind = metadata.KindRecord
	document.Seed = repositorySeedKey
	document.FetchedAt = time.Unix(1_700_000_000, 0).UTC()
	rawRecord := model.RawRecord{
		MetadataPrefix:   "oai_dc",
		XML:              []byte("<record>" + recordKey + "</record>"),
		CrosswalkVersion: crosswalkVersion,
	}
	return &model.Source{Document: document, RecordKey: recordKey, RawRecord: rawRecord}
}

// listOutdatedKeys returns the keys of all outdated records, which it reads two at a time.
func listOutdatedKeys(t *testing.T, testStore *store.Store, crosswalkVersion int64) []string {
	t.Helper()
	var keys []string
	var lastID int64
	for {
		records, err := testStore.ListOutdatedRecords(t.Context(), repositorySeedKey, crosswalkVersion, lastID, 2)
		testutil.RequireNoError(t, err)
		if len(records) == 0 {
			return keys
		}
		for _, record := range records {
			expected := newRecordSource(record.RecordKey, record.RawRecord.CrosswalkVersion)
			testutil.AssertEqual(t, "raw record", record.RawRecord, expected.RawRecord)
			testutil.AssertEqual(t, "fetch time", record.FetchedAt, expected.Document.FetchedAt)
			keys = append(keys, record.RecordKey)
			lastID = record.ID
		}
	}
}

func TestListOutdatedRecords_PagesThroughOtherVersionsOfSeed(t *testing.T) {
	storetest.RunOnBothDatabases(t, func(t *testing.T, testStore *store.Store) {
		otherSeedRecord := newRecordSource("other", 1)
		otherSeedRecord.Document.Seed = "https://example.net/oai"
		storetest.PutSources(t, testStore, newRecordSource("a", 3), newRecordSource("b", 1), newRecordSource("c", 2),
			otherSeedRecord, newRecordSource("d", 1), newRecordSource("e", 3))
		testutil.AssertEqual(t, "outdated keys", listOutdatedKeys(t, testStore, 2), []string{"a", "b", "d", "e"})

		storetest.PutSources(t, testStore, newRecordSource("a", 2), newRecordSource("b", 2))
		testutil.AssertEqual(t, "keys after an update", listOutdatedKeys(t, testStore, 2), []string{"d", "e"})
		lastChangeNumber, err := testStore.GetLastChangeNumber(t.Context())
		testutil.RequireNoError(t, err)
		testutil.AssertEqual(t, "last change number", lastChangeNumber, 6)
	})
}

func TestRawRecord_IsDeletedWithItsSource(t *testing.T) {
	runOnFormat1Databases(t, func(t *testing.T, database testDatabase) {
		testStore := database.openStore(t)
		storetest.PutSources(t, testStore, newRecordSource("deleted", 1), newRecordSource("removed", 1),
			newRecordSource("moved", 1), newRecordSource("without-xml", 1))
		movedRecord := newRecordSource("moved", 1)
		movedRecord.Document.URL += "/new"
		recordWithoutXML := newRecordSource("without-xml", 1)
		recordWithoutXML.RawRecord = model.RawRecord{}
		storetest.PutSources(t, testStore, movedRecord, recordWithoutXML)
		storetest.UpdateAndResolve(t, testStore, func(tx *store.Tx) error {
			if _, err := tx.TakeDown(t.Context(), siteURL+"removed"); err != nil {
				return err
			}
			return tx.DeleteRecords(t.Context(), []string{"deleted"})
		})
		testutil.AssertEqual(t, "keys", database.dumpRows(t, `SELECT record FROM raw_records`), []string{"moved"})
	})
}

func TestSourceQueries_DistinguishOwnSourcesFromRecords(t *testing.T) {
	storetest.RunOnBothDatabases(t, func(t *testing.T, testStore *store.Store) {
		record := newRecordSource("record", 1)
		storetest.PutSources(t, testStore, record, &model.Source{Document: newPage("page")})
		expectedDescription := newPage("page")
		expectedDescription.Text = ""
		description, err := testStore.GetSourceDescription(t.Context(), siteURL+"page")
		testutil.RequireNoError(t, err)
		testutil.AssertEqual(t, "description of a page", description, expectedDescription)

		description, err = testStore.GetSourceDescription(t.Context(), record.Document.URL)
		testutil.RequireNoError(t, err)
		testutil.AssertEqual(t, "description of a record's URL", description, nil)
		text, err := testStore.GetSourceText(t.Context(), record.Document.URL)
		testutil.RequireNoError(t, err)
		testutil.AssertEqual(t, "text of a record's URL", text, "")

		encoded := store.EncodeSource(record)
		states, err := testStore.GetRecordStates(t.Context(), []string{"record", "unknown", ""})
		testutil.RequireNoError(t, err)
		testutil.AssertEqual(t, "record states", states, map[string]store.RecordState{
			"record": {URL: encoded.URL, Digest: encoded.Digest, Summary: encoded.Summary},
		})
	})
}

func TestPutSources_KeepsFetchTimeOfUnchangedRecord(t *testing.T) {
	storetest.RunOnBothDatabases(t, func(t *testing.T, testStore *store.Store) {
		original := newRecordSource("a", 1)
		storetest.PutSources(t, testStore, original)
		for _, testCase := range []struct {
			text     string
			expected time.Time
		}{
			{original.Document.Text, original.Document.FetchedAt},
			{"changed", original.Document.FetchedAt.Add(time.Hour)},
		} {
			refetched := newRecordSource("a", 1)
			refetched.Document.Text = testCase.text
			refetched.Document.FetchedAt = original.Document.FetchedAt.Add(time.Hour)
			storetest.PutSources(t, testStore, refetched)
			records, err := testStore.ListOutdatedRecords(t.Context(), repositorySeedKey, 2, 0, 1)
			testutil.RequireNoError(t, err)
			testutil.AssertEqual(t, "fetch time", records[0].FetchedAt, testCase.expected)
		}
	})
}
