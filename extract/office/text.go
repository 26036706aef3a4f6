package office

import (
	"errors"
	"io"
	"strings"

	"harvest/extract/internal/filelimit"
	"harvest/internal/model"
	"harvest/internal/xmlutil"
)

// extractText returns the visible text of the WordprocessingML or OpenDocument entries with entryNames.
func extractText(archive *archiveReader, entryNames ...string) string {
	var text strings.Builder
	for _, entryName := range entryNames {
		archive.streamEntry(entryName, maxDecompressedBytes, func(entry io.Reader) error {
			return writeEntryText(&textLimitedReader{source: entry, text: &text, maxTextBytes: archive.maxTextBytes})
		})
	}
	return text.String()
}

// writeEntryText appends the text of input to input.text. Of malformed XML it keeps the text before the error.
func writeEntryText(input *textLimitedReader) error {
	reader := xmlutil.NewReader(xmlutil.DecodeCharset(input))
	writeElementText(reader, input.text)
	if errors.Is(reader.Err(), xmlutil.ErrLimitExceeded) {
		return filelimit.WrapReason(model.NewReason(model.ReasonXMLLimit, reader.Err().Error()))
	}
	if _, err := io.Copy(io.Discard, input); err != nil { // verifies the checksum of the entry
		return err
	}
	return checkTextLength(input.text, input.maxTextBytes)
}

// A textLimitedReader fails once the text that was extracted from it exceeds maxTextBytes.
type textLimitedReader struct {
	source       io.Reader
	text         *strings.Builder
	maxTextBytes int
}

func (r *textLimitedReader) Read(buffer []byte) (int, error) {
	if err := checkTextLength(r.text, r.maxTextBytes); err != nil {
		return 0, err
	}
	return r.source.Read(buffer)
}

func checkTextLength(text *strings.Builder, maxTextBytes int) error {
	if text.Len() > maxTextBytes {
		return filelimit.NewError(model.ReasonTextTooLarge, maxTextBytes>>20)
	}
	return nil
}

// writeElementText appends the visible text of the current element of reader to text.
func writeElementText(reader *xmlutil.Reader, text *strings.Builder) {
	for element := range reader.IterateMixedContent(text) {
		switch element.Name.Local {
		case "del", "tracked-changes", "instrText", "annotation", "Fallback", "binary-data", "posOffset", "align":
			// The content of these elements is not displayed.
		case "tab", "s", "br", "line-break", "note-citation":
			text.WriteByte(' ') // one space, whatever repetition count the element has
		case "p", "h":
			text.WriteByte('\n')
			writeElementText(reader, text)
			text.WriteByte('\n')
		default:
			writeElementText(reader, text)
		}
	}
}
