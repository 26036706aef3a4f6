package store

// A lock serializes transactions that must not overlap. It is held until the transaction ends.
type lock struct {
	number int
	shared bool
}

// The lock numbers. Processes of different versions share them, so a number never changes.
const (
	schemaLock = iota
	resolveLock
	takedownLock
	runLock
)
