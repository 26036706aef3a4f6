package importer

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"path"

	"harvest/harvest/response"
	"harvest/harvest/warc"
)

// sniffBytes is how much of a file is examined to detect its format.
const sniffBytes = 512

// A yieldFunc receives a capture, or the error of a file that cannot be read to its end.
// It reports whether to continue, and so does every function that takes one.
type yieldFunc func(warc.Capture, error) bool

// A fileScanner reads the captures of WARC files and saved pages.
type fileScanner struct {
	paths      []string
	baseURL    string
	classifier *response.Classifier
	// archivePaths collects the WARC files that can be read a second time.
	archivePaths []string
}

func (s *fileScanner) scanPaths(yield yieldFunc) bool {
	for _, root := range s.paths {
		for file, err := range iterateFiles(root) {
			var shouldContinue bool
			if err != nil {
				shouldContinue = yield(warc.Capture{}, err)
			} else {
				shouldContinue = s.scanFile(file, yield)
			}
			if !shouldContinue {
				return false
			}
		}
	}
	return true
}

func (s *fileScanner) scanFile(file inputFile, yield yieldFunc) bool {
	handle, err := os.Open(file.path)
	if err != nil {
		return yield(warc.Capture{}, err)
	}
	defer handle.Close()
	info, err := handle.Stat()
	if err != nil {
		return yield(warc.Capture{}, err)
	}
	content := bufio.NewReader(handle)
	prefix, _ := content.Peek(sniffBytes) // the next read repeats any error
	switch {
	case file.isArchive(prefix):
		if info.Mode().IsRegular() { // a pipe cannot be read a second time
			s.archivePaths = append(s.archivePaths, file.path)
		}
		return s.scanArchive(file, content, yield)
	case s.baseURL == "":
		return reportMissingBaseURL(file, yield)
	}
	capture := warc.Capture{
		URL:        file.buildURL(s.baseURL, len(s.paths) == 1),
		Date:       info.ModTime(),
		StatusCode: http.StatusOK,
		Header:     http.Header{},
	}
	request := s.classifier.NewRequest(capture.URL)
	if !request.ShouldReadBody(capture.Header, prefix) {
		return true
	}
	capture.Body, err = io.ReadAll(io.LimitReader(content, request.GetBodyLimit(capture.Header)+1))
	if err != nil {
		return yield(warc.Capture{}, file.wrapError(err))
	}
	return yieldSavedPage(file, capture, yield)
}

func (s *fileScanner) scanArchive(file inputFile, content io.Reader, yield yieldFunc) bool {
	for capture, err := range warc.IterateCaptures(content, s.classifier.GetBodyLimit) {
		if err != nil {
			return yield(warc.Capture{}, file.wrapError(err))
		}
		if !yield(capture, nil) {
			return false
		}
	}
	return true
}

// reportMissingBaseURL ends the import with ErrNoBase, unless file is an unsupported file within a directory.
func reportMissingBaseURL(file inputFile, yield yieldFunc) bool {
	if file.isInDirectory() && !response.HasSupportedExtension(file.buildURL(placeholderBaseURL, false)) {
		return true
	}
	yield(warc.Capture{}, file.wrapError(ErrNoBase))
	return false
}

// yieldSavedPage yields capture. A directory index gets the URL of its directory and a redirect from its own URL,
// because a web server serves it at both, and relations may refer to either.
func yieldSavedPage(file inputFile, capture warc.Capture, yield yieldFunc) bool {
	directoryURL, fileName := path.Split(capture.URL)
	if !file.isDirectoryIndex(fileName) {
		return yield(capture, nil)
	}
	redirect := warc.Capture{
		URL:        capture.URL,
		Date:       capture.Date,
		StatusCode: http.StatusMovedPermanently,
		Header:     http.Header{"Location": {directoryURL}},
	}
	capture.URL = directoryURL
	capture.Header = http.Header{"Content-Type": {"text/html"}}
	return yield(redirect, nil) && yield(capture, nil)
}
