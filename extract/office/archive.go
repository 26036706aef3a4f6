package office

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"

	"harvest/extract/internal/filelimit"
	"harvest/internal/model"
)

const (
	// maxDecompressedBytes limits the total size of the entries read from one archive. Images are never read.
	maxDecompressedBytes = 128 << 20
	// maxMetadataEntryBytes and maxChapterBytes limit the entries that are held in memory.
	maxMetadataEntryBytes = 8 << 20
	maxChapterBytes       = 32 << 20
	maxEntries            = 100_000
	// directoryHeaderSignature starts each entry of the central directory.
	directoryHeaderSignature = "PK\x01\x02"
)

// An archiveReader decompresses the entries of a ZIP archive, up to maxDecompressedBytes in total.
// The first error is stored in err, and every later read returns nil.
type archiveReader struct {
	entriesByName  map[string]*zip.File
	remainingBytes uint64
	maxTextBytes   int
	err            error
}

func openArchive(body []byte) (*archiveReader, error) {
	// archive/zip allocates every entry that it finds, whatever count the archive declares.
	if bytes.Count(body, []byte(directoryHeaderSignature)) > maxEntries {
		return nil, filelimit.NewError(model.ReasonTooManyArchiveEntries, maxEntries)
	}
	zipReader, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil {
		return nil, fmt.Errorf("the file is malformed or encrypted: %w", err)
	}
	archive := &archiveReader{
		entriesByName:  map[string]*zip.File{},
		remainingBytes: maxDecompressedBytes,
		maxTextBytes:   filelimit.GetMaxTextBytes(len(body)),
	}
	for _, entry := range zipReader.File {
		archive.entriesByName[entry.Name] = entry
	}
	return archive, nil
}

func (a *archiveReader) hasEntry(name string) bool { return a.entriesByName[name] != nil }

// readMetadataEntry is readEntry for an entry that describes the file.
func (a *archiveReader) readMetadataEntry(name string) []byte {
	return a.readEntry(name, maxMetadataEntryBytes)
}

// readEntry returns the decompressed content of the entry name, or nil if the archive has no such entry.
// An entry over maxBytes is an error.
func (a *archiveReader) readEntry(name string, maxBytes int) []byte {
	var content []byte
	a.streamEntry(name, maxBytes, func(reader io.Reader) (err error) {
		content, err = io.ReadAll(reader)
		return err
	})
	return content
}

// streamEntry calls read with the decompressed content of the entry name, if the archive has that entry.
func (a *archiveReader) streamEntry(name string, maxBytes int, read func(io.Reader) error) {
	entry := a.entriesByName[name]
	if entry == nil || a.err != nil {
		return
	}
	// The declared size is reliable: archive/zip fails on an entry that exceeds it.
	switch {
	case entry.UncompressedSize64 > a.remainingBytes:
		a.err = ErrTooLarge
	case entry.UncompressedSize64 > uint64(maxBytes):
		a.err = filelimit.NewError(model.ReasonArchiveTooLarge, maxBytes>>20)
	default:
		a.remainingBytes -= entry.UncompressedSize64
		a.err = decompressEntry(entry, read)
	}
}

func decompressEntry(entry *zip.File, read func(io.Reader) error) error {
	reader, err := entry.Open()
	if err == nil {
		defer reader.Close()
		err = read(reader)
	}
	if err != nil {
		return fmt.Errorf("reading the archive entry %.200s: %w", entry.Name, err)
	}
	return nil
}
