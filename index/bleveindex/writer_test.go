package bleveindex_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"harvest/index"
	"harvest/index/bleveindex"
	"harvest/index/indextest"
	"harvest/internal/search"
	"harvest/internal/searchtest"
	"harvest/internal/store"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
	"harvest/metadata"
)

func listSegmentFiles(t *testing.T, directory string) []string {
	paths, err := filepath.Glob(directory + "/*/store/*.zap")
	RequireNoError(t, err)
	return paths
}

// containsText reports whether any file below directory contains upperCaseText, in either case.
func containsText(t *testing.T, directory, upperCaseText string) (isFound bool) {
	files := os.DirFS(directory)
	RequireNoError(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		isFound = isFound || bytes.Contains(bytes.ToUpper(content), []byte(upperCaseText))
		return err
	}))
	return isFound
}

func TestWriter_RebuildsCorruptIndex(t *testing.T) {
	documentStore := storetest.NewStore(t, indextest.BuildPage("a", "heron"))
	directory := t.TempDir()
	searchtest.UpdateIndex(t, directory, documentStore)
	RequireNoError(t, os.WriteFile(listSegmentFiles(t, directory)[0], []byte("corrupt"), 0o644))
	service := searchtest.OpenService(t, directory, documentStore)
	result := indextest.SearchDocuments(t, service, index.Request{Query: "heron"})
	AssertEqual(t, "hits", indextest.ListHitNames(result), []string{"a"})
}

func TestWriter_MergesSegmentsOverManyUpdates(t *testing.T) {
	documentStore := storetest.NewStore(t)
	directory := t.TempDir()
	for i := range 30 {
		storetest.PutDocuments(t, documentStore,
			indextest.BuildPage("a", fmt.Sprint("heron ", i)),
			indextest.BuildPage(fmt.Sprint("b", i%3), fmt.Sprint("egret ", i)))
		searchtest.UpdateIndex(t, directory, documentStore)
	}
	if segmentCount := len(listSegmentFiles(t, directory)); segmentCount > 4 {
		t.Errorf("4 documents are in %d segments, expected at most 4", segmentCount)
	}
}

func TestWriter_ErasesTakedownFromFiles(t *testing.T) {
	const secret, secretURL = "Q7ZX9KW2VJ", indextest.BaseURL + "secret"
	for _, segmentCount := range []int{1, 3} {
		directory := t.TempDir()
		documentStore := storetest.NewStore(t, indextest.BuildPage("secret", "<title>"+secret+"</title>Private"))
		for segment := range segmentCount {
			var pages []*metadata.Document
			for i := range 20 {
				name := fmt.Sprint(segment, "-", i)
				pages = append(pages, indextest.BuildPage(name, "badger ", name))
			}
			storetest.PutDocuments(t, documentStore, pages...)
			searchtest.UpdateIndex(t, directory, documentStore)
		}
		AssertEqual(t, "title is in the files before the takedown", containsText(t, directory, secret), true)
		if segmentCount > 1 { // the site deletes the page before the takedown
			storetest.DeletePages(t, documentStore, secretURL)
			searchtest.UpdateIndex(t, directory, documentStore)
		}
		storetest.UpdateAndResolve(t, documentStore, func(tx *store.Tx) error {
			_, err := tx.TakeDown(t.Context(), secretURL)
			return err
		})
		service := searchtest.OpenService(t, directory, documentStore)
		AssertEqual(t, "title is in the files after the takedown", containsText(t, directory, secret), false)
		result := indextest.SearchDocuments(t, service, index.Request{Query: "badger"})
		AssertEqual(t, "other hits", result.TotalHits, 20*segmentCount)
	}
}

// corruptInPlace overwrites half of a segment, and keeps its size and modification time.
func corruptInPlace(t *testing.T, directory string) {
	path := listSegmentFiles(t, directory)[0]
	info, err := os.Stat(path)
	RequireNoError(t, err)
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	RequireNoError(t, err)
	_, err = file.WriteAt(make([]byte, info.Size()/2), 0)
	RequireNoError(t, errors.Join(err, file.Close(), os.Chtimes(path, info.ModTime(), info.ModTime())))
}

func TestReader_DetectsCorruptionInPlace(t *testing.T) {
	documentStore := storetest.NewStore(t, indextest.BuildPage("a", "grey heron"))
	directory := t.TempDir()
	service := searchtest.OpenService(t, directory, documentStore)
	corruptInPlace(t, directory)

	_, err := bleveindex.OpenReader(directory, search.NewStoreSource(documentStore))
	AssertEqual(t, "opening finds no usable index", errors.Is(err, index.ErrNoSnapshot), true)
	request := index.Request{Query: `"grey heron"`}
	_, err = service.SearchDocuments(t.Context(), request)
	AssertEqual(t, "the open reader's search fails", err != nil, true)
	AssertEqual(t, "refreshing finds no usable index", errors.Is(service.Refresh(), index.ErrNoSnapshot), true)

	searchtest.UpdateIndex(t, directory, documentStore)
	RequireNoError(t, service.Refresh())
	AssertEqual(t, "hits", indextest.ListHitNames(indextest.SearchDocuments(t, service, request)), []string{"a"})
}
