// Package enrich derives what a page cannot tell by itself from a sample of the pages of its site: the template text
// that the site repeats, the site's name in titles, and the prevailing language. It does no I/O, and a profile depends
// only on the set of sampled pages.
package enrich

import (
	"maps"
	"slices"
	"strings"

	"harvest/internal/model"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// SampleSize is the maximum number of pages that a profile is built from.
const SampleSize = 256

// maxSampleBlocks limits the blocks that a sampled page keeps, half from its start and half from its end.
const maxSampleBlocks = 2000

// A SamplePage is what [BuildProfile] needs of one page. It holds no text but the title.
type SamplePage struct {
	path, title, language string
	blocks                []block
}

// NewSamplePage returns the sample page for document, which has its whole text.
func NewSamplePage(document *metadata.Document) *SamplePage {
	blocks := splitBlocks(document)
	for i := range blocks {
		blocks[i].text = ""
	}
	if len(blocks) > maxSampleBlocks {
		blocks = slices.Concat(blocks[:maxSampleBlocks/2], blocks[len(blocks)-maxSampleBlocks/2:])
	}
	return &SamplePage{
		path: getPath(document.URL), title: strings.Clone(document.Title), language: strings.Clone(document.Language),
		blocks: blocks,
	}
}

func getPath(url string) string {
	path, _, _ := strings.Cut(urlutil.GetRequestURI(url), "?")
	return path
}

// BuildProfile returns the profile of the site that pages are a sample of.
func BuildProfile(pages []*SamplePage) model.SiteProfile {
	var profile model.SiteProfile
	addDirectory(&profile, "", pages)
	return profile
}

// addDirectory adds to profile what pages, which are those below path, have in common beyond what profile already
// says about them. It then does the same for each subdirectory, which may hold another site or a translation.
func addDirectory(profile *model.SiteProfile, path string, pages []*SamplePage) {
	outer := findSite(profile, path)
	directory := model.DirectoryProfile{Path: path, Language: findPrevailingLanguage(pages)}
	if directory.Language == outer.language {
		directory.Language = ""
	}
	if !outer.matchesTitles(pages) {
		directory.TitlePrefix, directory.TitleSuffixes = findTitleAffixes(pages)
	}
	addTemplate(&directory, outer, pages)
	if !directory.IsEmpty() {
		profile.Directories = append(profile.Directories, directory)
	}
	pagesByPath := groupBySubdirectory(path, pages)
	for _, subdirectoryPath := range slices.Sorted(maps.Keys(pagesByPath)) {
		if subdirectoryPages := pagesByPath[subdirectoryPath]; len(subdirectoryPages) >= minLanguagePages {
			addDirectory(profile, subdirectoryPath, subdirectoryPages)
		}
	}
}

// groupBySubdirectory groups pages by the directory below path that contains them, except one that has them all.
func groupBySubdirectory(path string, pages []*SamplePage) map[string][]*SamplePage {
	pagesByPath := map[string][]*SamplePage{}
	for _, page := range pages {
		if slashIndex := strings.IndexByte(page.path[len(path):], '/'); slashIndex >= 0 {
			subdirectoryPath := page.path[:len(path)+slashIndex+1]
			pagesByPath[subdirectoryPath] = append(pagesByPath[subdirectoryPath], page)
		}
	}
	for subdirectoryPath, subdirectoryPages := range pagesByPath {
		if len(subdirectoryPages) == len(pages) {
			return groupBySubdirectory(subdirectoryPath, pages)
		}
	}
	return pagesByPath
}

// A Site is the part of a profile that applies to one URL.
type Site struct {
	// directories are those that contain the URL, outermost first.
	directories []*model.DirectoryProfile
	language    string
}

// GetSite returns the part of profile that applies to url.
func GetSite(profile *model.SiteProfile, url string) Site { return findSite(profile, getPath(url)) }

func findSite(profile *model.SiteProfile, path string) Site {
	var site Site
	for i := range profile.Directories {
		directory := &profile.Directories[i]
		if !strings.HasPrefix(path, directory.Path) {
			continue
		}
		site.directories = append(site.directories, directory)
		if directory.Language != "" {
			site.language = directory.Language
		}
	}
	return site
}
