package urlutil

import (
	"net/url"
	"testing"

	. "harvest/internal/testutil"
)

func TestParseUserInput_NormalizesURL(t *testing.T) {
	// An empty expected value means an error.
	for _, testCase := range []struct{ input, expected string }{
		{"HTTP://User:secret@Example.ORG:80", "http://example.org/"},
		{"example.org/a b/å#top", "https://example.org/a%20b/%C3%A5"},
		{"localhost:8080/a", "https://localhost:8080/a"},
		{"example.org/?next=http://example.com/", "https://example.org/?next=http://example.com/"},
		{"http://bücher.example/%7eek/%2f%c3%a5/100%", "http://xn--bcher-kva.example/~ek/%2F%C3%A5/100%25"},
		{"http://example.org/a/%2e%2e/c^d|e?q='x'", "http://example.org/c%5Ed%7Ce?q=%27x%27"},
		{"http://example.org/i;jsessionid=1A2B;v=2?b=1&utm_x=2&a", "http://example.org/i;v=2?b=1&a"},
		{"http://example.org/?PHPSESSID=1", "http://example.org/"},
		{"http://example.org/?sid=42&session=0f3a9c1d7b2e48f6a1", "http://example.org/?sid=42"},
		{"http://[::1]:81/", "http://[::1]:81/"},
		{"gopher://example.org/", ""},
		{"mailto:desk@example.org", ""},
		{"http://", ""},
	} {
		actual, err := ParseUserInput(testCase.input)
		if actual != testCase.expected || (err == nil) != (testCase.expected != "") {
			t.Errorf("ParseUserInput(%q) = %q, %v; expected %q", testCase.input, actual, err, testCase.expected)
		}
	}
}

func TestAccessors_ReturnURLComponents(t *testing.T) {
	const normalizedURL = "https://[::1]:81/a?b"
	AssertEqual(t, "GetSite", GetSite(normalizedURL), "[::1]:81")
	AssertEqual(t, "GetHost", GetHost(normalizedURL), "::1")
	AssertEqual(t, "GetOrigin", GetOrigin(normalizedURL), "https://[::1]:81")
	AssertEqual(t, "GetRequestURI", GetRequestURI(normalizedURL), "/a?b")
	AssertEqual(t, "IsHTTP of an OAI identifier", IsHTTP("oai:example.org:1"), false)
}

func TestSwapScheme_ExchangesHTTPAndHTTPS(t *testing.T) {
	AssertEqual(t, "http", SwapScheme("http://example.org/"), "https://example.org/")
	AssertEqual(t, "https", SwapScheme("https://example.org/"), "http://example.org/")
	AssertEqual(t, "other scheme", SwapScheme("oai:example.org:1"), "")
}

func TestDecodeHeaderURL_PreservesBytes(t *testing.T) {
	AssertEqual(t, "Latin-1 reference", DecodeHeaderURL("/caf\xE9?a=b"), "/caf%E9?a=b")
}

func TestExtractEmailAddress_AcceptsContactForms(t *testing.T) {
	for contact, expected := range map[string]string{
		"mailto:desk@example.edu?subject=Crawler": "desk@example.edu",
		"Desk <desk@example.edu>":                 "desk@example.edu",
		"https://example.edu/contact":             "",
	} {
		AssertEqual(t, contact, ExtractEmailAddress(contact), expected)
	}
}

func FuzzResolve(f *testing.F) {
	for _, reference := range []string{
		"", "#x", "a.html#x", "./", "../../../a", "/a/../b", "//example.com", "?q=%zz", ".//a", "..", "a//b",
		" a", "a #b", "http://127.0.0.1:81/a", "http://127.0.0.01/", "http://a.0x1/", "https://example.com:443/",
		"javascript:x", "..;jsessionid=1/a",
	} {
		f.Add("http://example.org/dir//sub/page?x=/y", reference)
	}
	f.Fuzz(func(t *testing.T, baseURL, reference string) {
		actual, ok := NewBase(baseURL).Resolve(reference)
		expected, expectedOK := NewBase(baseURL).resolveWithParser(reference)
		if ok != expectedOK || ok && actual != expected {
			t.Fatalf("Resolve = %q, %v; resolveWithParser = %q, %v", actual, ok, expected, expectedOK)
		}
		if !ok {
			return
		}
		parsed, err := whatwgParser.Parse(actual)
		RequireNoError(t, err)
		if renormalized, err := formatNormalizedURL(parsed); err != nil || renormalized != actual {
			t.Fatalf("normalizing %q again returns %q, %v", actual, renormalized, err)
		}
		requestURL, err := url.Parse(parsed.Href(false))
		if err != nil || requestURL.RequestURI() != GetRequestURI(actual) {
			t.Fatalf("%q would be requested as %v, %v", actual, requestURL, err)
		}
	})
}
