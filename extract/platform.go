package extract

import (
	"strings"

	"harvest/internal/platform"
	"harvest/internal/textutil"
	"harvest/internal/urlutil"
)

// omekaTypePrefix is the prefix of the JSON-LD types of Omeka S.
const omekaTypePrefix = "o:"

// maxPlatformNameBytes limits the name taken from the generator tag of an unknown platform.
const maxPlatformNameBytes = 40

var unknownMarkup platform.Markup

// getMarkup returns the markup rules of the platform that has been recognized so far.
func (p *htmlParser) getMarkup() *platform.Markup {
	if profile := p.detector.GetProfile(); profile != nil {
		return &profile.Markup
	}
	return &unknownMarkup
}

func (p *htmlParser) handleGenerator(generator string) {
	if !p.detector.AddGenerator(generator) && p.page.Platform == "" {
		p.page.Platform = parseGeneratorName(generator)
	}
}

// parseGeneratorName returns generator without its version and comments, or "" if that exceeds maxPlatformNameBytes.
func parseGeneratorName(generator string) string {
	name := generator
	if nameLength := strings.IndexAny(generator, "(/;,0123456789"); nameLength >= 0 {
		name = generator[:nameLength]
	}
	if len(name) > maxPlatformNameBytes {
		return ""
	}
	return strings.TrimRight(strings.TrimSuffix(textutil.NormalizeWhitespace(name), " v"), " -")
}

// resolvePlatform sets the platform of the page, and the kind of page that it is there.
func (p *htmlParser) resolvePlatform(base *urlutil.Base) {
	profile := p.detector.GetProfile()
	if profile == nil {
		return
	}
	p.page.Platform = profile.Name
	p.page.Installation = p.detector.GetInstallation(p.input.URL, base)
	if p.page.Installation.Profile == nil {
		return
	}
	for class := range strings.FieldsSeq(p.bodyClasses) {
		p.page.PlatformKind = max(p.page.PlatformKind, profile.Markup.KindsByBodyClass[class])
	}
}
