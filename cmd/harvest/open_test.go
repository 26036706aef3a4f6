//go:build unix

package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	. "harvest/internal/testutil"
)

func TestOpen_RejectsFailedRestore(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(1))
	fixture.harvestSites(site)
	backupDirectory := t.TempDir()
	fixture.runCommand("backup", backupDirectory)
	storePath := filepath.Join(fixture.dataDirectory, "harvest.db")

	RequireNoError(t, os.Truncate(storePath, 0))
	AssertContains(t, fixture.runExpectingStatus(exitFailure, site.URL), "is empty")

	RequireNoError(t, os.Rename(filepath.Join(backupDirectory, "harvest.db"), storePath))
	RequireNoError(t, os.WriteFile(storePath+"-wal", make([]byte, 4096), 0o644))
	AssertContains(t, fixture.runExpectingStatus(exitFailure, "status"), "harvest.db-wal belongs to")
}

func TestSearch_NeedsNoWriteAccess(t *testing.T) {
	const unprivilegedID = 65534
	fixture := newFixture(t)
	fixture.harvestSites(NewSite(t, BuildLinkedPages(2)))
	RequireNoError(t, os.RemoveAll(filepath.Join(fixture.dataDirectory, "index")))
	// The test binary is copied, because another user cannot enter the directory that has it.
	directory := filepath.Dir(fixture.dataDirectory)
	program, err := os.ReadFile(os.Args[0])
	RequireNoError(t, err)
	RequireNoError(t, os.WriteFile(filepath.Join(directory, "harvest"), program, 0o755))
	setModes := func(mode fs.FileMode) {
		RequireNoError(t, filepath.WalkDir(filepath.Dir(directory), func(path string, _ fs.DirEntry, _ error) error {
			return os.Chmod(path, mode)
		}))
	}
	setModes(0o555)
	defer setModes(0o755)
	command := fixture.newCommand("search", "page")
	command.Path = filepath.Join(directory, "harvest")
	command.Dir = directory
	if os.Geteuid() == 0 {
		command.SysProcAttr = &syscall.SysProcAttr{
			Credential: &syscall.Credential{Uid: unprivilegedID, Gid: unprivilegedID},
		}
	}
	output, err := command.CombinedOutput()
	AssertContains(t, string(output), "temporary", "/p1")
	RequireNoError(t, err)
}
