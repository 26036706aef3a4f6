package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"harvest/internal/store"
)

// A takedown file lists the takedowns beside an embedded store, and beside each of its backups. A store that lacks
// one of them is an older copy, so a restore republishes nothing.

const takedownFileHeader = "# Written by 'harvest remove'. A restored store applies these takedowns when it is opened.\n"

// A Backup is a copy of the store, which a takedown does not change.
type Backup struct {
	Directory string
	// Err is set if the takedown file could not be written there.
	Err error
}

// writeTakedownFiles writes the takedowns of tx to each backup that still exists, and to the data directory.
func (a *App) writeTakedownFiles(ctx context.Context, tx *store.Tx) (backups []Backup, err error) {
	if a.isStoreShared {
		return nil, nil
	}
	targets, targetsErr := tx.ListTakedownCauses(ctx)
	directories, directoriesErr := tx.ListBackups(ctx)
	if err := errors.Join(targetsErr, directoriesErr); err != nil {
		return nil, err
	}
	for _, directory := range directories {
		if _, err := os.Stat(filepath.Join(directory, storeFileName)); !errors.Is(err, fs.ErrNotExist) {
			backups = append(backups, Backup{Directory: directory, Err: writeTakedownFile(directory, targets)})
		}
	}
	return backups, writeTakedownFile(a.dataDirectory, targets)
}

func writeTakedownFile(directory string, targets []string) error {
	path := filepath.Join(directory, takedownFileName)
	content := takedownFileHeader + strings.Join(targets, "\n") + "\n"
	if err := os.WriteFile(path+".next", []byte(content), 0o644); err != nil {
		return err
	}
	return os.Rename(path+".next", path)
}

// applyTakedownFile applies the takedowns in the data directory's file that the store lacks.
func (a *App) applyTakedownFile(ctx context.Context) error {
	content, err := os.ReadFile(a.getPath(takedownFileName))
	if a.isStoreShared || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	takedowns, takedownsErr := a.store.GetTakedowns(ctx)
	if err := errors.Join(err, takedownsErr); err != nil {
		return err
	}
	for line := range strings.Lines(string(content)) {
		target := strings.TrimSpace(line)
		if target == "" || target[0] == '#' || takedowns.HasTarget(target) {
			continue
		}
		a.logger.Warn("this store is older than a takedown, which is applied again", "target", target)
		err := errors.Join(a.resolveDocuments(ctx), a.store.Update(ctx, func(tx *store.Tx) error {
			_, err := tx.TakeDown(ctx, target)
			return err
		}), a.resolveDocuments(ctx), a.store.TruncateWAL(ctx))
		if err != nil {
			return fmt.Errorf("%s lists %s, which the store still has: %w", a.getPath(takedownFileName), target, err)
		}
	}
	return nil
}
