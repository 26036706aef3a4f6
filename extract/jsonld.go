package extract

import (
	"bytes"
	"cmp"
	"encoding/json"
	"html"
	"strings"

	"harvest/metadata"
)

// jsonLDLabelKeys are the members that give the display text of a node, in order of preference.
var jsonLDLabelKeys = []string{
	"@value", "name", "headline", "o:label", "display_title", "value",
	"rdfs:label", "foaf:name", "dcterms:title", "dc:title",
}

// A jsonLDContext maps terms and prefixes to IRIs. The key "" has the default vocabulary.
type jsonLDContext map[string]string

// addDefinitions adds the definitions in the @context member of node. A remote context is never fetched.
func (c jsonLDContext) addDefinitions(node jsonValue) {
	declaration, ok := node.findMember("@context")
	if !ok {
		return
	}
	for _, localContext := range declaration.listValues() {
		if strings.Contains(localContext.text, "schema.org") {
			c[""] = schemaOrgNamespace
		}
		for _, definition := range localContext.children {
			c[strings.TrimPrefix(definition.key, "@vocab")] = cmp.Or(definition.text, definition.getMemberText("@id"))
		}
	}
}

// expandKey returns the IRI for key. A key with an undefined prefix is returned unchanged.
func (c jsonLDContext) expandKey(key string) string {
	key = cmp.Or(c[key], key)
	prefix, localName, hasPrefix := strings.Cut(key, ":")
	if !hasPrefix {
		return c[""] + key
	}
	if namespace := c[prefix]; namespace != "" && prefix != "" {
		return namespace + localName
	}
	return key
}

// parseJSONLD adds the properties in the content of a JSON-LD script element.
func (p *htmlParser) parseJSONLD(script []byte) {
	// The JSON may be wrapped in a comment or a CDATA section.
	script = bytes.ReplaceAll(script, []byte("<![CDATA["), nil)
	startOffset := bytes.IndexAny(script, "{[")
	if startOffset < 0 {
		return
	}
	// Unescaped line breaks in strings are a common error, so control characters become spaces.
	script = bytes.Map(func(character rune) rune { return max(character, ' ') }, script[startOffset:])
	decoder := json.NewDecoder(bytes.NewReader(script))
	decoder.UseNumber()
	root, err := decodeJSONValue(decoder, 0)
	if err != nil {
		p.addWarningf("A JSON-LD script is invalid (%v) and is ignored. Check it with a JSON validator.", err)
		return
	}
	for _, topLevelNode := range root.listValues() {
		p.addJSONLDGraph(topLevelNode)
	}
}

// addJSONLDGraph adds the properties of topLevelNode and of the nodes in its @graph.
func (p *htmlParser) addJSONLDGraph(topLevelNode jsonValue) {
	nodes := []jsonValue{topLevelNode}
	if graph, ok := topLevelNode.findMember("@graph"); ok {
		nodes = append(nodes, graph.listValues()...)
	}
	nodesByID := map[string]jsonValue{}
	for _, node := range nodes {
		nodesByID[node.getMemberText("@id")] = node
	}
	delete(nodesByID, "")
	context := jsonLDContext{}
	for _, node := range nodes {
		context.addDefinitions(node)
		p.addJSONLDNode(node, context, nodesByID)
		p.addJSONLDTrail(node)
	}
}

func (p *htmlParser) addJSONLDNode(node jsonValue, context jsonLDContext, nodesByID map[string]jsonValue) {
	var nodeID []byte
	if idMember, ok := node.findMember("@id"); ok {
		nodeID = append([]byte{}, idMember.text...)
	}
	subject := p.newItem(nodeID, []byte(node.getMemberText("@type")), false)
	if strings.HasPrefix(subject.itemType, omekaTypePrefix) {
		p.detector.AddGenerator("Omeka")
	}
	for _, member := range node.children {
		if strings.HasPrefix(member.key, "@") {
			continue
		}
		values := member.listValues()
		if list, ok := member.findMember("@list", "@set"); ok {
			values = list.listValues()
		}
		for _, value := range values {
			if p.isMetadataTruncated {
				return
			}
			if referencedNode, ok := nodesByID[value.getMemberText("@id")]; ok && len(value.children) == 1 {
				value = referencedNode
				p.reserveValueBytes(len(value.children)) // each reference searches the members again
			}
			p.addJSONLDProperty(subject, context.expandKey(member.key), value)
		}
	}
}

func (p *htmlParser) addJSONLDProperty(subject *item, name string, value jsonValue) {
	// A whole site is not a collection, and a Product value marks a paywall.
	valueType := value.getMemberText("@type")
	if strings.Contains(valueType, "WebSite") || strings.Contains(valueType, "Product") {
		return
	}
	label := cmp.Or(value.text, value.getMemberText(jsonLDLabelKeys...))
	valueURL := value.getMemberText("url", "@id")
	hasURL := valueURL != "" && !strings.HasPrefix(valueURL, "_:")
	isURL := hasURL && (prefersURLValue(name) || label == "" && !strings.HasPrefix(name, schemaOrgNamespace))
	text := valueURL
	if !isURL {
		text = html.UnescapeString(label)
	}
	p.addProperty(&property{
		name:     name,
		value:    text,
		language: value.getMemberText("@language"),
		isURL:    isURL,
		source:   metadata.FromJSONLD,
		subject:  subject,
	})
}
