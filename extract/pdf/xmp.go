package pdf

import (
	"bytes"
	"compress/zlib"
	"errors"
	"io"
	"regexp"

	"github.com/klippa-app/go-pdfium/requests"
)

// PDFium has no API for the XMP of a document, but it can save a copy in a fixed layout: decrypted, with one
// revision and without object streams. The packet is located in that copy by a few linear searches.
// All parsing of the original file, including its cross-reference data, stays in the sandbox.

const (
	maxPacketBytes = 4 << 20
	// maxCopyGrowthBytes limits how much larger than the original file its copy may be.
	maxCopyGrowthBytes = 64 << 20
)

var (
	rootReferencePattern     = regexp.MustCompile(`/Root (\d+) 0 R`)
	metadataReferencePattern = regexp.MustCompile(`<<|>>|/Metadata (\d+) 0 R`)
)

// readXMPPacket returns the XMP packet of the document, as opposed to that of an image in it, or nil.
// file is the content from which d was opened.
func (d sandboxedDocument) readXMPPacket(file []byte) []byte {
	// The catalog names its metadata stream either in plain text or inside an object stream.
	if !bytes.Contains(file, []byte("/Metadata")) && !bytes.Contains(file, []byte("/ObjStm")) {
		return nil
	}
	output := limitedBuffer{content: make([]byte, 0, len(file)), maxBytes: len(file) + maxCopyGrowthBytes}
	_, err := d.instance.FPDF_SaveAsCopy(&requests.FPDF_SaveAsCopy{
		Document:   d.handle,
		Flags:      requests.SaveFlagRemoveSecurity,
		FileWriter: &output,
	})
	if err != nil {
		return findLastPacket(file)
	}
	return readStream(findObject(output.content, findMetadataObjectNumber(output.content)))
}

// findMetadataObjectNumber returns the object number in the Metadata entry of the catalog of savedCopy, or nil.
func findMetadataObjectNumber(savedCopy []byte) []byte {
	trailerOffset := max(0, bytes.LastIndex(savedCopy, []byte("\ntrailer\r\n")))
	rootMatch := rootReferencePattern.FindSubmatch(savedCopy[trailerOffset:])
	if rootMatch == nil {
		return nil
	}
	remaining := findObject(savedCopy, rootMatch[1])
	dictionaryDepth := 0
	for {
		match := metadataReferencePattern.FindSubmatchIndex(remaining)
		if match == nil {
			return nil
		}
		switch remaining[match[0]] {
		case '<':
			dictionaryDepth++
		case '>':
			dictionaryDepth--
		default:
			if dictionaryDepth == 1 { // nested dictionaries may have Metadata entries of their own
				return remaining[match[2]:match[3]]
			}
		}
		remaining = remaining[match[1]:]
	}
}

// findObject returns up to maxPacketBytes of the indirect object objectNumber in savedCopy, or nil.
func findObject(savedCopy, objectNumber []byte) []byte {
	if objectNumber == nil {
		return nil
	}
	_, object, _ := bytes.Cut(savedCopy, []byte("\n"+string(objectNumber)+" 0 obj\r\n"))
	object, _, _ = bytes.Cut(object[:min(len(object), maxPacketBytes)], []byte("\r\nendobj\r\n"))
	return object
}

// readStream returns up to maxPacketBytes of the decompressed data of streamObject. Compression is detected from
// the zlib header, because PDFium removes the Filter entry of a metadata stream but may leave its data compressed.
func readStream(streamObject []byte) []byte {
	_, data, _ := bytes.Cut(streamObject, []byte("stream\r\n"))
	data = bytes.TrimSuffix(data, []byte("\r\nendstream"))
	decompressor, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return data
	}
	packet, _ := io.ReadAll(io.LimitReader(decompressor, maxPacketBytes)) // a truncated packet is still parsed
	return packet
}

// findLastPacket returns the last uncompressed XMP packet in file, or nil. The XMP specification allows this
// packet scanning: a packet should be stored uncompressed, and PDF appends its updates.
func findLastPacket(file []byte) []byte {
	startOffset := bytes.LastIndex(file, []byte("<x:xmpmeta"))
	if startOffset < 0 {
		return nil
	}
	packet, _, _ := bytes.Cut(file[startOffset:min(len(file), startOffset+maxPacketBytes)], []byte("</x:xmpmeta>"))
	return packet
}

var errCopyTooLarge = errors.New("the saved copy of the PDF exceeds its size limit")

// A limitedBuffer is an [io.Writer] that fails once content would exceed maxBytes.
type limitedBuffer struct {
	content  []byte
	maxBytes int
}

func (b *limitedBuffer) Write(data []byte) (int, error) {
	if len(b.content)+len(data) > b.maxBytes {
		return 0, errCopyTooLarge
	}
	b.content = append(b.content, data...)
	return len(data), nil
}
