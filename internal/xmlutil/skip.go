package xmlutil

import (
	"bytes"
	"io"
)

// maxScanDepth limits the nesting that scanContent follows. Deeper content is left to encoding/xml.
const maxScanDepth = 32

// SkipElement reads to the end of the current element. Call it before reading any content of that element.
// On a Reader from [NewBytesReader], simple well-formed content is scanned without being tokenized.
func (r *Reader) SkipElement() {
	if r.input != nil && r.err == nil && r.depth+maxScanDepth < maxDepth {
		r.seekEndTag()
	}
	elementDepth := r.depth
	for r.depth >= elementDepth && r.err == nil {
		r.readToken()
	}
}

// seekEndTag advances the input to the end tag of the current element, if scanContent finds it.
// encoding/xml does not buffer an [io.ByteReader], and has no byte pending after a start tag.
func (r *Reader) seekEndTag() {
	offset := r.GetInputOffset()
	if bytes.HasSuffix(r.document[:offset], []byte("/>")) { // an empty-element tag has no content
		return
	}
	contentLength := scanContent(r.document[offset:])
	_, _ = r.input.Seek(int64(contentLength), io.SeekCurrent) // the target is within the document
	r.skippedBytes += contentLength
	r.skippedLines += bytes.Count(r.document[offset:offset+contentLength], []byte("\n"))
}

// scanContent returns the offset of the first end tag in content that has no start tag there. It accepts text,
// CDATA sections, and balanced tags with ASCII names and quoted attributes. For anything else it returns 0,
// so that encoding/xml alone decides how malformed XML is repaired or rejected.
func scanContent(content []byte) int {
	openNames := make([][]byte, 0, maxScanDepth)
	remaining := content
	for len(openNames) < maxScanDepth {
		textLength := bytes.IndexByte(remaining, '<')
		if textLength < 0 || bytes.Contains(remaining[:textLength], []byte("]]>")) {
			return 0
		}
		remaining = remaining[textLength:]
		var isValid bool
		switch {
		case bytes.HasPrefix(remaining, []byte("</")) && len(openNames) == 0:
			return len(content) - len(remaining)
		case bytes.HasPrefix(remaining, []byte("</")):
			remaining, isValid = cutEndTag(remaining, openNames[len(openNames)-1])
			openNames = openNames[:len(openNames)-1]
		case bytes.HasPrefix(remaining, []byte("<![CDATA[")):
			_, remaining, isValid = bytes.Cut(remaining, []byte("]]>"))
		default:
			var openName []byte
			openName, remaining, isValid = cutStartTag(remaining)
			if openName != nil {
				openNames = append(openNames, openName)
			}
		}
		if !isValid {
			return 0
		}
	}
	return 0
}

// cutEndTag removes the end tag of expectedName from the start of input.
func cutEndTag(input, expectedName []byte) (remaining []byte, isValid bool) {
	remaining, isValid = bytes.CutPrefix(input[len("</"):], expectedName)
	if !isValid {
		return nil, false
	}
	return bytes.CutPrefix(remaining, []byte(">"))
}

// cutStartTag removes a start tag from the start of input. openName is nil for an empty-element tag.
func cutStartTag(input []byte) (openName, remaining []byte, isValid bool) {
	openName, remaining, isValid = cutName(input[len("<"):])
	for isValid {
		remaining = bytes.TrimLeft(remaining, " \t\r\n")
		if afterTag, ok := bytes.CutPrefix(remaining, []byte(">")); ok {
			return openName, afterTag, true
		}
		if afterTag, ok := bytes.CutPrefix(remaining, []byte("/>")); ok {
			return nil, afterTag, true
		}
		remaining, isValid = cutAttribute(remaining)
	}
	return nil, nil, false
}

// cutAttribute removes name="value" or name='value' from the start of input.
func cutAttribute(input []byte) (remaining []byte, isValid bool) {
	_, remaining, isValid = cutName(input)
	if !isValid || !bytes.HasPrefix(remaining, []byte(`="`)) && !bytes.HasPrefix(remaining, []byte(`='`)) {
		return nil, false
	}
	quote := remaining[1:2]
	value, remaining, isValid := bytes.Cut(remaining[2:], quote)
	return remaining, isValid && bytes.IndexByte(value, '<') < 0
}

// cutName removes an ASCII name with at most one colon from the start of input.
func cutName(input []byte) (name, remaining []byte, isValid bool) {
	length := 0
	for length < len(input) && isNameByte(input[length]) {
		length++
	}
	name = input[:length]
	isValid = length > 0 && isLetter(name[0]) && bytes.Count(name, []byte(":")) <= 1
	return name, input[length:], isValid
}

func isLetter(character byte) bool {
	return 'a' <= character && character <= 'z' || 'A' <= character && character <= 'Z'
}

func isNameByte(character byte) bool {
	return isLetter(character) || '0' <= character && character <= '9' ||
		character == ':' || character == '_' || character == '-' || character == '.'
}
