package model

import (
	"reflect"
	"slices"
	"testing"

	"harvest/metadata"
)

func computeDocumentDigest(document *metadata.Document) int64 {
	return ComputeDigest(&Source{Document: document}, 1)
}

// setNonZero gives field a value other than its zero value.
func setNonZero(t *testing.T, field reflect.Value) {
	t.Helper()
	switch field.Kind() {
	case reflect.String:
		field.SetString("value")
	case reflect.Bool:
		field.SetBool(true)
	case reflect.Slice:
		field.Set(reflect.MakeSlice(field.Type(), 1, 1))
	case reflect.Pointer:
		field.Set(reflect.New(field.Type().Elem()))
	case reflect.Struct:
		setNonZero(t, field.Field(0))
	default:
		t.Fatalf("setNonZero does not support %s", field.Type())
	}
}

// forEachField calls check once per field of *target that is not in excludedNames, with only that field set.
func forEachField[T any](t *testing.T, target *T, excludedNames []string, check func(name string)) {
	t.Helper()
	for fieldType, field := range reflect.ValueOf(target).Elem().Fields() {
		if !slices.Contains(excludedNames, fieldType.Name) {
			setNonZero(t, field)
			check(fieldType.Name)
			field.SetZero()
		}
	}
}

func TestComputeDigest_CoversEveryContentField(t *testing.T) {
	document := &metadata.Document{}
	namesByDigest := map[int64]string{computeDocumentDigest(document): "no field"}
	checkDigestIsUnique := func(name string) {
		digest := computeDocumentDigest(document)
		if otherName, ok := namesByDigest[digest]; ok {
			t.Errorf("setting %s gives the same digest as setting %s", name, otherName)
		}
		namesByDigest[digest] = name
	}
	excludedNames := []string{"URL", "FetchedAt", "Text", "Links", "Warnings", "Membership", "IsLanguageUndeclared"}
	forEachField(t, document, excludedNames, checkDigestIsUnique)
	*document = metadata.Document{Statements: make([]metadata.Statement, 1)}
	forEachField(t, &document.Statements[0], []string{"InheritedFrom"}, checkDigestIsUnique)
	*document = metadata.Document{Relations: make([]metadata.Relation, 1)}
	forEachField(t, &document.Relations[0], nil, checkDigestIsUnique)
}

func TestComputeDigest_IgnoresWarningsValidatorsAndRawXML(t *testing.T) {
	source := &Source{
		Document:   &metadata.Document{Title: "Title", Warnings: []string{"a warning"}},
		Validators: Validators{ETag: `"1"`},
		RawRecord:  RawRecord{XML: []byte("<record/>"), CrosswalkVersion: 2},
	}
	expected := computeDocumentDigest(&metadata.Document{Title: "Title"})
	if actual := ComputeDigest(source, 1); actual != expected {
		t.Errorf("digest = %d, expected %d", actual, expected)
	}
	if ComputeDigest(source, 2) == expected {
		t.Error("the digest does not depend on textHash")
	}
}

// If this test fails, every refetched document would get a new OAI-PMH datestamp.
func TestComputeDigest_IsStable(t *testing.T) {
	document := &metadata.Document{
		Seed: "https://example.org/", Kind: metadata.KindPage, Title: "Title", Index: true, MaxSnippet: new(20),
		Statements: []metadata.Statement{{Term: "creator", Element: metadata.Creator, Value: "Lee", DC: true}},
		Relations:  []metadata.Relation{{Kind: metadata.IsPartOf, Label: "Letters"}},
		Frames:     []string{"https://example.org/frame"},
	}
	const expected int64 = 349926881109982431
	if actual := computeDocumentDigest(document); actual != expected {
		t.Errorf("digest = %d, expected %d", actual, expected)
	}
}
