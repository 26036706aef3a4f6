package seeds

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the maximum size of a seeds file, in bytes.
const MaxSize = 64 << 20

// characterNormalizer converts line endings to LF, and removes the invisible characters that copying and pasting adds.
var characterNormalizer = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u0085", "\n",
	"\ufeff", "", "\u200b", "", "\u200e", "", "\u200f", "", "\u202a", "", "\u202c", "", "\u00ad", "", "\x1a", "",
	"\u00a0", " ",
)

// decodeFile returns the content of a seeds file as UTF-8 with LF line endings.
func decodeFile(content []byte) (string, error) {
	const saveAsText = "; save it as plain text or CSV, in UTF-8"
	if len(content) > MaxSize {
		return "", errors.New("the file exceeds 64 MB; split it, and run a harvest for each part")
	}
	if isOfficeDocument(content) {
		return "", errors.New("the file is a spreadsheet or word processor document" + saveAsText)
	}
	// A byte order mark selects the encoding. The decoders substitute U+FFFD for invalid input, and return no error.
	content, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if bytes.IndexByte(content, 0) >= 0 {
		return "", errors.New("the file is binary, or is UTF-16 without a byte order mark" + saveAsText)
	}
	var text strings.Builder
	for line := range bytes.Lines(content) {
		if !utf8.Valid(line) {
			line, _ = charmap.Windows1252.NewDecoder().Bytes(line)
		}
		text.Write(line)
	}
	return characterNormalizer.Replace(text.String()), nil
}

// isOfficeDocument reports whether content has the signature of a ZIP, OLE2 or RTF file.
func isOfficeDocument(content []byte) bool {
	return bytes.HasPrefix(content, []byte("PK\x03\x04")) ||
		bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")) ||
		bytes.HasPrefix(content, []byte(`{\rtf`))
}
