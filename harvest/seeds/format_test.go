package seeds_test

import (
	"fmt"
	"testing"

	"harvest/harvest/seeds"
	. "harvest/internal/testutil"
)

func TestFormatOption_SetsMetadataPrefix(t *testing.T) {
	const endpoint = "https://example.org/oai"
	for _, testCase := range []struct{ file, expectedPrefix, expectedLine string }{
		{endpoint + " type=oai", "", endpoint + " type=oai"},
		{endpoint + " format=MARC21 type=oai", "MARC21", endpoint + " type=oai format=MARC21"},
		{endpoint + " type=oai format=a-_.!~*'()", "a-_.!~*'()", endpoint + ` type=oai format="a-_.!~*'()"`},
		{"URL,Type,Format\n" + endpoint + ",oai,mods", "mods", endpoint + " type=oai format=mods"},
		{endpoint + ",type=oai,format=mods", "mods", endpoint + " type=oai format=mods"},
		{"URL,Format\n" + endpoint + ",PDF", "", endpoint},
		{endpoint + "?a=1;format=json", "", endpoint + "?a=1;format=json"},
	} {
		seedList, err := seeds.Parse([]byte(testCase.file), seeds.GetDefaults())
		RequireNoError(t, err)
		AssertEqual(t, testCase.file, seedList[0].MetadataPrefix, testCase.expectedPrefix)
		AssertEqual(t, testCase.file, seedList[0].String(), testCase.expectedLine)
	}
}

func TestFormatOption_DoesNotChangeKey(t *testing.T) {
	for options, expected := range map[string]string{
		"type=oai format=mods":          "https://example.org/oai oai",
		"type=oai format=mods set=maps": "https://example.org/oai set=maps",
	} {
		seed, err := seeds.ParseLine("https://example.org/oai "+options, seeds.GetDefaults())
		RequireNoError(t, err)
		AssertEqual(t, options, seed.GetKey(), expected)
	}
}

func TestFormatOption_RejectsInvalidUse(t *testing.T) {
	for options, expected := range map[string]string{
		"format=mods":                   "format=mods needs type=oai",
		"type=oai format=":              "metadata prefix",
		"type=oai format=a&b":           "metadata prefix",
		`type=oai format="Dublin Core"`: "metadata prefix",
		"type=oai format=a format=b":    "given twice",
	} {
		_, err := seeds.ParseLine("https://example.org/oai "+options, seeds.GetDefaults())
		AssertContains(t, fmt.Sprint(err), expected)
	}
}
