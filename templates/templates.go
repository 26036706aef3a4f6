// Package templates holds the search site's HTML templates, messages, stylesheets and icon.
package templates

import "embed"

// Files are the built-in files. A file of the same name in the operator's template directory overrides one.
//
//go:embed *.html *.tmpl *.css *.svg
var Files embed.FS
