package oai

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"harvest/internal/urlutil"
	"harvest/metadata"
)

// maxIdentifierBytes keeps a URL within maxKeyBytes after percent-encoding, which can triple its length.
const maxIdentifierBytes = maxKeyBytes / 3

// findLandingPageURL returns the first identifier in statements that is the URL of a web page.
// Without one it returns the resolver URL of the first DOI or handle, or "".
func findLandingPageURL(statements []metadata.Statement) string {
	var resolverURL string
	for _, statement := range statements {
		if statement.Element != metadata.Identifier || len(statement.Value) > maxIdentifierBytes {
			continue
		}
		identifierURL, err := urlutil.Parse(statement.Value)
		if err != nil || strings.Contains(statement.Value, " ") {
			resolverURL = cmp.Or(resolverURL, buildResolverURL(statement.Normalized))
		} else if !isFileURL(identifierURL) {
			return identifierURL
		}
	}
	normalizedURL, _ := urlutil.Parse(resolverURL) // "" if resolverURL is empty or invalid
	return normalizedURL
}

// buildResolverURL returns the URL that resolves normalizedIdentifier if it is a DOI or a handle, or else "".
func buildResolverURL(normalizedIdentifier string) string {
	scheme, name, _ := strings.Cut(normalizedIdentifier, ":")
	escapedName := (&url.URL{Path: name}).EscapedPath()
	switch scheme {
	case "doi":
		return "https://doi.org/" + escapedName
	case "hdl":
		return "https://hdl.handle.net/" + escapedName
	}
	return ""
}

// isFileURL reports whether the path of identifierURL indicates a downloadable file.
func isFileURL(identifierURL string) bool {
	urlPath, _, _ := strings.Cut(strings.ToLower(urlutil.GetRequestURI(identifierURL)), "?")
	switch path.Ext(urlPath) {
	case ".pdf", ".doc", ".docx", ".odt", ".epub", ".txt", ".zip",
		".jpg", ".jpeg", ".png", ".tif", ".tiff", ".mp3", ".mp4":
		return true
	}
	return strings.Contains(urlPath, "/bitstream") || strings.Contains(urlPath, "/download/")
}
