package web_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	. "harvest/internal/testutil"
	"harvest/web"
)

func createTemplateDirectory(t *testing.T, contentByName map[string]string) string {
	directory := t.TempDir()
	for name, content := range contentByName {
		RequireNoError(t, os.WriteFile(filepath.Join(directory, name), []byte(content), 0o644))
	}
	return directory
}

func TestTheme_AppliesOverrides(t *testing.T) {
	directory := createTemplateDirectory(t, map[string]string{
		"help.html":     `{{define "main"}}Ask at the desk{{end}}`,
		"messages.tmpl": `{{define "title.status"}}Sources & sites{{end}}`,
		"theme.css":     ":root{--band:red}",
		"secret.txt":    "x",
	})
	server := newServer(t, web.Options{Templates: directory, Title: "Coast"})
	for requestURI, expected := range map[string]string{
		"/":                  "<title>Coast</title>",
		"/help":              "Ask at the desk",
		"/status":            "<h1>Sources &amp; sites</h1>",
		"/static/style.css":  "--band:red",
		"/static/secret.txt": "no such file",
	} {
		AssertContains(t, getBody(server, requestURI), expected)
	}
}

func TestTheme_RejectsInvalidOverrides(t *testing.T) {
	for _, testCase := range []struct {
		fileName, content  string
		expectedSubstrings []string
	}{
		{"hlep.html", "", []string{"hlep.html", "help.html"}},
		{"messages.tmpl", `{{define "title.hlep"}}Help{{end}}`, []string{"title.hlep", "not a built-in message"}},
		{"messages.tmpl", `{{define "title.help"}}{{.Missing}}{{end}}`, []string{"messages.tmpl", "Missing"}},
	} {
		directory := createTemplateDirectory(t, map[string]string{testCase.fileName: testCase.content})
		_, err := web.NewServer(t.Context(), web.Options{Templates: directory})
		AssertContains(t, fmt.Sprint(err), testCase.expectedSubstrings...)
	}
}

// Operators keep edited copies of the templates of earlier releases. Do not update the files in testdata.
func TestTheme_RendersReleasedTemplates(t *testing.T) {
	server := newServer(t, web.Options{Templates: "testdata/released_templates"}, buildSampleDocuments()...)
	assertPagesRender(t, server)
	AssertContains(t, getBody(server, "/nothing"), "There is no page", "</html>")
}
