package store_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/sync/errgroup"

	"harvest/internal/model"
	"harvest/internal/resolve"
	"harvest/internal/store"
	"harvest/internal/storetest"
	"harvest/internal/testutil"
	"harvest/metadata"
)

// assertDocumentsMatchExport compares the documents of testStore with the export of the format 1 release.
func assertDocumentsMatchExport(t *testing.T, testStore *store.Store) {
	t.Helper()
	var expected, actual []*metadata.Document
	for line := range bytes.Lines(readFixture(t, "format1_export.jsonl.gz")) {
		document := &metadata.Document{}
		testutil.RequireNoError(t, json.Unmarshal(line, document))
		expected = append(expected, document)
	}
	for document, err := range resolve.NewDocumentReader(testStore).IterateAllDocuments(t.Context()) {
		testutil.RequireNoError(t, err)
		actual = append(actual, document)
	}
	testutil.AssertEqual(t, "documents", actual, expected)
}

// dumpPreservedColumns returns what the index, OAI-PMH harvesters and takedowns depend on.
func dumpPreservedColumns(t *testing.T, database testDatabase) []string {
	t.Helper()
	return database.dumpRows(t,
		`SELECT id, url, indexed, source, same_as, parent, change, changed_at FROM documents`,
		`SELECT id, url, record, revision, fetched_at, text FROM sources`,
		`SELECT id, key, url, title, folded_title, description, parent FROM collections`,
		`SELECT * FROM takedowns`, `SELECT * FROM epochs`,
		`SELECT * FROM site_totals`, `SELECT * FROM dirty`)
}

func dumpFormat1Store(t *testing.T, database testDatabase) []string {
	t.Helper()
	rows := database.dumpRows(t, `SELECT * FROM sources`, `SELECT * FROM documents`, `SELECT * FROM claims`,
		`SELECT * FROM urls`, `SELECT * FROM sites`, `SELECT * FROM seeds`)
	return append(rows, database.dumpSchema(t)...)
}

func TestMigration_PreservesDocumentsAndChangeLog(t *testing.T) {
	runOnFormat1Databases(t, func(t *testing.T, database testDatabase) {
		expected := dumpPreservedColumns(t, database)
		assertDocumentsMatchExport(t, database.openStore(t))
		database.assertFormatVersion(t, store.CurrentFormatVersion())
		testutil.AssertEqual(t, "preserved columns", dumpPreservedColumns(t, database), expected)
	})
}

func TestMigration_GivesSchemaOfNewStore(t *testing.T) {
	runOnFormat1Databases(t, func(t *testing.T, database testDatabase) {
		newDatabase := createEmptyDatabase(t, database.isPostgres())
		newDatabase.openStore(t)
		database.openStore(t)
		testutil.AssertEqual(t, "schema", newDatabase.dumpSchema(t), database.dumpSchema(t))
	})
}

// readOwnSource returns the stored source of url as a crawler would produce it from an unchanged page.
func readOwnSource(t *testing.T, testStore *store.Store, url string) *model.Source {
	t.Helper()
	summary, err := testStore.GetSourceSummary(t.Context(), url)
	testutil.RequireNoError(t, err)
	if summary.RedirectURL != "" {
		return model.NewRedirectSource(url, summary.RedirectURL)
	}
	document, err := testStore.GetSourceDescription(t.Context(), url)
	testutil.RequireNoError(t, err)
	document.Text, err = testStore.GetSourceText(t.Context(), url)
	testutil.RequireNoError(t, err)
	return &model.Source{Document: document}
}

func TestMigration_UnchangedSourcesStayUnchanged(t *testing.T) {
	runOnFormat1Databases(t, func(t *testing.T, database testDatabase) {
		testStore := database.openStore(t)
		// The summaries are not compared: they gain the fields that format 1 lacks.
		queries := []string{
			`SELECT id, revision, digest FROM sources`,
			`SELECT id, url, indexed, source, same_as, parent, member, change, changed_at, composition FROM documents`,
		}
		expected := database.dumpRows(t, queries...)
		var sources []*model.Source
		for _, url := range database.dumpRows(t, `SELECT url FROM sources WHERE record = '' AND role < 2`) {
			sources = append(sources, readOwnSource(t, testStore, url))
		}
		const recordURL = "https://repository.example/2"
		record, err := resolve.NewDocumentReader(testStore).GetDocument(t.Context(), recordURL)
		testutil.RequireNoError(t, err)
		recordKey := database.dumpRows(t, `SELECT record FROM sources WHERE url = '`+recordURL+`'`)[0]
		storetest.PutSources(t, testStore, append(sources, &model.Source{Document: record, RecordKey: recordKey})...)
		testutil.AssertEqual(t, "sources and nodes", database.dumpRows(t, queries...), expected)
	})
}

