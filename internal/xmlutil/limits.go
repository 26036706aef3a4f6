package xmlutil

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
)

const (
	// maxDepth limits the nesting of elements, and so the memory used for open elements.
	maxDepth = 256
	// maxAttributes limits the attributes of one element. Each takes up to 50 times its length in memory.
	maxAttributes = 1000
	// maxScannedAttributes stops a tag before it is parsed. It is higher than maxAttributes,
	// because a tagScanner also counts the words after a "<" in a CDATA section.
	maxScannedAttributes = 50_000
	// maxTokenBytes limits one tag, text node or comment of a stream.
	maxTokenBytes = 16 << 20
	// maxNamespaceBytes and maxLanguageBytes limit the values that every descendant of an element inherits.
	maxNamespaceBytes = 1000
	maxLanguageBytes  = 100
	// scanChunkBytes is the length of the chunks in which a document in memory is scanned.
	scanChunkBytes = 16 << 10
)

// ErrLimitExceeded is wrapped by the error for a document that exceeds a limit of the parser.
var ErrLimitExceeded = errors.New("the XML exceeds a limit")

var (
	errTooDeep = fmt.Errorf("%w: elements are nested too deeply, in more than %d levels",
		ErrLimitExceeded, maxDepth)
	errTooManyAttributes = fmt.Errorf("%w: an element has over %d attributes", ErrLimitExceeded, maxAttributes)
	errTokenTooLong      = fmt.Errorf("%w: a tag or a text node is over %d MB", ErrLimitExceeded, maxTokenBytes>>20)
	errNamespaceTooLong  = fmt.Errorf("%w: a namespace is over %d bytes", ErrLimitExceeded, maxNamespaceBytes)
)

// limitElement returns an error if element, at depth, exceeds a limit. It clears a lang attribute that is too long.
func limitElement(element xml.StartElement, depth int) error {
	if depth > maxDepth {
		return errTooDeep
	}
	if len(element.Attr) > maxAttributes {
		return errTooManyAttributes
	}
	for i, attribute := range element.Attr {
		name := attribute.Name
		if len(attribute.Value) > maxNamespaceBytes && (name.Space == "xmlns" || name.Local == "xmlns") {
			return errNamespaceTooLong
		}
		if len(attribute.Value) > maxLanguageBytes && name.Local == "lang" {
			element.Attr[i].Value = ""
		}
	}
	return nil
}

// A tagScanner counts the attributes of a tag that spans chunks of input, before encoding/xml allocates them.
// A tag contains no "<", so only the bytes after the last "<" of a chunk are examined.
type tagScanner struct {
	isInTag  bool
	isInName bool
	// quote is the delimiter of the current attribute value, or 0.
	quote     byte
	nameCount int
}

// scanChunk returns an error if the tag that is open at the end of chunk has too many attributes.
func (s *tagScanner) scanChunk(chunk []byte) error {
	if tagOffset := bytes.LastIndexByte(chunk, '<'); tagOffset >= 0 {
		*s = tagScanner{isInTag: true}
		chunk = chunk[tagOffset+1:]
	}
	for i := 0; i < len(chunk) && s.isInTag; i++ {
		s.scanByte(chunk[i])
	}
	if s.nameCount > maxScannedAttributes {
		return errTooManyAttributes
	}
	return nil
}

func (s *tagScanner) scanByte(character byte) {
	wasInName := s.isInName
	s.isInName = false
	switch {
	case s.quote != 0:
		if character == s.quote {
			s.quote = 0
		}
	case character == '>', s.nameCount == 0 && (character == '!' || character <= ' '):
		s.isInTag = false
	case character == '"', character == '\'':
		s.quote = character
	case character > ' ':
		s.isInName = true
		if !wasInName {
			s.nameCount++
		}
	}
}

// cutAtOversizedTag returns document, or its prefix that ends within the first tag with too many attributes.
func cutAtOversizedTag(document []byte) ([]byte, error) {
	if len(document) <= scanChunkBytes {
		return document, nil
	}
	var scanner tagScanner
	offset := 0
	for chunk := range slices.Chunk(document, scanChunkBytes) {
		if err := scanner.scanChunk(chunk); err != nil {
			return document[:offset], err
		}
		offset += len(chunk)
	}
	return document, nil
}

// A limitedStream fails once the current token is too long or has too many attributes.
type limitedStream struct {
	source  io.Reader
	scanner tagScanner
	// tokenBytes counts the bytes read since the [Reader] started its current token.
	tokenBytes int
}

func (s *limitedStream) Read(buffer []byte) (int, error) {
	if s.tokenBytes > maxTokenBytes {
		return 0, errTokenTooLong
	}
	byteCount, err := s.source.Read(buffer)
	s.tokenBytes += byteCount
	if limitErr := s.scanner.scanChunk(buffer[:byteCount]); limitErr != nil {
		return 0, limitErr
	}
	return byteCount, err
}
