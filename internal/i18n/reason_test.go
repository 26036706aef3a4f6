package i18n_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"harvest/internal/i18n"
	"harvest/internal/model"
	"harvest/internal/testutil"
)

func TestFormatReason_HasMessageForEveryCode(t *testing.T) {
	paths, err := filepath.Glob("../model/reason*.go")
	testutil.RequireNoError(t, err)
	isDeclared := map[string]bool{}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		testutil.RequireNoError(t, err)
		for _, declaration := range regexp.MustCompile(`ReasonCode += "(\w+)"`).FindAllStringSubmatch(string(source), -1) {
			code := declaration[1]
			if isDeclared[code] || i18n.FormatReason(model.NewReason(model.ReasonCode(code))) == code {
				t.Errorf("the reason code %s is declared twice, or has no message", code)
			}
			isDeclared[code] = true
		}
	}
	testutil.AssertEqual(t, "a known code was found", isDeclared[string(model.ReasonSoft404)], true)
}

func TestFormatReason_KeepsArgumentsAsText(t *testing.T) {
	reason := model.NewReason(model.ReasonSitemapFailed, "https://example.org/{cause}")
	actual := i18n.FormatReason(reason.WithCause(model.NewReason(model.ReasonText, "line\n{0}")))
	testutil.AssertEqual(t, "message", actual, "the sitemap https://example.org/{cause}: line {0}")
}

func TestFormatReason_ShowsUnknownCode(t *testing.T) {
	testutil.AssertEqual(t, "message", i18n.FormatReason(model.NewReason("newer_code", "7")), "newer_code 7")
}
