package crosswalk_test

import (
	"strings"
	"testing"

	"harvest/extract/crosswalk"
	"harvest/internal/model"
	"harvest/internal/testutil"
)

func TestMapRecord_RejectsOversizedMetadata(t *testing.T) {
	for expected, elements := range map[model.ReasonCode]string{
		model.ReasonTooManyStatements: strings.Repeat("<subject>a</subject>", 20_001),
		model.ReasonMetadataTooLarge:  "<title>" + strings.Repeat("a", 5<<20) + "</title>",
	} {
		_, err := crosswalk.MapRecord([]byte("<record><metadata><dc>" + elements + "</dc></metadata></record>"))
		if err == nil {
			t.Fatalf("MapRecord succeeded, expected %s", expected)
		}
		testutil.AssertEqual(t, "reason code", model.GetErrorReason(err).Code, expected)
	}
}
