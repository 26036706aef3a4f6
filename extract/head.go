package extract

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"harvest/internal/textutil"
	"harvest/metadata"
)

// encodingPrescanBytes is the length of the prefix in which decodeBody finds the encoding declaration of a page.
const encodingPrescanBytes = 1024

// maxRedirectDelaySeconds is the longest delay at which a meta refresh counts as a redirect.
const maxRedirectDelaySeconds = 1

// refreshPattern matches the content of a meta refresh. Its groups are the delay in whole seconds and the target.
var refreshPattern = regexp.MustCompile(`(?is)^\s*(\d*)[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?(.+)$`)

func (p *htmlParser) handleMeta() {
	attributes := &p.attributes
	name := strings.TrimSpace(string(attributes.name))
	content := string(attributes.content)
	httpEquiv := strings.ToLower(string(attributes.httpEquiv))
	switch {
	case attributes.charset != nil:
		p.handleEncodingDeclaration("text/html; charset=" + string(attributes.charset))
	case httpEquiv == "content-type":
		p.handleEncodingDeclaration(content)
	case httpEquiv == "refresh":
		p.handleRefresh(content)
	case httpEquiv == "content-language":
		p.hints.language = cmp.Or(p.hints.language, content)
	case name == "": // old pages use http-equiv in place of name
		name = string(attributes.httpEquiv)
	}
	if name != "" {
		p.handleNamedMeta(name, content)
	}
}

func (p *htmlParser) handleNamedMeta(name, content string) {
	switch {
	case strings.EqualFold(name, "robots") || strings.EqualFold(name, p.input.getProductToken()):
		p.page.RobotsTags = append(p.page.RobotsTags, textutil.NormalizeWhitespace(content))
	case strings.EqualFold(name, "generator"):
		p.handleGenerator(content)
	default:
		p.addProperty(&property{
			name:     name,
			value:    content,
			scheme:   string(p.attributes.scheme),
			language: string(p.attributes.lang),
			source:   metadata.FromMeta,
		})
	}
}

// handleEncodingDeclaration requests a restart if the first declaration of the page is past encodingPrescanBytes.
func (p *htmlParser) handleEncodingDeclaration(contentType string) {
	_, encodingLabel, hasCharset := strings.Cut(strings.ToLower(contentType), "charset=")
	if !hasCharset || !p.canChangeEncoding {
		return
	}
	p.canChangeEncoding = false
	if p.consumedBytes <= encodingPrescanBytes {
		return
	}
	encodingLabel = strings.Trim(encodingLabel, `"'; `)
	if strings.HasPrefix(encodingLabel, "utf-16") { // a page that was readable up to here is not in UTF-16
		encodingLabel = "utf-8"
	}
	p.restartContentType = "text/html; charset=" + encodingLabel
}

func (p *htmlParser) handleRefresh(content string) {
	match := refreshPattern.FindStringSubmatch(content)
	if match == nil {
		return
	}
	delaySeconds, _ := strconv.Atoi(match[1]) // a missing delay is 0
	target := strings.Trim(match[2], `'" `)
	p.links.addReference([]byte(target))
	if delaySeconds <= maxRedirectDelaySeconds && !p.stack.isOpen("noscript") {
		p.refreshHref = target
	}
}

func (p *htmlParser) handleLink() {
	href := strings.TrimSpace(string(p.attributes.href))
	p.detector.AddAssetURL(p.attributes.href)
	for linkType := range strings.FieldsSeq(string(p.attributes.rel)) {
		lowerLinkType := strings.ToLower(linkType)
		prefix, isSchemaLink := strings.CutPrefix(lowerLinkType, "schema.")
		switch {
		case isSchemaLink:
			p.declarePrefix(prefix, href)
		case lowerLinkType == "canonical":
			p.canonicalHref = cmp.Or(p.canonicalHref, href)
		case lowerLinkType == "up" && len(p.navigation.upLinks) < maxTrailCount:
			p.navigation.upLinks = append(p.navigation.upLinks, crumb{href, string(p.attributes.title), true})
		case lowerLinkType == "next" && !containsToken(p.attributes.rel, "nofollow"):
			p.links.addReference(p.attributes.href)
		case strings.ContainsAny(linkType, ".:") && href != "":
			p.addProperty(&property{
				name:    linkType,
				value:   href,
				isURL:   true,
				source:  metadata.FromLink,
				subject: p.stack.getTop().scope.rdfaSubject,
			})
		}
	}
}