func TestMigration_TakedownStillCoversCopies(t *testing.T) {
	runOnFormat1Databases(t, func(t *testing.T, database testDatabase) {
		testStore := database.openStore(t)
		takedowns, err := testStore.GetTakedowns(t.Context())
		testutil.RequireNoError(t, err)
		testutil.AssertEqual(t, "targets", takedowns.ListTargets(), []string{database.getFixtureURL(t, "/secret")})
		var pageCopy metadata.Document
		testutil.RequireNoError(t, json.Unmarshal(readFixture(t, "format1_taken_down_page.json.gz"), &pageCopy))
		pageCopy.URL = database.getFixtureURL(t, "/secret-copy")
		if !takedowns.CoversCopy(store.EncodeSource(&model.Source{Document: &pageCopy})) {
			t.Error("the takedown does not cover a copy of the removed page")
		}
	})
}

func TestMigration_ConvertsStagedReplacement(t *testing.T) {
	runOnFormat1Databases(t, func(t *testing.T, database testDatabase) {
		testStore := database.openStore(t)
		replacedURL := database.getFixtureURL(t, "/replaced")
		removedURL := database.getFixtureURL(t, "/going")
		storetest.UpdateAndResolve(t, testStore, func(tx *store.Tx) error {
			return tx.ApplyStagedChanges(t.Context(), []string{replacedURL, removedURL})
		})
		titles, err := testStore.GetTitles(t.Context(), []string{replacedURL, removedURL})
		testutil.RequireNoError(t, err)
		testutil.AssertEqual(t, "titles", titles, map[string]string{replacedURL: "Successor"})

		source := readOwnSource(t, testStore, replacedURL)
		testutil.AssertContains(t, source.Document.Text, "roses tulips")
		storedDigest := database.dumpRows(t, `SELECT digest FROM sources WHERE url LIKE '%/replaced'`)[0]
		testutil.AssertEqual(t, "digest", storedDigest, fmt.Sprint(store.EncodeSource(source).Digest))
	})
}

func TestMigration_ConvertsEveryBatch(t *testing.T) {
	runOnFormat1Databases(t, func(t *testing.T, database testDatabase) {
		database.execute(t, `
			WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1100)
			INSERT INTO sources (url, record, site, seed, role, revision, digest, fetched_at,
				etag, modified, edition, body_hash, outline, description, text)
			SELECT url || n, record, site, seed, role, revision, digest, fetched_at,
				etag, modified, edition, body_hash, outline, description, text
			FROM sources, numbers WHERE url LIKE '%/top'`)
		database.openStore(t)
		variants := database.dumpRows(t,
			`SELECT count(*) FROM sources WHERE url LIKE '%/top%' GROUP BY digest, summary, description`)
		testutil.AssertEqual(t, "rows per distinct encoding", variants, []string{"1101"})
	})
}

func TestMigration_FailedStepLeavesFormat1(t *testing.T) {
	runOnFormat1Databases(t, func(t *testing.T, database testDatabase) {
		expected := dumpFormat1Store(t, database)
		errInterrupted := errors.New("interrupted")
		interrupt := func() error { return errInterrupted }
		for stepIndex := range store.CountFormat2Steps() + 1 {
			err := store.MigrateWithInterruption(t.Context(), database.location, stepIndex, interrupt)
			if !errors.Is(err, errInterrupted) {
				t.Fatalf("step %d: error = %v, expected %v", stepIndex, err, errInterrupted)
			}
			database.assertFormatVersion(t, 1)
			testutil.AssertEqual(t, fmt.Sprint("store after step ", stepIndex), dumpFormat1Store(t, database), expected)
		}
		assertDocumentsMatchExport(t, database.openStore(t))
	})
}

func TestMigration_NamesDamagedRow(t *testing.T) {
	runOnFormat1Databases(t, func(t *testing.T, database testDatabase) {
		database.execute(t, `UPDATE documents SET view = $1 WHERE id = 3`, []byte{0x7f, 0x01})
		_, err := database.tryOpenStore(t)
		testutil.AssertContains(t, fmt.Sprint(err), "table documents, id 3", "restore a backup")
		database.assertFormatVersion(t, 1)
	})
}

// childDatabaseVariable holds the location of the database that the child process migrates.
const childDatabaseVariable = "HARVEST_TEST_MIGRATING_DATABASE"

