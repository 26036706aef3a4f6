package store

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"harvest/internal/model"
	"harvest/internal/testutil"
	"harvest/metadata"
)

// fillRandomly assigns random values, often zero, to value and its exported fields.
// It uses reflection so that a field that is missing from messages.go fails a round trip.
func fillRandomly(random *rand.Rand, value reflect.Value) {
	if !value.CanSet() || value.Kind() != reflect.Struct && random.IntN(4) == 0 {
		return
	}
	switch value.Kind() {
	case reflect.String:
		// The lengths need varints of one, two and three bytes.
		length := []int{1, 20, 127, 128, 300, 17000}[random.IntN(6)]
		value.SetString(strings.Repeat(string([]byte{byte(random.IntN(256))}), length))
	case reflect.Bool:
		value.SetBool(true)
	case reflect.Int, reflect.Int64:
		value.SetInt(int64(random.Uint64()) >> random.IntN(64))
	case reflect.Uint32:
		value.SetUint(uint64(random.Uint32()))
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fillRandomly(random, value.Elem())
	case reflect.Slice, reflect.Array:
		if value.Kind() == reflect.Slice {
			length := 1 + random.IntN(3)
			value.Set(reflect.MakeSlice(value.Type(), length, length))
		}
		for i := range value.Len() {
			fillRandomly(random, value.Index(i))
		}
	case reflect.Struct:
		for i := range value.NumField() {
			fillRandomly(random, value.Field(i))
		}
	}
}

// checkRoundTrips encodes and decodes random messages. normalize resets the fields that visitFields does not store.
func checkRoundTrips[T any](t *testing.T, visitFields fieldVisitor[T], normalize func(*T)) {
	t.Helper()
	for seed := range uint64(200) {
		var expected, actual T
		fillRandomly(rand.New(rand.NewPCG(seed, 0)), reflect.ValueOf(&expected).Elem())
		normalize(&expected)
		err := decode(string(encode(&expected, visitFields)), &actual, visitFields)
		if err != nil || !reflect.DeepEqual(actual, expected) {
			t.Fatalf("%T with seed %d does not survive a round trip (error: %v)", expected, seed, err)
		}
	}
}

func TestCodec_RoundTripsRandomMessages(t *testing.T) {
	checkRoundTrips(t, visitDescriptionFields, func(document *metadata.Document) {
		document.URL = ""
		document.Seed = ""
		document.Text = ""
		document.Links = nil
		document.IsLanguageUndeclared = false
		document.Membership = metadata.Membership{}
		for i := range document.Statements {
			document.Statements[i].InheritedFrom = ""
		}
	})
	checkRoundTrips(t, visitProfileFields, func(*model.SiteProfile) {})
	checkRoundTrips(t, visitSummaryFields, func(*model.SourceSummary) {})
	checkRoundTrips(t, visitCompositionFields, func(*model.DocumentComposition) {})
	checkRoundTrips(t, visitNodeInputFields, func(node *model.Node) {
		*node = model.Node{Inputs: node.Inputs, Parent: model.Parent{Label: node.Parent.Label}}
		node.Inputs.Site = ""
	})
	checkRoundTrips(t, visitStagedSourceFields, func(source *EncodedSource) {
		source.FetchedAt = time.Unix(source.Digest%1e10, 0).UTC()
		source.description = []byte("description")
		source.text = []byte("text")
		source.rawRecord = encodedRawRecord{metadataPrefix: "mods", crosswalkVersion: 3, compressedXML: []byte("xml")}
	})
}

func TestEncode_WritesProtobufWireFormat(t *testing.T) {
	composition := model.DocumentComposition{
		Sources:      []model.SourceRevision{{SourceID: 300, Number: 1}},
		AncestorKeys: []string{"a", ""},
		IsCollection: true,
	}
	expected := "\x0a\x05\x08\xac\x02\x10\x01" + "\x12\x01a\x12\x00" + "\x18\x01" + "\xa2\x01\x00"
	testutil.AssertEqual(t, "encoding", string(encode(&composition, visitCompositionFields)), expected)
}

