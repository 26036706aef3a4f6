package removal

import (
	"strings"

	"github.com/cespare/xxhash/v2"

	"harvest/internal/model"
)

// The parameters of 64-bit FNV-1a.
const (
	fnvOffset = 14695981039346656037
	fnvPrime  = 1099511628211
)

// maxStableTokenLength is the longest run of ASCII characters that is taken for a word rather than an identifier.
const maxStableTokenLength = 11

// ComputeSignature returns a nonzero hash of a page's title, text and frames. It leaves out the tokens that vary
// between two responses of one error page: those with a digit or a slash, and long ones.
func ComputeSignature(summary *model.SourceSummary, text string) int64 {
	hash := hashStableTokens(hashStableTokens(fnvOffset, summary.Title), text)
	for _, frameURL := range summary.Frames {
		hash = hash*fnvPrime ^ xxhash.Sum64String(frameURL)
	}
	return int64(hash | 1)
}

// ComputeTargetSignature returns the signature of a redirect whose target is not stored.
// It ignores the query, which often only names the URL to return to.
func ComputeTargetSignature(targetURL string) int64 {
	withoutQuery, _, _ := strings.Cut(targetURL, "?")
	return hashText(withoutQuery)
}

// DeletedRecordSignature is shared by all deleted OAI-PMH records.
const DeletedRecordSignature int64 = 1

func hashText(text string) int64 { return int64(xxhash.Sum64String(text) | 1) }

// hashStableTokens adds text to hash. A token is a run of printable ASCII characters; other letters always count,
// so that a digit does not drop a whole sentence of a script without spaces.
func hashStableTokens(hash uint64, text string) uint64 {
	for i := 0; i < len(text); {
		start := i
		tokenHash := hash
		isStable := true
		for ; i < len(text) && text[i] > ' ' && text[i] < 0x80; i++ {
			isStable = isStable && (text[i] < '/' || text[i] > '9')
			tokenHash = (tokenHash ^ uint64(text[i])) * fnvPrime
		}
		if i > start {
			if isStable && i-start <= maxStableTokenLength {
				hash = tokenHash
			}
			continue
		}
		if text[i] > ' ' {
			hash = (hash ^ uint64(text[i])) * fnvPrime
		}
		i++
	}
	return hash
}
