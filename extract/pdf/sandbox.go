package pdf

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"golang.org/x/sync/semaphore"
)

const (
	// maxMemoryBytes limits the memory of an instance. Only one instance at a time has that limit.
	maxMemoryBytes = 1 << 30
	// baseMemoryBytes, plus twice the size of the file, limits the memory of the other instances.
	baseMemoryBytes = 128 << 20
	// maxInstances limits how many files are extracted concurrently.
	maxInstances = 4
)

// A Reader extracts PDF files and is safe for concurrent use. The zero value is ready to use.
// It compiles PDFium when it receives the first file.
type Reader struct {
	// CacheDir is an optional directory for the compiled PDFium module, which saves two seconds at each start.
	CacheDir string

	initOnce sync.Once
	pool     pdfium.Pool
	initErr  error
	// instanceSlots and maxMemorySlot are semaphores for any instance, and for the one that has maxMemoryBytes.
	instanceSlots *semaphore.Weighted
	maxMemorySlot *semaphore.Weighted

	// creationMutex is held while an instance is created. nextMemory is the memory for that instance.
	creationMutex sync.Mutex
	nextMemory    *linearMemory
}

// startSandbox compiles PDFium at the first call.
func (r *Reader) startSandbox() error {
	r.initOnce.Do(func() {
		r.instanceSlots = semaphore.NewWeighted(int64(min(maxInstances, runtime.GOMAXPROCS(0))))
		r.maxMemorySlot = semaphore.NewWeighted(1)
		getNextMemory := func(_, _ uint64) experimental.LinearMemory { return r.nextMemory }
		r.pool, r.initErr = newInstancePool(r.CacheDir, getNextMemory)
	})
	if r.initErr != nil {
		return fmt.Errorf("starting the PDF sandbox: %w", r.initErr)
	}
	return nil
}

// createInstance returns a new PDFium instance in memory, so that no file can affect another.
func (r *Reader) createInstance(ctx context.Context, memory *linearMemory) (pdfium.Pdfium, error) {
	r.creationMutex.Lock()
	defer r.creationMutex.Unlock()
	r.nextMemory = memory
	return r.pool.GetInstanceWithContext(ctx)
}

func newInstancePool(cacheDirectory string, allocator experimental.MemoryAllocatorFunc) (pdfium.Pool, error) {
	runtimeConfig := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithCloseOnContextDone(true)
	if cacheDirectory != "" {
		// An unusable cache directory only makes the start slower.
		if cache, err := wazero.NewCompilationCacheWithDir(cacheDirectory); err == nil {
			runtimeConfig = runtimeConfig.WithCompilationCache(cache)
		}
	}
	return webassembly.Init(webassembly.Config{
		Context:       experimental.WithMemoryAllocator(context.Background(), allocator),
		MaxTotal:      -1, // unlimited, because Reader.instanceSlots is the limit
		RuntimeConfig: runtimeConfig,
		FSConfig:      wazero.NewFSConfig(), // the default mounts the whole file system
		Stdout:        io.Discard,
		Stderr:        io.Discard,
	})
}

// Close releases the sandbox. No call of [Reader.ExtractPage] may be in progress.
func (r *Reader) Close() error {
	if r.pool == nil {
		return nil
	}
	return r.pool.Close()
}
