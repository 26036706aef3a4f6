package extract

import (
	"bytes"
	"slices"

	"golang.org/x/net/html"
)

// tagAttributes holds the attributes of one start tag that the parser uses.
// An absent attribute is nil, and an empty one is an empty slice.
type tagAttributes struct {
	href, src, alt, rel, role, lang, mediaType, datetime []byte
	class, id, title, accessKey, ariaLabel, ariaCurrent  []byte
	name, content, scheme, httpEquiv, charset            []byte
	property, about, resource, typeOf, vocab             []byte // RDFa
	itemProp, itemScope, itemID, itemType                []byte // microdata
	// prefixes has the RDFa prefix attribute and all xmlns attributes, as "prefix: namespace" pairs.
	prefixes []byte
	// hasAnnotations is true if the tag has RDFa or microdata.
	hasAnnotations bool
}

// readNames is a fast path for the many tags that have only a class, an ID and attributes that the parser ignores.
// It sets class and id from rawAttributes, the markup after the tag name. It returns false if the tag has another
// attribute that the parser uses, or an unusual syntax.
func (a *tagAttributes) readNames(rawAttributes []byte) bool {
	for {
		for len(rawAttributes) > 0 && (rawAttributes[0] <= ' ' || rawAttributes[0] == '/') {
			rawAttributes = rawAttributes[1:]
		}
		if len(rawAttributes) <= len(">") {
			return true
		}
		nameLength := 0
		for nameLength < len(rawAttributes) && isPlainNameCharacter(rawAttributes[nameLength]) {
			nameLength++
		}
		name := rawAttributes[:nameLength]
		quotedValue, isQuoted := bytes.CutPrefix(rawAttributes[nameLength:], []byte(`="`))
		valueLength := bytes.IndexByte(quotedValue, '"')
		if !isQuoted || valueLength < 0 {
			return false
		}
		switch string(name) {
		case "class":
			a.class = quotedValue[:valueLength]
		case "id":
			a.id = quotedValue[:valueLength]
		case "title", "lang": // used only together with an attribute that ends the fast path
		default:
			if a.getField(name) != nil || a.getAnnotationField(name) != nil || string(name) == "prefix" {
				return false
			}
		}
		rawAttributes = quotedValue[valueLength+1:]
	}
}

func isPlainNameCharacter(character byte) bool {
	return 'a' <= character && character <= 'z' || character == '-'
}

// readFromTokenizer reads the attributes of the current tag of tokenizer. The values are valid until its next token.
func (a *tagAttributes) readFromTokenizer(tokenizer *html.Tokenizer) {
	for {
		name, value, hasMore := tokenizer.TagAttr()
		if value == nil {
			value = []byte{}
		}
		a.setAttribute(name, value)
		if !hasMore {
			break
		}
	}
	a.hasAnnotations = a.hasAnnotations || a.hasPrefixedRel()
}

// hasPrefixedRel reports whether the rel attribute has a prefixed name or a URL, which makes it an RDFa property.
func (a *tagAttributes) hasPrefixedRel() bool { return bytes.IndexByte(a.rel, ':') > 0 }

func (a *tagAttributes) setAttribute(name, value []byte) {
	if field := a.getField(name); field != nil {
		*field = value
		return
	}
	if field := a.getAnnotationField(name); field != nil {
		*field = value
	} else if prefix, ok := bytes.CutPrefix(name, []byte("xmlns:")); ok {
		a.prefixes = slices.Concat(a.prefixes, []byte(" "), prefix, []byte(": "), value)
	} else if string(name) == "prefix" {
		a.prefixes = slices.Concat(a.prefixes, []byte(" "), value)
	} else {
		return
	}
	a.hasAnnotations = true
}

// getField returns the field for an attribute that does not by itself make the tag an annotation, or nil.
func (a *tagAttributes) getField(name []byte) *[]byte {
	switch string(name) {
	case "href":
		return &a.href
	case "src":
		return &a.src
	case "class":
		return &a.class
	case "id":
		return &a.id
	case "title":
		return &a.title
	case "accesskey":
		return &a.accessKey
	case "aria-label":
		return &a.ariaLabel
	case "aria-current":
		return &a.ariaCurrent
	case "alt":
		return &a.alt
	case "rel":
		return &a.rel
	case "role":
		return &a.role
	case "lang", "xml:lang":
		return &a.lang
	case "type":
		return &a.mediaType
	case "name":
		return &a.name
	case "content":
		return &a.content
	case "scheme", "datatype":
		return &a.scheme
	case "http-equiv":
		return &a.httpEquiv
	case "charset":
		return &a.charset
	case "datetime":
		return &a.datetime
	case "itemid":
		return &a.itemID
	case "itemtype":
		return &a.itemType
	}
	return nil
}

// getAnnotationField returns the field for an attribute that makes the tag an RDFa or microdata annotation, or nil.
func (a *tagAttributes) getAnnotationField(name []byte) *[]byte {
	switch string(name) {
	case "property":
		return &a.property
	case "about":
		return &a.about
	case "resource":
		return &a.resource
	case "typeof":
		return &a.typeOf
	case "vocab":
		return &a.vocab
	case "itemprop":
		return &a.itemProp
	case "itemscope":
		return &a.itemScope
	}
	return nil
}

// getFirstPresent returns the first of the attribute values that is not nil, or nil.
func getFirstPresent(values ...[]byte) []byte {
	for _, value := range values {
		if value != nil {
			return value
		}
	}
	return nil
}

// containsToken reports whether tokenList, separated by white space or commas, contains token in any letter case.
func containsToken(tokenList []byte, token string) bool {
	if len(tokenList) < len(token) {
		return false
	}
	isSeparator := func(character rune) bool { return character <= ' ' || character == ',' }
	for candidate := range bytes.FieldsFuncSeq(tokenList, isSeparator) {
		if bytes.EqualFold(candidate, []byte(token)) {
			return true
		}
	}
	return false
}
