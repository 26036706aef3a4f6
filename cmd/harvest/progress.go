package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

const eraseLineSequence = "\x1b[K"

func isTerminal(writer io.Writer) bool {
	file, ok := writer.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// showProgress keeps one line up to date in a terminal, and otherwise adds a line each minute.
func showProgress(writer io.Writer, describeProgress func() string) (stop func()) {
	format := "%s after %v\n"
	interval := time.Minute
	if isTerminal(writer) {
		format = eraseLineSequence + "%s after %v\r"
		interval = 250 * time.Millisecond
	}
	startTime := time.Now()
	done := make(chan struct{})
	var goroutine sync.WaitGroup
	goroutine.Go(func() {
		ticks := time.Tick(interval)
		for {
			select {
			case <-ticks:
				fmt.Fprintf(writer, format, describeProgress(), time.Since(startTime).Round(time.Second))
			case <-done:
				return
			}
		}
	})
	return func() {
		close(done)
		goroutine.Wait()
		if isTerminal(writer) {
			fmt.Fprint(writer, eraseLineSequence)
		}
	}
}
