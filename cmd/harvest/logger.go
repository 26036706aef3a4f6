package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"slices"

	"github.com/urfave/cli/v3"

	"harvest/internal/textutil"
)

// newLogger returns a logger that writes each record as one plain line to the command's standard error.
func newLogger(cmd *cli.Command) *slog.Logger {
	return slog.New(lineHandler{writer: cmd.Root().ErrWriter})
}

type lineHandler struct {
	writer     io.Writer
	attributes []slog.Attr
}

func (h lineHandler) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelInfo
}

func (h lineHandler) WithGroup(string) slog.Handler { return h }

func (h lineHandler) WithAttrs(attributes []slog.Attr) slog.Handler {
	return lineHandler{h.writer, slices.Concat(h.attributes, attributes)}
}

func (h lineHandler) Handle(_ context.Context, record slog.Record) error {
	line := record.Message
	for _, attribute := range slices.AppendSeq(slices.Clone(h.attributes), record.Attrs) {
		line += fmt.Sprintf("; %s: %s", attribute.Key, attribute.Value)
	}
	_, err := fmt.Fprintln(h.writer, textutil.SanitizeForTerminal(line))
	return err
}
