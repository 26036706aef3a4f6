package store

import "context"

// AddBackup records that directory has a copy of the store.
func (t *Tx) AddBackup(ctx context.Context, directory string) error {
	return t.exec(ctx, `INSERT INTO backups (directory) VALUES ($1) ON CONFLICT (directory) DO NOTHING`, directory)
}

// ListBackups returns the directories that the store has been copied to, sorted.
func (t *Tx) ListBackups(ctx context.Context) ([]string, error) {
	return queryColumn[string](ctx, t, `SELECT directory FROM backups ORDER BY directory`)
}
