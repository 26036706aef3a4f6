package bleveindex

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"harvest/index"
)

// formatVersion must be incremented with any change to the analysis or the stored data.
// An index of another version is rebuilt.
const formatVersion = 1

// manifestFileName is the file that names the latest snapshot. It is replaced atomically.
const manifestFileName = "CURRENT"

// A manifest describes one snapshot.
type manifest struct {
	FormatVersion int    `json:"format"`
	SnapshotName  string `json:"snapshot"`
	// The next three fields are those of [index.Checkpoint].
	ChangeNumber   int64  `json:"change"`
	EpochToken     string `json:"token"`
	TakedownDigest uint64 `json:"purged,omitempty"`
	// Files is keyed by the slash-separated path within the snapshot.
	Files map[string]fileFingerprint `json:"files"`
}

func (m *manifest) getCheckpoint() index.Checkpoint {
	return index.Checkpoint{ChangeNumber: m.ChangeNumber, EpochToken: m.EpochToken, TakedownDigest: m.TakedownDigest}
}

// listSegmentPaths returns the paths of the snapshot's segment files in the index directory.
func (m *manifest) listSegmentPaths(directory string) (paths []string) {
	for name := range m.Files {
		if isSegmentFile(name) {
			paths = append(paths, filepath.Join(directory, m.SnapshotName, filepath.FromSlash(name)))
		}
	}
	return paths
}

// ReadCheckpoint returns the checkpoint of the latest snapshot in directory, without opening or locking the index.
// The error wraps [index.ErrNoSnapshot] if the snapshot is missing or corrupt.
func ReadCheckpoint(directory string) (index.Checkpoint, error) {
	latest, err := readValidManifest(directory)
	if err != nil {
		return index.Checkpoint{}, err
	}
	return latest.getCheckpoint(), nil
}

// readManifest returns the manifest in directory. Every error wraps [index.ErrNoSnapshot].
func readManifest(directory string) (*manifest, error) {
	encoded, err := os.ReadFile(filepath.Join(directory, manifestFileName))
	if err != nil {
		return nil, newNoSnapshotError(err)
	}
	var latest manifest
	if err := json.Unmarshal(encoded, &latest); err != nil {
		return nil, newNoSnapshotError(err)
	}
	if latest.FormatVersion != formatVersion {
		return nil, newNoSnapshotError(fmt.Errorf("it has format %d, and this version of harvest reads format %d",
			latest.FormatVersion, formatVersion))
	}
	return &latest, nil
}

// readValidManifest is like readManifest, and also verifies the files of the snapshot, except the segments' content.
func readValidManifest(directory string) (*manifest, error) {
	latest, err := readManifest(directory)
	if err != nil {
		return nil, err
	}
	for name, fingerprint := range latest.Files {
		path := filepath.Join(directory, latest.SnapshotName, filepath.FromSlash(name))
		if err := verifyFile(path, fingerprint); err != nil {
			return nil, newNoSnapshotError(err)
		}
	}
	return latest, nil
}

func newNoSnapshotError(cause error) error { return fmt.Errorf("%w: %w", index.ErrNoSnapshot, cause) }

// writeManifest replaces the manifest in directory. It calls no fsync: after a power failure,
// an incomplete snapshot fails verification and is rebuilt.
func writeManifest(directory string, latest *manifest) error {
	encoded, err := json.Marshal(latest)
	if err != nil {
		return err
	}
	temporaryPath := filepath.Join(directory, manifestFileName+".next")
	if err := os.WriteFile(temporaryPath, encoded, 0o644); err != nil {
		return err
	}
	return os.Rename(temporaryPath, filepath.Join(directory, manifestFileName))
}
