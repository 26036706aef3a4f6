package xmlutil_test

import (
	"fmt"
	"strings"
	"testing"

	"harvest/internal/testutil"
	"harvest/internal/xmlutil"
)

func TestReadText_AcceptsMalformedXML(t *testing.T) {
	for _, testCase := range []struct{ name, document, expected string }{
		{"descendants", "<a> x<b>y</b><![CDATA[<z>]]> </a>", "xy<z>"},
		{"HTML entity and bare ampersand", "<a>&eacute; R&D</a>", "é R&D"},
		{"unclosed child", "<a>x<br>y</a>", "xy"},
		{"truncated", "<a>x", ""},
		{"excessive nesting", "<a>x" + strings.Repeat("<b>", 300) + "</a>", ""},
	} {
		reader := xmlutil.NewReader(strings.NewReader(testCase.document))
		var actual string
		for range reader.IterateChildren() {
			actual = reader.ReadText()
		}
		testutil.AssertEqual(t, testCase.name, actual, testCase.expected)
		testutil.AssertEqual(t, testCase.name+": has error", reader.Err() != nil, testCase.expected == "")
	}
}

// traceSkippedChildren skips each child of the root element, and returns their names and offsets and the error.
func traceSkippedChildren(reader *xmlutil.Reader) string {
	var trace strings.Builder
	for range reader.IterateChildren() {
		for element := range reader.IterateChildren() {
			fmt.Fprint(&trace, element.Name, reader.GetTokenOffset(), "-")
			reader.SkipElement()
			fmt.Fprintln(&trace, reader.GetInputOffset())
		}
	}
	fmt.Fprint(&trace, reader.Err())
	return trace.String()
}

// FuzzSkipElement checks that the fast path of a Reader from NewBytesReader agrees with encoding/xml.
func FuzzSkipElement(f *testing.F) {
	for _, content := range []string{
		"", "text\n", `<p:b x="1>" y='/>'>` + "\n<c/></p:b>", "<![CDATA[</a>]]>", "<!-- </a> -->", "<?pi </a> ?>",
		"<br>", "<b></c>", "</b>", "x < y", "]]>", "<b x=1>", `<b x="<"/>`, "<a:b:c/>", "<1/>", "<å/>", "<b></b >",
		"<b></bb>", strings.Repeat("<b>", 300),
	} {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		document := decodeString(t, "<root><empty/><a>"+content+"</a>\n<next>x</next><truncated>")
		expected := traceSkippedChildren(xmlutil.NewReader(strings.NewReader(document)))
		actual := traceSkippedChildren(xmlutil.NewBytesReader([]byte(document)))
		testutil.AssertEqual(t, content, actual, expected)
	})
}
