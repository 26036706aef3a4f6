package oaipmh

import (
	"cmp"

	"harvest/internal/xmlutil"
)

// parseSet parses the set element that is the current element of reader.
func parseSet(reader *xmlutil.Reader) Set {
	var set Set
	for element := range reader.IterateChildren() {
		switch element.Name.Local {
		case "setSpec":
			set.Spec = reader.ReadText()
		case "setName":
			set.Name = readTruncatedText(reader, maxSetNameRunes)
		case "setDescription":
			set.Description = cmp.Or(set.Description, parseSetDescription(reader))
		}
	}
	return set
}

// parseSetDescription returns the first non-empty dc:description in the containers of a setDescription element.
func parseSetDescription(reader *xmlutil.Reader) string {
	var description string
	for range reader.IterateChildren() {
		for element := range reader.IterateChildren() {
			if description == "" && element.Name.Local == "description" && IsDublinCoreNamespace(element.Name.Space) {
				description = readTruncatedText(reader, maxSetDescriptionRunes)
			}
		}
	}
	return description
}
