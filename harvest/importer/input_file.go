package importer

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"iter"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"harvest/harvest/response"
)

// placeholderBaseURL turns a file name into a URL, for the functions that test the extension of a URL.
const placeholderBaseURL = "http://example.org/"

// An inputFile is one file to import.
type inputFile struct {
	path string
	// relativePath is the slash-separated path within a directory of Options.Paths.
	// It is empty for a file that is itself in Options.Paths.
	relativePath string
}

// iterateFiles yields root if it is a file, or else the regular files below it.
// It skips hidden files, and symbolic links, which could point outside root.
func iterateFiles(root string) iter.Seq2[inputFile, error] {
	return func(yield func(inputFile, error) bool) {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			yield(inputFile{path: root}, err)
			return
		}
		visitEntry := func(relativePath string, entry fs.DirEntry, err error) error {
			isHidden := err == nil && relativePath != "." && strings.HasPrefix(entry.Name(), ".")
			if isHidden && entry.IsDir() {
				return fs.SkipDir
			}
			shouldYield := err != nil || !isHidden && entry.Type().IsRegular()
			file := inputFile{path: filepath.Join(root, relativePath), relativePath: relativePath}
			if shouldYield && !yield(file, err) {
				return fs.SkipAll
			}
			return nil
		}
		_ = fs.WalkDir(os.DirFS(root), ".", visitEntry) // visitEntry yields every error
	}
}

func (f inputFile) isInDirectory() bool { return f.relativePath != "" }

func (f inputFile) wrapError(err error) error { return fmt.Errorf("%s: %w", f.path, err) }

// isArchive reports whether the file, which starts with prefix, is a WARC file.
// Within a directory, a gzip file may be anything, so it counts only if its name has ".warc".
func (f inputFile) isArchive(prefix []byte) bool {
	hasArchiveName := strings.Contains(strings.ToLower(filepath.Base(f.path)), ".warc") &&
		!response.HasSupportedExtension(placeholderBaseURL+filepath.Ext(f.path))
	isGzip := bytes.HasPrefix(prefix, []byte("\x1f\x8b"))
	return hasArchiveName || bytes.HasPrefix(prefix, []byte("WARC/")) || isGzip && !f.isInDirectory()
}

// buildURL returns the URL of a saved page. It is baseURL itself only for a file that is the import's only path.
func (f inputFile) buildURL(baseURL string, isOnlyPath bool) string {
	if !f.isInDirectory() && isOnlyPath && !strings.HasSuffix(baseURL, "/") {
		return baseURL
	}
	if response.HasSupportedExtension(baseURL) {
		baseURL, _ = path.Split(baseURL)
	}
	// wget keeps the query in the file name.
	urlPath, query, _ := strings.Cut(cmp.Or(f.relativePath, filepath.Base(f.path)), "?")
	return strings.TrimSuffix(baseURL, "/") + (&url.URL{Path: "/" + urlPath, RawQuery: query}).RequestURI()
}

// isDirectoryIndex reports whether a web server would also serve the file, whose URL ends in fileName,
// at the URL of its directory. index.html takes precedence over index.htm.
func (f inputFile) isDirectoryIndex(fileName string) bool {
	if fileName == "index.htm" {
		_, err := os.Stat(f.path + "l")
		return err != nil
	}
	return fileName == "index.html"
}
