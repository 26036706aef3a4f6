package response

import (
	"fmt"
	"net/http"

	"github.com/cespare/xxhash/v2"

	"harvest/extract"
	"harvest/index/analysis"
)

const (
	// maxConcurrentFiles limits the memory for file extraction on a machine with many cores.
	maxConcurrentFiles = 4
	// minFileCostBytes is the least that a PDF or office file counts for, because a small one can have much text.
	minFileCostBytes = 1 << 20
	// maxStoredRobotsTags and maxRobotsTagRunes limit what is stored with a page. All its tags are obeyed.
	maxStoredRobotsTags = 32
	maxRobotsTagRunes   = 500
	// maxDistinctTerms limits the memory for indexing one document, which is about 600 bytes for each term.
	maxDistinctTerms = 500_000
)

// classifiedHeaderNames are the header fields that a classification depends on.
var classifiedHeaderNames = []string{
	"Content-Type", "Content-Disposition", "Location", "X-Robots-Tag", "Cf-Mitigated", "X-Amzn-Waf-Action",
}

// FilterHeader returns the fields of header that a [Classifier] reads, and their total length.
func FilterHeader(header http.Header) (filtered http.Header, byteCount int) {
	filtered = http.Header{}
	for _, name := range classifiedHeaderNames {
		for _, value := range header[name] {
			filtered[name] = append(filtered[name], value)
			byteCount += len(name) + len(value)
		}
	}
	return filtered, byteCount
}

// EstimateCostBytes returns the number of bytes that a response counts for in a memory or storage budget.
func EstimateCostBytes(url string, header http.Header, body []byte) int {
	if format := detectFormat(url, header, body); format != nil && format.sizeClass == sizeClassFile {
		return max(len(body), minFileCostBytes)
	}
	return len(body)
}

// hasTooManyTerms reports whether text has over maxDistinctTerms different terms.
func hasTooManyTerms(text string) bool {
	const minBytesPerTerm = 3
	if len(text) < minBytesPerTerm*maxDistinctTerms {
		return false
	}
	termHashes := map[uint64]struct{}{}
	for token := range analysis.Tokenize(text) {
		termHashes[xxhash.Sum64(token.Term)] = struct{}{}
		if len(termHashes) > maxDistinctTerms {
			return true
		}
	}
	return false
}

func truncateRobotsTags(page *extract.Page) {
	page.RobotsTags = page.RobotsTags[:min(len(page.RobotsTags), maxStoredRobotsTags)]
	for i, tag := range page.RobotsTags {
		if len(tag) > maxRobotsTagRunes {
			page.RobotsTags[i] = fmt.Sprintf("%.*s", maxRobotsTagRunes, tag)
		}
	}
}
