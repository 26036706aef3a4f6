package xmlutil_test

import (
	"errors"
	"strings"
	"testing"

	. "harvest/internal/testutil"
	"harvest/internal/xmlutil"
)

func exceedsLimit(reader *xmlutil.Reader) bool {
	for range reader.IterateChildren() {
		reader.ReadText()
	}
	return errors.Is(reader.Err(), xmlutil.ErrLimitExceeded)
}

func TestReader_AppliesLimits(t *testing.T) {
	words := strings.Repeat(" word", 200_000)
	for _, testCase := range []struct {
		name, document string
		expected       bool
	}{
		{"1,000 attributes", "<a" + strings.Repeat(` b="c"`, 1000) + "/>", false},
		{"1,001 attributes", "<a" + strings.Repeat(` b="c"`, 1001) + "/>", true},
		{"tag without an end", "<a" + words, true},
		{"long attribute value", `<a b="` + words + `"/>`, false},
		{"long text", "<a>" + words + "</a>", false},
		{"long CDATA section", "<a><![CDATA[" + words + " < " + words + "]]></a>", false},
		{"long namespace", `<a xmlns:b="` + strings.Repeat("c", 1001) + `"/>`, true},
		{"deep nesting", strings.Repeat("<a>", 257), true},
	} {
		streamReader := xmlutil.NewReader(strings.NewReader(testCase.document))
		AssertEqual(t, testCase.name+" in a stream", exceedsLimit(streamReader), testCase.expected)
		bytesReader := xmlutil.NewBytesReader([]byte(testCase.document))
		AssertEqual(t, testCase.name+" in memory", exceedsLimit(bytesReader), testCase.expected)
	}
}

func TestReader_ClearsLongLanguage(t *testing.T) {
	reader := xmlutil.NewBytesReader([]byte(`<a xml:lang="` + strings.Repeat("b", 101) + `"/>`))
	for element := range reader.IterateChildren() {
		AssertEqual(t, "language", xmlutil.GetAttribute(element, "lang"), "")
	}
}
