package i18n_test

import (
	"testing"

	"harvest/internal/i18n"
)

func TestFormatCount_UsesSingularOnlyForOne(t *testing.T) {
	for count, expected := range []string{"0 hits", "1 hit", "2 hits"} {
		if actual := i18n.FormatCount(count, "hit"); actual != expected {
			t.Errorf("actual %q, expected %q", actual, expected)
		}
	}
}
