package model

import (
	"slices"
	"strings"

	"harvest/internal/urlutil"
	"harvest/metadata"
)

// A SiteProfile holds what the pages below the directory of a seed have in common.
type SiteProfile struct {
	// Directories are in depth-first order. Each adds to those that contain it.
	Directories []DirectoryProfile
}

// A DirectoryProfile holds what the pages below one path have in common.
type DirectoryProfile struct {
	// Path ends with a slash, or is empty for all pages of the site.
	Path     string
	Language string
	// TitlePrefix and TitleSuffixes include their separator.
	TitlePrefix   string
	TitleSuffixes []string
	// BlockHashes identify the template text. They are sorted.
	BlockHashes []int64
	// HasSharedBody is true if the pages are nearly identical, so only text before the heading is template text.
	HasSharedBody bool
}

// HasTitleAffix reports whether d has a title prefix or suffix.
func (d *DirectoryProfile) HasTitleAffix() bool {
	return d.TitlePrefix != "" || len(d.TitleSuffixes) > 0
}

// IsEmpty reports whether d affects no page.
func (d *DirectoryProfile) IsEmpty() bool {
	return d.Language == "" && !d.HasTitleAffix() && len(d.BlockHashes) == 0
}

// Equal reports whether p and other have the same directories.
func (p *SiteProfile) Equal(other *SiteProfile) bool {
	return slices.EqualFunc(p.Directories, other.Directories, func(left, right DirectoryProfile) bool {
		return left.Path == right.Path && left.Language == right.Language && left.TitlePrefix == right.TitlePrefix &&
			slices.Equal(left.TitleSuffixes, right.TitleSuffixes) &&
			slices.Equal(left.BlockHashes, right.BlockHashes) && left.HasSharedBody == right.HasSharedBody
	})
}

// A ProfileMembership relates a source to a [SiteProfile]. It is zero for a file, a record, and a page that was stored
// before format 3. Both fields are stored, so their algorithms must not change.
type ProfileMembership struct {
	// ProfileID is a hash of the site and the directory of the page's seed.
	ProfileID int64
	// SampleRank orders the pages of a profile pseudo-randomly; the lowest ranks are its sample. The query variants of
	// a page have one rank, and count once. It is 0 for a page without text, which is never sampled.
	SampleRank int64
}

func newProfileMembership(document *metadata.Document) ProfileMembership {
	if document.Kind != metadata.KindPage {
		return ProfileMembership{}
	}
	site := urlutil.GetSite(document.URL)
	pagePath := removeQuery(urlutil.GetRequestURI(document.URL))
	directory := "/"
	if site != "" && urlutil.GetSite(document.Seed) == site {
		seedPath := removeQuery(urlutil.GetRequestURI(document.Seed))
		seedDirectory := seedPath[:strings.LastIndexByte(seedPath, '/')+1]
		if strings.HasPrefix(pagePath, seedDirectory) {
			directory = seedDirectory
		}
	}
	membership := ProfileMembership{ProfileID: hashToPositive(site + directory)}
	if document.Text != "" {
		membership.SampleRank = hashToPositive(pagePath + " " + document.Title)
	}
	return membership
}

func hashToPositive(text string) int64 { return int64(MixHash(0, text)>>1 | 1) }

// An Enrichment says how the profile of its site changes a document.
type Enrichment struct {
	// TemplateLines are omitted from the text, which has LineCount lines in the source.
	TemplateLines []LineRange
	LineCount     int
	// Language, if set, replaces the language that was detected from the page alone.
	Language string
	// Digest is the digest of the primary source after both changes. It is 0 if there are no TemplateLines.
	Digest int64
}

// A LineRange is the lines of a text from index Start up to, but not including, index End.
type LineRange struct{ Start, End int }

// Equal reports whether e and other have the same fields.
func (e *Enrichment) Equal(other *Enrichment) bool {
	return slices.Equal(e.TemplateLines, other.TemplateLines) && e.LineCount == other.LineCount &&
		e.Language == other.Language && e.Digest == other.Digest
}
