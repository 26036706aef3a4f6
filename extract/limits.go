package extract

// Limits for one page. Items past a limit are dropped with a warning, and the rest of the page is still extracted.
const (
	maxLinks      = 100_000
	maxStatements = 100_000
	maxWarnings   = 50
	// maxURLBytes is the length of the longest base URL and the longest URL of a parent.
	maxURLBytes = 8000
	// maxStatementBytes limits the total length of the statements, and that of the relations.
	maxStatementBytes = 4 << 20
	// The resolved URLs of a page may total baseLinkBytes plus maxLinkRatio times its size, up to maxLinkBytes.
	baseLinkBytes = 2 << 20
	maxLinkRatio  = 8
	maxLinkBytes  = 32 << 20
)

// reserveValueBytes charges byteCount to the budget for the names and values of properties, and reports whether it
// is within that. Markup can repeat one value many times, so the budget is proportional to the size of the page.
func (p *htmlParser) reserveValueBytes(byteCount int) bool {
	p.valueBytes += byteCount
	if p.valueBytes <= maxStatementBytes+2*len(p.input.Body) {
		return true
	}
	p.warnOfMetadataSize()
	return false
}

func (p *htmlParser) warnOfMetadataSize() {
	if !p.isMetadataTruncated {
		p.isMetadataTruncated = true
		p.addWarningf("The page has more than %d MB of metadata; the rest is ignored.", maxStatementBytes>>20)
	}
}

func (p *htmlParser) getLinkByteLimit() int {
	return min(maxLinkBytes, baseLinkBytes+maxLinkRatio*len(p.input.Body))
}
