package bleveindex

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"harvest/internal/parallel"
)

// A fileFingerprint detects the corruption of one file of a snapshot.
type fileFingerprint struct {
	Size int64 `json:"size"`
	// Checksum is the CRC-32 of the file. It is 0 for a segment, which ends with its own checksum.
	Checksum uint32 `json:"checksum,omitempty"`
}

func isSegmentFile(path string) bool { return filepath.Ext(path) == ".zap" }

// readFileFingerprints returns the fingerprints of the files below directory, by slash-separated relative path.
func readFileFingerprints(directory string) (map[string]fileFingerprint, error) {
	fingerprints := map[string]fileFingerprint{}
	err := fs.WalkDir(os.DirFS(directory), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			fingerprints[name], err = readFileFingerprint(filepath.Join(directory, filepath.FromSlash(name)))
		}
		return err
	})
	return fingerprints, err
}

func readFileFingerprint(path string) (fileFingerprint, error) {
	info, err := os.Stat(path)
	if err != nil {
		return fileFingerprint{}, err
	}
	fingerprint := fileFingerprint{Size: info.Size()}
	if isSegmentFile(path) {
		return fingerprint, nil
	}
	content, err := os.ReadFile(path)
	fingerprint.Checksum = crc32.ChecksumIEEE(content)
	return fingerprint, err
}

// verifyFile returns an error if the file at path does not match expected. It does not read a segment.
func verifyFile(path string, expected fileFingerprint) error {
	actual, err := readFileFingerprint(path)
	if err == nil && actual != expected {
		err = fmt.Errorf("%s is corrupt", path)
	}
	return err
}

// verifySegments returns an error if one of the segment files at paths has a wrong checksum. Bleve does not check it.
func verifySegments(paths []string) error {
	errs := make([]error, len(paths))
	parallel.ForEach(len(paths), func(i int) { errs[i] = verifySegment(paths[i]) })
	return cmp.Or(errs...)
}

// verifySegment checks that the file ends with the big-endian CRC-32 of all its other bytes.
func verifySegment(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	checksum := crc32.NewIEEE()
	_, copyErr := io.CopyBuffer(checksum, io.LimitReader(file, info.Size()-crc32.Size), make([]byte, 256<<10))
	var expected uint32
	if err := cmp.Or(copyErr, binary.Read(file, binary.BigEndian, &expected)); err != nil {
		return fmt.Errorf("reading %s: %w", path, err)
	}
	if checksum.Sum32() != expected {
		return fmt.Errorf("%s is corrupt", path)
	}
	return nil
}