func TestMigration_KilledProcessLeavesFormat1(t *testing.T) {
	if location := os.Getenv(childDatabaseVariable); location != "" {
		testutil.RequireNoError(t,
			store.MigrateWithInterruption(t.Context(), location, store.CountFormat2Steps(), waitToBeKilled))
		return
	}
	testName := t.Name()
	runOnFormat1Databases(t, func(t *testing.T, database testDatabase) {
		expected := dumpFormat1Store(t, database)
		killMigrationBeforeCommit(t, testName, database)
		if !database.isPostgres() {
			walInfo, err := os.Stat(database.location + "-wal")
			if err != nil || walInfo.Size() == 0 {
				t.Fatalf("the killed process left no uncommitted pages in the write-ahead log (error: %v)", err)
			}
		}
		database.assertFormatVersion(t, 1)
		testutil.AssertEqual(t, "store after the kill", dumpFormat1Store(t, database), expected)
		assertDocumentsMatchExport(t, database.openStore(t))
	})
}

// waitToBeKilled runs in the child process. It signals the parent, and blocks for as long as the parent lives.
func waitToBeKilled() error {
	fmt.Println("uncommitted")
	_, err := io.Copy(io.Discard, os.Stdin)
	return errors.Join(err, errors.New("the parent process closed standard input"))
}

func killMigrationBeforeCommit(t *testing.T, testName string, database testDatabase) {
	t.Helper()
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+testName+"$")
	child.Env = append(os.Environ(), childDatabaseVariable+"="+database.location)
	_, err := child.StdinPipe()
	testutil.RequireNoError(t, err)
	stdout, err := child.StdoutPipe()
	testutil.RequireNoError(t, err)
	testutil.RequireNoError(t, child.Start())
	firstLine, err := bufio.NewReader(stdout).ReadString('\n')
	testutil.RequireNoError(t, err)
	testutil.AssertEqual(t, "output of the child process", firstLine, "uncommitted\n")
	testutil.RequireNoError(t, child.Process.Kill())
	if err := child.Wait(); err == nil {
		t.Fatal("the child process exited normally, expected it to be killed")
	}
}

func openConcurrently(t *testing.T, database testDatabase) {
	t.Helper()
	var group errgroup.Group
	for range 4 {
		group.Go(func() error {
			testStore, err := database.tryOpenStore(t)
			if err != nil {
				return err
			}
			return testStore.Close()
		})
	}
	testutil.RequireNoError(t, group.Wait())
	database.assertFormatVersion(t, store.CurrentFormatVersion())
}

func TestOpen_ConcurrentCallsCreateSchemaOnce(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) { openConcurrently(t, createEmptyDatabase(t, false)) })
	t.Run("postgres", func(t *testing.T) { openConcurrently(t, createEmptyDatabase(t, true)) })
}

func TestOpen_ConcurrentCallsMigrateOnce(t *testing.T) {
	runOnFormat1Databases(t, func(t *testing.T, database testDatabase) {
		openConcurrently(t, database)
		assertDocumentsMatchExport(t, database.openStore(t))
	})
}

func TestCopyToAndBackup_CopyEveryTable(t *testing.T) {
	original := createFormat1Database(t, false)
	originalStore := original.openStore(t)
	storetest.PutSources(t, originalStore, newRecordSource("record", 1))
	queries := []string{`SELECT * FROM raw_records`, `SELECT id, digest, summary, description, text FROM sources`}
	for _, table := range original.dumpRows(t, `SELECT name FROM sqlite_schema
		WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'workers'`) {
		queries = append(queries, fmt.Sprintf(`SELECT '%s', count(*) FROM %[1]s`, table))
	}
	expected := original.dumpRows(t, queries...)

	backup := testDatabase{location: filepath.Join(t.TempDir(), "backup.db")}
	testutil.RequireNoError(t, originalStore.Backup(t.Context(), backup.location))
	testutil.AssertEqual(t, "backup", backup.dumpRows(t, queries...), expected)

	postgresCopy := createEmptyDatabase(t, true)
	postgresStore := postgresCopy.openStore(t)
	testutil.RequireNoError(t, originalStore.CopyTo(t.Context(), postgresStore))
	testutil.AssertEqual(t, "copy", postgresCopy.dumpRows(t, queries...), expected)
	storetest.PutSources(t, postgresStore, newRecordSource("record with the next ID", 1))
}

func TestMigration_UnchangedPagesGainProfile(t *testing.T) {
	runOnFormat1Databases(t, func(t *testing.T, database testDatabase) {
		testStore := database.openStore(t)
		const query = `SELECT sample_size FROM site_profiles`
		testutil.AssertEqual(t, "profile count after opening", len(database.dumpRows(t, query)), 0)
		storetest.PutSources(t, testStore, readOwnSource(t, testStore, database.getFixtureURL(t, "/top")))
		testutil.AssertEqual(t, "sample sizes", database.dumpRows(t, query), []string{"1"})
	})
}
