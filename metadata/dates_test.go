package metadata_test

import (
	"regexp"
	"testing"

	"harvest/metadata"
)

// dateValuesByExpected lists input values by the expected result of ReadDate.
var dateValuesByExpected = map[string][]string{
	"1997-07-16": {
		"1997-07-16T10:20:30+01:00", "1997-07-16 10:20:30 -0400", "16 July 1997", "July 16th, 1997",
		"Wed, 16 Jul 1997 10:20:30 +0100", "Wed Jul 16 10:20:30 1997", "16 de julio de 1997", "1997 Jul 16",
		"16.07.1997", "07/16/1997", "1997/07/16", "19970716", "D:19970716102030+01'00'", "1997年7月16日",
		"mar 16 juil 1997",
	},
	"1997-04-03": {"03.04.1997"},
	"1997-07":    {"1997-07", "07/1997"},
	"1997-03":    {"März 1997"},
	"1997-02":    {"1997-02-31"},
	"1914-07":    {"start=1914-07; end=1914-09"},
	"1605":       {"1605"},
	"1920":       {"ca. 1920", "[1920?]", "c1920"},
	"1985":       {"1985-XX-12"},
	"1997":       {"03/04/1997", "1997-00-00"},
	"1920/1929":  {"1920s", "192-", "192X", "192u", "1920-talet"},
	"1800/1899":  {"[18--]", "19th century", "1800s"},
	"1900/1999":  {"19XX-XX-XX"},
	"1920/1959":  {"192X/195X"},
	"1920/1945":  {"start=192X; end=1945"},
	"1914/1918": {
		"1914-1918", "1914-18", "1914-07-28/1918-11-11", "start=1914; end=1918",
		"end=1918; name=After 1870; start=1914-07-28;",
	},
	"": {
		"120x180", "start=-0500; end=-0300", "-0044-03-15", "120 x 80", "19 xylophones", "unknown", "16 July", "12",
		"9999", "0001-01-01T00:00:00Z", "1500 BC", "1700000000",
	},
}

// assertNormalized checks that normalize maps each value in valuesByExpected to its key.
func assertNormalized(t *testing.T, normalize func(string) string, valuesByExpected map[string][]string) {
	t.Helper()
	for expected, values := range valuesByExpected {
		for _, value := range values {
			if actual := normalize(value); actual != expected {
				t.Errorf("%q was normalized to %q, expected %q", value, actual, expected)
			}
		}
	}
}

func TestReadDate_NormalizesValues(t *testing.T) {
	assertNormalized(t, metadata.ReadDate, dateValuesByExpected)
}

func FuzzReadDate(f *testing.F) {
	for _, values := range dateValuesByExpected {
		for _, value := range values {
			f.Add(value)
		}
	}
	normalizedPattern := regexp.MustCompile(`^(\d{4}(-\d\d(-\d\d)?|/\d{4})?)?$`)
	f.Fuzz(func(t *testing.T, value string) {
		date := metadata.ReadDate(value)
		firstYear, lastYear, _ := metadata.GetYearRange(date)
		if !normalizedPattern.MatchString(date) || firstYear > lastYear {
			t.Errorf("ReadDate(%q) = %q, expected a normalized date or an ascending range", value, date)
		}
	})
}
