package store

import (
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"harvest/internal/model"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// An EncodedSource is a [model.Source] in its stored form.
type EncodedSource struct {
	URL, RecordKey, SeedKey string
	Role                    model.Role
	FetchedAt               time.Time
	Validators              model.Validators
	// Digest is the result of [model.ComputeDigest].
	Digest  int64
	Summary model.SourceSummary

	description, text []byte // compressed
	rawRecord         encodedRawRecord
}

// EncodeSource hashes, encodes and compresses source. That is the expensive part of storing it,
// so call EncodeSource outside the transaction.
func EncodeSource(source *model.Source) *EncodedSource {
	document := source.Document
	textHash := xxhash.Sum64String(document.Text)
	encoded := &EncodedSource{
		URL:         document.URL,
		RecordKey:   source.RecordKey,
		SeedKey:     document.Seed,
		Role:        source.Role,
		FetchedAt:   document.FetchedAt,
		Validators:  source.Validators,
		Digest:      model.ComputeDigest(source, textHash),
		description: encodeDescription(document),
		text:        compress([]byte(document.Text)),
		rawRecord:   encodeRawRecord(source.RawRecord),
	}
	if source.Role == model.RoleRedirect {
		encoded.Summary = model.SourceSummary{RedirectURL: source.RedirectURL}
	} else {
		encoded.Summary = model.NewSourceSummary(document, textHash)
	}
	return encoded
}

// GetSize estimates the memory that s occupies, in bytes.
func (s *EncodedSource) GetSize() int {
	const overheadBytes = 512
	return overheadBytes + len(s.description) + len(s.text) + len(s.rawRecord.compressedXML)
}

// getSite returns the site of s.URL or, for a record that has no HTTP URL, the site of its repository.
func (s *EncodedSource) getSite() string {
	if strings.HasPrefix(s.URL, "http://") || strings.HasPrefix(s.URL, "https://") {
		return urlutil.GetSite(s.URL)
	}
	return urlutil.GetSite(s.SeedKey)
}

func encodeDescription(document *metadata.Document) []byte {
	return compress(encode(document, visitDescriptionFields))
}

func decodeDescription(compressed []byte, document *metadata.Document) error {
	encoded, err := decompress(compressed)
	if err != nil {
		return err
	}
	return decode(encoded, document, visitDescriptionFields)
}

// encodeStagedSource returns source as one value, for a replacement that is applied later.
func encodeStagedSource(source *EncodedSource) []byte { return encode(source, visitStagedSourceFields) }

// decodeStagedSource is the inverse of [encodeStagedSource]. The result does not share the memory of encoded.
func decodeStagedSource(encoded []byte) (*EncodedSource, error) {
	source := &EncodedSource{}
	if err := decode(string(encoded), source, visitStagedSourceFields); err != nil {
		return nil, err
	}
	// The wire format does not reveal truncation between two fields, but compress never returns an empty value.
	if len(source.description) == 0 || len(source.text) == 0 {
		return nil, errDamagedValue
	}
	return source, nil
}
