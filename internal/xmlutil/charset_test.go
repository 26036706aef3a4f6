package xmlutil_test

import (
	"io"
	"strings"
	"testing"

	"harvest/internal/testutil"
	"harvest/internal/xmlutil"
)

func decodeString(t *testing.T, input string) string {
	t.Helper()
	decoded, err := io.ReadAll(xmlutil.DecodeCharset(strings.NewReader(input)))
	testutil.RequireNoError(t, err)
	return string(decoded)
}

func TestDecodeCharset_ConvertsToUTF8(t *testing.T) {
	for _, testCase := range []struct{ name, input, expected string }{
		{"Latin-1 declaration", "<?xml version='1.1' encoding='ISO-8859-1'?><a>\xe5</a>", "<a>å</a>"},
		{"false UTF-16 declaration", `<?xml version="1.0" encoding="UTF-16"?><a>å</a>`, "<a>å</a>"},
		{"UTF-16 byte order mark", "\xff\xfe<\x00a\x00/\x00>\x00", "<a/>"},
		{"invalid UTF-8", "<a>\xff</a>", "<a>\ufffd</a>"},
		{"character references", "<a>&#x1F;&#xD800;&#65;</a>", "<a>&#65;</a>"},
	} {
		testutil.AssertEqual(t, testCase.name, decodeString(t, testCase.input), testCase.expected)
	}
}

func TestDecodeCharset_RemovesForbiddenCharactersAtBufferBoundaries(t *testing.T) {
	const input, expected, repeatCount = "<a>å &amp;\x0b&#1; b</a>", "<a>å &amp; b</a>", 2000
	for paddingLength := range len(input) {
		padding := strings.Repeat(" ", paddingLength)
		actual := decodeString(t, padding+strings.Repeat(input, repeatCount))
		if actual != padding+strings.Repeat(expected, repeatCount) {
			t.Fatalf("with %d bytes of padding, the %d bytes of output are incorrect", paddingLength, len(actual))
		}
	}
}
