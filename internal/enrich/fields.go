package enrich

import "strings"

const (
	// maxLabelBytes exceeds the length of every field label.
	maxLabelBytes = 32
	// maxFieldValueBlocks limits the number of values between two labels of a field table.
	maxFieldValueBlocks = 12
)

// markFields sets isContent for the labels and values of the fields of a catalogue record.
// Most items of a collection have the same rights statement or publisher, which is their content nevertheless.
func markFields(blocks []block) {
	labelIndex := -1
	for i := range blocks {
		if !isFieldLabel(blocks[i].text) {
			continue
		}
		start := i
		if labelIndex >= 0 && i-labelIndex <= maxFieldValueBlocks+1 {
			start = labelIndex
		}
		for j := start; j < min(len(blocks), i+2); j++ {
			blocks[j].isContent = true
		}
		labelIndex = i
	}
}

// isFieldRow reports whether blocks[index] holds a label and its value. The cells of a table row are separated only
// by a space, so without a colon an adjacent block must begin with a label too.
func isFieldRow(blocks []block, index int) bool {
	text := blocks[index].text
	if label, _, ok := strings.Cut(text[:min(len(text), maxLabelBytes)], ":"); ok && isFieldLabel(label) {
		return true
	}
	startsWithLabel := func(i int) bool {
		if i < 0 || i >= len(blocks) {
			return false
		}
		firstWord, _, hasValue := strings.Cut(blocks[i].text, " ")
		return hasValue && isFieldLabel(firstWord)
	}
	return startsWithLabel(index) && (startsWithLabel(index-1) || startsWithLabel(index+1))
}

// isFieldLabel reports whether text is a usual label of a catalogue field, with or without a colon.
func isFieldLabel(text string) bool {
	if len(text) > maxLabelBytes || text == "" || 'a' <= text[0] && text[0] <= 'z' {
		return false
	}
	switch strings.ToLower(strings.TrimRight(text, ": ")) {
	case "title", "creator", "author", "artist", "photographer", "contributor", "subject", "subjects", "keywords",
		"description", "abstract", "publisher", "date", "date created", "date issued", "type", "format", "extent",
		"identifier", "source", "language", "relation", "coverage", "spatial coverage", "temporal coverage",
		"rights", "rights statement", "rights holder", "access rights", "license", "licence", "use and reproduction",
		"conditions governing use", "conditions governing access", "provenance", "medium", "material", "materials",
		"dimensions", "genre", "collection", "is part of", "repository", "credit", "credit line", "location",
		"original format", "physical description", "holding institution", "contributing institution",
		"titel", "urheber", "autor", "thema", "beschreibung", "verlag", "datum", "quelle", "sprache", "rechte",
		"lizenz", "sammlung", "titre", "créateur", "auteur", "sujet", "éditeur", "identifiant", "langue", "droits",
		"couverture", "título", "creador", "materia", "descripción", "editor", "fecha", "fuente", "idioma",
		"derechos", "colección", "titolo", "autore", "soggetto", "descrizione", "editore", "diritti", "assunto",
		"descrição", "direitos", "onderwerp", "beschrijving", "uitgever", "rechten":
		return true
	}
	return false
}
