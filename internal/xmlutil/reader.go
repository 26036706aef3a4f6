// Package xmlutil parses XML leniently, as servers send it: in any declared encoding, with unescaped
// ampersands, HTML entities and characters that XML forbids. It streams and builds no tree.
package xmlutil

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"strings"
)

// A Reader iterates over one document. The current element is the one that an iterator yielded last.
// After an error every iterator ends immediately, and [Reader.Err] returns the error.
type Reader struct {
	decoder    *xml.Decoder
	depth      int
	textBuffer []byte
	err        error

	// stream has a source only after [NewReader].
	stream limitedStream

	// document, input and cutErr are set only by [NewBytesReader]. cutErr is set if document was truncated at a limit.
	document []byte
	input    *bytes.Reader
	cutErr   error
	// tokenOffset is the offset in the document at which the last token starts.
	tokenOffset int
	// skippedBytes and skippedLines count the input that [Reader.SkipElement] did not pass to decoder.
	skippedBytes int
	skippedLines int
}

// NewReader returns a Reader for input, which must be UTF-8, such as the result of [DecodeCharset].
func NewReader(input io.Reader) *Reader {
	reader := &Reader{stream: limitedStream{source: input}}
	reader.decoder = newLenientDecoder(&reader.stream)
	return reader
}

func newLenientDecoder(input io.Reader) *xml.Decoder {
	decoder := xml.NewDecoder(input)
	decoder.Strict = false
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	return decoder
}

// NewBytesReader is [NewReader] for a document in memory, where [Reader.SkipElement] is several times faster.
func NewBytesReader(document []byte) *Reader {
	document, cutErr := cutAtOversizedTag(document)
	input := bytes.NewReader(document)
	return &Reader{decoder: newLenientDecoder(input), document: document, input: input, cutErr: cutErr}
}

// IterateChildren yields the children of the current element or, at the start of the document, the top-level
// elements. The loop body may read the content of a child; content that it leaves unread is skipped.
func (r *Reader) IterateChildren() iter.Seq[xml.StartElement] { return r.IterateMixedContent(nil) }

// IterateMixedContent is [Reader.IterateChildren] that also appends the text between the children to text.
func (r *Reader) IterateMixedContent(text *strings.Builder) iter.Seq[xml.StartElement] {
	return func(yield func(xml.StartElement) bool) {
		parentDepth := r.depth
		for r.depth >= parentDepth && r.err == nil {
			switch token := r.readToken().(type) {
			case xml.StartElement:
				if r.depth == parentDepth+1 && !yield(token) {
					return
				}
			case xml.CharData:
				if r.depth == parentDepth && text != nil {
					text.Write(token)
				}
			}
		}
	}
}

// ReadText returns the trimmed text of the current element and its descendants.
// It returns "" if the document is truncated or malformed inside the element.
func (r *Reader) ReadText() string {
	r.textBuffer = r.textBuffer[:0]
	elementDepth := r.depth
	for r.depth >= elementDepth {
		token := r.readToken()
		if text, ok := token.(xml.CharData); ok {
			r.textBuffer = append(r.textBuffer, text...)
		} else if r.err != nil {
			return ""
		}
	}
	return string(bytes.TrimSpace(r.textBuffer))
}

// GetTokenOffset returns the input offset at which the last token starts.
// Directly after an iterator has yielded an element, that is the offset of its start tag.
func (r *Reader) GetTokenOffset() int { return r.tokenOffset }

// GetInputOffset returns the input offset at which the last token ends.
func (r *Reader) GetInputOffset() int { return int(r.decoder.InputOffset()) + r.skippedBytes }

// Err returns the error that stopped the iteration, or nil at the regular end of the document.
func (r *Reader) Err() error {
	if errors.Is(r.err, io.EOF) {
		return nil
	}
	return r.err
}

// readToken returns the next token, or nil after an error.
func (r *Reader) readToken() xml.Token {
	if r.err != nil {
		return nil
	}
	r.tokenOffset = r.GetInputOffset()
	r.stream.tokenBytes = 0
	token, err := r.decoder.Token()
	if err != nil {
		if syntaxError, ok := errors.AsType[*xml.SyntaxError](err); ok {
			syntaxError.Line += r.skippedLines
		}
		r.err = cmp.Or(r.cutErr, err)
		return nil
	}
	switch element := token.(type) {
	case xml.StartElement:
		r.depth++
		r.err = limitElement(element, r.depth)
		if r.err != nil {
			return nil
		}
	case xml.EndElement:
		r.depth--
	}
	return token
}

// GetAttribute returns the trimmed value of the attribute localName of element, in any namespace, or "".
func GetAttribute(element xml.StartElement, localName string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == localName {
			return strings.TrimSpace(attribute.Value)
		}
	}
	return ""
}
