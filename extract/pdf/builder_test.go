package pdf_test

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"fmt"
)

// The object numbers that catalogEntries and trailerEntries of a testFile may refer to.
const (
	xmpReference   = " 6 0 R"
	extraReference = " 7 0 R"
)

// A testFile describes a PDF file of one page.
type testFile struct {
	pageContent string
	// contentEntries are the dictionary entries of the content stream.
	contentEntries string
	catalogEntries string
	trailerEntries string
	xmpObject      string
	extraObject    string
}

// listObjects returns the indirect objects, starting with object 1, the catalog.
func (f testFile) listObjects() []string {
	return []string{
		"<</Type/Catalog/Pages 2 0 R" + f.catalogEntries + ">>",
		"<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 300]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
		buildStream(f.contentEntries, f.pageContent),
		"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
		cmp.Or(f.xmpObject, "null"),
		cmp.Or(f.extraObject, "null"),
	}
}

// encode returns the file with a cross-reference table.
func (f testFile) encode() []byte {
	file := []byte("%PDF-1.4\n")
	table := "xref\n0 8\n0000000000 65535 f \n"
	for i, object := range f.listObjects() {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file = appendObject(file, i+1, object)
	}
	return fmt.Appendf(file, "%strailer\n<</Size 8/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n",
		table, f.trailerEntries, len(file))
}

// encodeWithObjectStream returns the file with a cross-reference stream and its catalog in an object stream.
func (f testFile) encodeWithObjectStream() []byte {
	const objectStreamNumber = 8
	objects := f.listObjects()
	objects = append(objects, buildCompressedStream("/Type/ObjStm/N 1/First 4", "1 0 "+objects[0]))
	file := []byte("%PDF-1.5\n")
	// Each entry has a type byte, a 2-byte offset or object stream number, and a generation or index byte.
	entries := []byte{0, 0, 0, 255, 2, 0, objectStreamNumber, 0}
	for i, object := range objects[1:] {
		entries = append(binary.BigEndian.AppendUint16(append(entries, 1), uint16(len(file))), 0)
		file = appendObject(file, i+2, object)
	}
	xrefOffset := len(file)
	xrefStream := buildStream("/Type/XRef/W[1 2 1]/Size 9/Root 1 0 R"+f.trailerEntries, string(entries))
	return fmt.Appendf(appendObject(file, 9, xrefStream), "startxref\n%d\n%%%%EOF\n", xrefOffset)
}

func appendObject(file []byte, objectNumber int, object string) []byte {
	return fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", objectNumber, object)
}

func buildStream(dictionaryEntries, data string) string {
	return fmt.Sprintf("<</Length %d%s>>\nstream\n%s\nendstream", len(data), dictionaryEntries, data)
}

func buildCompressedStream(dictionaryEntries, data string) string {
	var compressed bytes.Buffer
	compressor := zlib.NewWriter(&compressed)
	_, _ = compressor.Write([]byte(data)) // a bytes.Buffer never returns an error
	_ = compressor.Close()
	return buildStream(dictionaryEntries+"/Filter/FlateDecode", compressed.String())
}

func buildXMPPacket(title string) string {
	return `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"` +
		` xmlns:dc="http://purl.org/dc/elements/1.1/"><rdf:Description rdf:about=""><dc:title><rdf:Alt><rdf:li>` +
		title + `</rdf:li></rdf:Alt></dc:title></rdf:Description></rdf:RDF></x:xmpmeta>`
}
