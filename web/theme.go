package web

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"harvest/internal/coverage"
	"harvest/templates"
)

const messagesFileName = "messages.tmpl"

// A theme is the parsed templates and the static files: the built-in ones with the operator's overrides.
type theme struct {
	// pages holds the page templates, by file name.
	pages       map[string]*template.Template
	messages    *messageCatalog
	staticFiles themeFiles
	// staticVersion is a hash of staticFiles. It is part of their URLs, so browsers can cache them indefinitely.
	staticVersion string
}

// themeFiles holds file contents, by file name.
type themeFiles map[string][]byte

// loadTheme parses the built-in files and the overrides in overrideDirectory, which may be empty.
func loadTheme(overrideDirectory, siteTitle string, urls siteURLs) (*theme, error) {
	files, err := readThemeFiles(templates.Files)
	if err != nil {
		return nil, err
	}
	overrides, err := readOverrides(overrideDirectory, files)
	if err != nil {
		return nil, err
	}
	messages, err := parseMessages(files[messagesFileName], overrides[messagesFileName])
	if err != nil {
		return nil, err
	}
	maps.Copy(files, overrides)
	staticFiles := buildStaticFiles(files)
	staticVersion := hashFiles(staticFiles)
	pages, err := parsePages(files, buildTemplateFunctions(siteTitle, staticVersion, urls))
	if err != nil {
		return nil, err
	}
	return &theme{pages: pages, messages: messages, staticFiles: staticFiles, staticVersion: staticVersion}, nil
}

// readOverrides reads the theme files in directory. An HTML file that is not in builtInFiles is an error.
func readOverrides(directory string, builtInFiles themeFiles) (themeFiles, error) {
	if directory == "" {
		return themeFiles{}, nil
	}
	overrides, err := readThemeFiles(os.DirFS(directory))
	if err != nil {
		return nil, fmt.Errorf("reading the directory %s: %w", directory, err)
	}
	for name := range overrides {
		if isHTMLFile(name) && builtInFiles[name] == nil {
			validNames, _ := fs.Glob(templates.Files, "*.html") // the pattern is valid
			return nil, fmt.Errorf("%s in %s overrides no template; name it one of %s",
				name, directory, strings.Join(validNames, ", "))
		}
	}
	return overrides, nil
}

// readThemeFiles reads the theme files in the root of fileSystem, without their byte order marks.
func readThemeFiles(fileSystem fs.FS) (themeFiles, error) {
	entries, err := fs.ReadDir(fileSystem, ".")
	if err != nil {
		return nil, err
	}
	files := themeFiles{}
	for _, entry := range entries {
		if !isThemeFile(entry.Name()) {
			continue
		}
		content, err := fs.ReadFile(fileSystem, entry.Name())
		if err != nil {
			return nil, err
		}
		files[entry.Name()] = bytes.TrimPrefix(content, []byte("\ufeff"))
	}
	return files, nil
}

// isThemeFile allows only a few extensions, which limits what a mistyped directory path would publish.
func isThemeFile(name string) bool {
	switch path.Ext(name) {
	case ".html", ".css", ".svg", ".png", ".jpg", ".webp", ".woff2":
		return !strings.HasPrefix(name, ".")
	}
	return name == messagesFileName
}

func isHTMLFile(name string) bool { return path.Ext(name) == ".html" }

// buildStaticFiles returns the files that are not templates, with all stylesheets concatenated in style.css.
func buildStaticFiles(files themeFiles) themeFiles {
	staticFiles := themeFiles{}
	for name, content := range files {
		if !isHTMLFile(name) && name != messagesFileName {
			staticFiles[name] = content
		}
	}
	staticFiles["style.css"] = slices.Concat(files["style.css"], []byte("\n"+coverage.Style), files["theme.css"])
	return staticFiles
}

func hashFiles(files themeFiles) string {
	digest := xxhash.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		_, _ = digest.Write(files[name]) // writing to a hash never fails
	}
	return strconv.FormatUint(digest.Sum64(), 36)
}

// parsePages parses each page template together with its own copy of the shared templates.
func parsePages(files themeFiles, functions template.FuncMap) (map[string]*template.Template, error) {
	sharedNames := []string{"layout.html", "parts.html"}
	sharedTemplates := template.New("").Funcs(functions)
	for _, name := range sharedNames {
		if _, err := sharedTemplates.New(name).Parse(string(files[name])); err != nil {
			return nil, err
		}
	}
	pages := map[string]*template.Template{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !isHTMLFile(name) || slices.Contains(sharedNames, name) {
			continue
		}
		page, err := template.Must(sharedTemplates.Clone()).New(name).Parse(string(files[name]))
		if err != nil {
			return nil, err
		}
		pages[name] = page
	}
	return pages, nil
}