func TestDecode_SkipsUnknownFieldsAtEveryLevel(t *testing.T) {
	visitFutureFields := func(codec *codec) {
		visitInteger(codec, 40, new(7))
		visitStrings(codec, 41, &[]string{"one", "two"})
		visitMessage(codec, 42, &metadata.Relation{Label: "nested"}, visitRelationFields)
		codec.appendTag(43, protowire.Fixed64Type)
		codec.output = protowire.AppendFixed64(codec.output, 1)
	}
	expected := metadata.Document{
		Title:      "Title",
		Statements: []metadata.Statement{{Value: "first", DC: true}, {}, {Value: "third"}},
		Canonical:  "https://example.org/",
	}
	encoded := encode(&expected, func(encoder *codec, document *metadata.Document) {
		visitString(encoder, 4, &document.Title)
		visitMessages(encoder, 10, &document.Statements, func(encoder *codec, statement *metadata.Statement) {
			visitStatementFields(encoder, statement)
			visitFutureFields(encoder)
		})
		visitString(encoder, 13, &document.Canonical)
		visitFutureFields(encoder)
	})
	var actual metadata.Document
	testutil.RequireNoError(t, decode(string(encoded), &actual, visitDescriptionFields))
	testutil.AssertEqual(t, "document", actual, expected)

	var canonicalURL string
	err := decode(string(encoded), &canonicalURL, func(decoder *codec, url *string) { visitString(decoder, 13, url) })
	testutil.RequireNoError(t, err)
	testutil.AssertEqual(t, "field after retired fields", canonicalURL, expected.Canonical)
}

func TestDecode_RejectsDamagedValues(t *testing.T) {
	for name, encoded := range map[string]string{
		"field number 0":          "\x00\x00",
		"truncated tag":           "\x80",
		"missing value":           "\x38",
		"truncated string":        "\x22\x05abc",
		"huge length":             "\x22\xff\xff\xff\xff\xff\xff\xff\xff\x7f",
		"wrong wire type":         "\x20\x01",
		"descending numbers":      "\x22\x01a\x0a\x01b",
		"damaged list element":    "\x52\x00\x52\x02\x1a\x05\x6a\x01a",
		"truncated unknown field": "\xfa\x01\x09a",
	} {
		if err := decode(encoded, &metadata.Document{}, visitDescriptionFields); !errors.Is(err, errDamagedValue) {
			t.Errorf("%s: error = %v, expected errDamagedValue", name, err)
		}
	}
}

func TestDecode_DoesNotPanicOnCorruptedBytes(t *testing.T) {
	document := &metadata.Document{
		URL: "https://example.org/", Title: "Title", Text: "text", Frames: []string{"frame"},
		Relations: []metadata.Relation{{Kind: metadata.IsPartOf, Label: "Letters"}},
	}
	original := encodeStagedSource(EncodeSource(&model.Source{Document: document}))
	for offset := range original {
		for _, corruptByte := range []byte{0x00, 0x0b, 0x7f, 0x80, 0xff} {
			corrupted := string(original[:offset]) + string([]byte{corruptByte}) + string(original[offset+1:])
			_, err := decodeStagedSource([]byte(corrupted))
			if err != nil && !errors.Is(err, errDamagedValue) {
				t.Errorf("byte %#x at offset %d: error = %v, expected errDamagedValue", corruptByte, offset, err)
			}
		}
	}
}

func TestDecode_AllocatesOncePerList(t *testing.T) {
	document := metadata.Document{Title: "Title"}
	for range 50 {
		document.Statements = append(document.Statements, metadata.Statement{Term: "creator", Value: "Lee"})
	}
	encoded := string(encode(&document, visitDescriptionFields))
	allocationCount := testing.AllocsPerRun(10, func() {
		testutil.RequireNoError(t, decode(encoded, &document, visitDescriptionFields))
	})
	if allocationCount > 2 {
		t.Errorf("%v allocations, expected at most 2: the codec and the list", allocationCount)
	}
}
