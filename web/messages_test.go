package web

import (
	"os"
	"regexp"
	"testing"

	. "harvest/internal/testutil"
)

func TestMessages_DefineEveryMessageID(t *testing.T) {
	theme, err := loadTheme("", "Harvest", siteURLs{})
	RequireNoError(t, err)
	source, err := os.ReadFile("messages.go")
	RequireNoError(t, err)
	declarations := regexp.MustCompile(`messageID = "(.+)"`).FindAllStringSubmatch(string(source), -1)
	for _, declaration := range declarations {
		if theme.messages.getText(messageID(declaration[1])) == "" {
			t.Errorf("%s does not define %q", messagesFileName, declaration[1])
		}
	}
	definitionCount := len(theme.messages.texts) - 1 // the file itself is also a template
	AssertEqual(t, "number of messageID constants", len(declarations), definitionCount)
}
