package bleveindex

import (
	"math/bits"

	"github.com/blevesearch/bleve/v2/document"
	bleveapi "github.com/blevesearch/bleve_index_api"

	"harvest/index/analysis"
)

// The Bleve fields of a document. The strings are part of the index format.
const (
	// termsField has one posting per distinct term, whose frequency is a postingPayload.
	termsField = "words"
	// statisticsField has two terms, for the body length and the stemmer. Their document frequencies
	// give the corpus statistics.
	statisticsField = "census"
	// docValuesField stores the encoded docValues.
	docValuesField = "card"
	// tokenSequenceField stores the tokenHashSequence.
	tokenSequenceField = "sequence"
	// urlAndTitleField stores the URL, a newline and the title, for use while the store is unavailable.
	urlAndTitleField = "label"
)

func buildLengthTerm(code lengthCode) string           { return "l" + string(rune(code)) }
func buildStemmerTerm(stemmer analysis.Stemmer) string { return "s" + string(rune(stemmer)) }

// newBleveDocument wraps analyzed for Bleve, whose own analysis is bypassed.
func newBleveDocument(analyzed *analyzedDocument, buffers *frequencyBuffers) *document.Document {
	fields := &[...]analyzedField{
		{termsField, analyzed, buffers},
		{statisticsField, analyzed, buffers},
		{docValuesField, analyzed, buffers},
		{tokenSequenceField, analyzed, buffers},
		{urlAndTitleField, analyzed, buffers},
	}
	bleveDocument := document.NewDocument(analyzed.bleveID)
	bleveDocument.Fields = make([]document.Field, len(fields), len(fields)+1) // Bleve appends the ID field
	for i := range fields {
		bleveDocument.Fields[i] = &fields[i]
	}
	return bleveDocument
}

// frequencyBuffers are the maps that all documents of one Bleve batch share. That is safe because Bleve builds
// a segment on one goroutine, and has finished with a document's maps before it requests those of the next.
type frequencyBuffers struct {
	// termMaps has one map per power of two of the term count, because iterating over a map costs its capacity.
	termMaps        [32]bleveapi.TokenFrequencies
	termFrequencies []bleveapi.TokenFreq
	statisticsMap   bleveapi.TokenFrequencies
	zeroFrequency   bleveapi.TokenFreq
}

func (b *frequencyBuffers) fillTermMap(analyzed *analyzedDocument) bleveapi.TokenFrequencies {
	termCount := len(analyzed.termEnds)
	frequencies := resetFrequencyMap(&b.termMaps[bits.Len(uint(termCount))])
	if len(b.termFrequencies) < termCount {
		b.termFrequencies = make([]bleveapi.TokenFreq, 2*termCount)
	}
	start := uint32(0)
	for i, end := range analyzed.termEnds {
		b.termFrequencies[i].SetFrequency(int(analyzed.payloads[i]))
		frequencies[analyzed.termText[start:end]] = &b.termFrequencies[i]
		start = end
	}
	return frequencies
}

func (b *frequencyBuffers) fillStatisticsMap(analyzed *analyzedDocument) bleveapi.TokenFrequencies {
	frequencies := resetFrequencyMap(&b.statisticsMap)
	for _, term := range analyzed.statisticsTerms {
		frequencies[term] = &b.zeroFrequency
	}
	return frequencies
}

func resetFrequencyMap(frequencies *bleveapi.TokenFrequencies) bleveapi.TokenFrequencies {
	if *frequencies == nil {
		*frequencies = bleveapi.TokenFrequencies{}
	}
	clear(*frequencies)
	return *frequencies
}

// An analyzedField implements [document.Field] for one field of an analyzedDocument.
type analyzedField struct {
	name     string
	document *analyzedDocument
	buffers  *frequencyBuffers
}

func (f *analyzedField) AnalyzedTokenFrequencies() bleveapi.TokenFrequencies {
	switch f.name {
	case termsField:
		return f.buffers.fillTermMap(f.document)
	case statisticsField:
		return f.buffers.fillStatisticsMap(f.document)
	}
	return nil
}

func (f *analyzedField) Value() []byte {
	switch f.name {
	case docValuesField:
		return f.document.docValues
	case tokenSequenceField:
		return f.document.tokenSequence
	case urlAndTitleField:
		return f.document.urlAndTitle
	}
	return nil
}

func (f *analyzedField) Options() bleveapi.FieldIndexingOptions {
	if f.name == termsField || f.name == statisticsField {
		return bleveapi.IndexField
	}
	return bleveapi.StoreField
}

func (f *analyzedField) Name() string              { return f.name }
func (f *analyzedField) Analyze()                  {}
func (f *analyzedField) AnalyzedLength() int       { return 1 }
func (f *analyzedField) ArrayPositions() []uint64  { return nil }
func (f *analyzedField) EncodedFieldType() byte    { return 't' }
func (f *analyzedField) NumPlainTextBytes() uint64 { return 0 }
func (f *analyzedField) Size() int                 { return 0 }
