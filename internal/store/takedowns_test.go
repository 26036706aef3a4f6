package store_test

import (
	"testing"

	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/storetest"
	"harvest/internal/testutil"
)

func TestTakeDown_DeletesStagedChanges(t *testing.T) {
	runOnFormat1Databases(t, func(t *testing.T, database testDatabase) {
		testStore := database.openStore(t)
		record := newRecordSource("record", 1)
		storetest.PutSources(t, testStore, record)
		storetest.UpdateAndResolve(t, testStore, func(tx *store.Tx) error {
			return tx.StageChange(t.Context(), store.ChangeToStage{
				Change:      model.StagedChange{Key: record.RecordKey, Action: model.ActionReplace},
				Scope:       store.ChangeScope{Site: "example.org", SeedKey: repositorySeedKey},
				Replacement: store.EncodeSource(record),
			})
		})
		removedURL := database.getFixtureURL(t, "/going")
		fixtureSite := database.dumpRows(t, `SELECT site FROM staged_changes WHERE seed = ''`)[0]
		for _, step := range []struct {
			target       string
			expectedKeys []string
		}{
			{database.getFixtureURL(t, "/replaced"), []string{removedURL, record.RecordKey}},
			{record.Document.URL, []string{removedURL}},
			{fixtureSite, nil},
		} {
			storetest.UpdateAndResolve(t, testStore, func(tx *store.Tx) error {
				_, err := tx.TakeDown(t.Context(), step.target)
				return err
			})
			actualKeys := database.dumpRows(t, `SELECT key FROM staged_changes`)
			testutil.AssertEqual(t, "staged keys after the takedown of "+step.target, actualKeys, step.expectedKeys)
		}
	})
}
