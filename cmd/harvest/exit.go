package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"harvest/internal/app"
	"harvest/internal/textutil"
)

// The exit statuses.
const (
	exitSuccess = iota
	exitFailure
	exitUsage
	exitAttention
)

// errAttention ends a command that did its work, and has already printed what needs attention.
var errAttention = errors.New("a site needs attention")

// reportError prints the error that ended a command, if any, and returns the exit status.
func reportError(stderr io.Writer, err error) int {
	switch {
	case err == nil:
		return exitSuccess
	case errors.Is(err, errAttention):
		return exitAttention
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted; what was stored is kept, and the same command resumes from there")
	}
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(stderr, "harvest:", strings.TrimSpace(textutil.SanitizeForTerminal(line)))
	}
	if _, isInputError := errors.AsType[*app.InputError](err); isInputError {
		return exitUsage
	}
	return exitFailure
}
