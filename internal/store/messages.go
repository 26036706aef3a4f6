package store

import (
	"time"

	"harvest/internal/model"
	"harvest/metadata"
)

// This file is the schema of the encoded columns. codec.go gives the rules for changing it.

// visitDescriptionFields defines sources.description: a document without its text and the fields that have a column.
// A new field of the content must also be added to [model.ComputeDigest].
func visitDescriptionFields(codec *codec, document *metadata.Document) {
	visitString(codec, 1, &document.Kind)
	visitString(codec, 2, &document.MediaType)
	visitString(codec, 3, &document.Platform)
	visitString(codec, 4, &document.Title)
	visitString(codec, 5, &document.Language)
	visitStrings(codec, 6, &document.RobotsTags)
	visitBool(codec, 7, &document.Index)
	visitBool(codec, 8, &document.Follow)
	visitOptionalInteger(codec, 9, &document.MaxSnippet)
	visitMessages(codec, 10, &document.Statements, visitStatementFields)
	visitMessages(codec, 11, &document.Relations, visitRelationFields)
	visitStrings(codec, 12, &document.Frames)
	visitString(codec, 13, &document.Canonical)
	visitStrings(codec, 14, &document.Warnings)
	visitMessages(codec, 15, &document.ParentHints, visitParentHintFields)
}

func visitStatementFields(codec *codec, statement *metadata.Statement) {
	visitString(codec, 1, &statement.Term)
	visitString(codec, 2, &statement.Element)
	visitString(codec, 3, &statement.Value)
	visitString(codec, 4, &statement.Normalized)
	visitString(codec, 5, &statement.Scheme)
	visitString(codec, 6, &statement.Lang)
	visitString(codec, 7, &statement.Source)
	visitString(codec, 8, &statement.Name)
	visitBool(codec, 9, &statement.DC)
}

func visitRelationFields(codec *codec, relation *metadata.Relation) {
	visitString(codec, 1, &relation.Kind)
	visitString(codec, 2, &relation.URL)
	visitString(codec, 3, &relation.Label)
}

func visitParentHintFields(codec *codec, hint *metadata.ParentHint) {
	visitString(codec, 1, &hint.Evidence)
	visitString(codec, 2, &hint.URL)
	visitString(codec, 3, &hint.Label)
	visitInteger(codec, 4, &hint.Level)
}

// visitSummaryFields defines sources.summary.
func visitSummaryFields(codec *codec, summary *model.SourceSummary) {
	visitString(codec, 1, &summary.Kind)
	visitString(codec, 2, &summary.Title)
	visitInteger(codec, 3, &summary.Fingerprint)
	visitString(codec, 4, &summary.MinHash)
	visitString(codec, 5, &summary.RedirectURL)
	visitString(codec, 6, &summary.CanonicalURL)
	visitMessages(codec, 7, &summary.Relations, visitRelationFields)
	visitStrings(codec, 8, &summary.Frames)
	visitStrings(codec, 9, &summary.Identifiers)
	visitMessage(codec, 10, &summary.InheritableHashes, visitInheritableHashFields)
	visitMessages(codec, 11, &summary.ParentHints, visitParentHintFields)
	visitInteger(codec, 20, &summary.LeadHash)
	visitInteger(codec, 21, &summary.Profile.ProfileID)
	visitInteger(codec, 22, &summary.Profile.SampleRank)
	visitString(codec, 23, &summary.DetectedLanguage)
	visitBool(codec, 24, &summary.IsLanguageUndeclared)
}

func visitInheritableHashFields(codec *codec, hashes *model.InheritableHashes) {
	for i := range hashes {
		visitInteger(codec, fieldNumber(i+1), &hashes[i])
	}
}

// visitNodeInputFields defines documents.inputs, which also holds the derived fields that have no column.
func visitNodeInputFields(codec *codec, node *model.Node) {
	visitMessages(codec, 1, &node.Inputs.Sources, visitNodeSourceFields)
	visitString(codec, 2, &node.Inputs.SeedCollection)
	visitString(codec, 3, &node.Inputs.SeedSubject)
	visitString(codec, 4, &node.Parent.Label)
	visitBool(codec, 5, &node.Parent.IsInferred)
	visitString(codec, 6, &node.Parent.ParentKey)
	visitMessages(codec, 7, &node.OtherParents, visitParentFields)
}

func visitParentFields(codec *codec, parent *model.Parent) {
	visitString(codec, 1, &parent.Key)
	visitString(codec, 2, &parent.Label)
	visitBool(codec, 3, &parent.IsInferred)
	visitString(codec, 4, &parent.ParentKey)
}

func visitNodeSourceFields(codec *codec, source *model.NodeSource) {
	visitMessage(codec, 1, &source.Revision, visitRevisionFields)
	visitBool(codec, 2, &source.IsRecord)
	visitInteger(codec, 3, &source.Role)
	visitMessage(codec, 4, &source.Summary, visitSummaryFields)
	visitString(codec, 5, &source.RepositorySite)
}

func visitRevisionFields(codec *codec, revision *model.SourceRevision) {
	visitInteger(codec, 1, &revision.SourceID)
	visitInteger(codec, 2, &revision.Number)
}

// visitCompositionFields defines documents.composition.
func visitCompositionFields(codec *codec, composition *model.DocumentComposition) {
	visitMessages(codec, 1, &composition.Sources, visitRevisionFields)
	visitStrings(codec, 2, &composition.AncestorKeys)
	visitBool(codec, 3, &composition.IsCollection)
	visitString(codec, 4, &composition.OutermostFramesetURL)
	visitMessages(codec, 5, &composition.Inheritances, visitInheritanceFields)
	visitString(codec, 6, &composition.SeedCollection)
	visitString(codec, 7, &composition.SeedSubject)
	visitBool(codec, 8, &composition.IsParentInferred)
	visitMessages(codec, 9, &composition.OtherPaths, visitPathFields)
	visitMessage(codec, 20, &composition.Enrichment, visitEnrichmentFields)
}

func visitPathFields(codec *codec, keys *[]string) { visitStrings(codec, 1, keys) }

func visitInheritanceFields(codec *codec, inheritance *model.Inheritance) {
	visitString(codec, 1, &inheritance.FromURL)
	visitInteger(codec, 2, &inheritance.SourceID)
	visitString(codec, 3, &inheritance.Element)
	visitBool(codec, 4, &inheritance.IsWholeDescription)
	visitInteger(codec, 5, &inheritance.Version)
}

// visitStagedSourceFields defines a staged replacement: a whole source in one value.
func visitStagedSourceFields(codec *codec, source *EncodedSource) {
	visitString(codec, 1, &source.URL)
	visitString(codec, 2, &source.RecordKey)
	visitString(codec, 3, &source.SeedKey)
	visitInteger(codec, 4, &source.Role)
	visitTime(codec, 5, &source.FetchedAt)
	visitMessage(codec, 6, &source.Validators, visitValidatorFields)
	visitInteger(codec, 7, &source.Digest)
	visitMessage(codec, 8, &source.Summary, visitSummaryFields)
	visitBytes(codec, 9, &source.description)
	visitBytes(codec, 10, &source.text)
	visitMessage(codec, 11, &source.rawRecord, visitRawRecordFields)
}

func visitValidatorFields(codec *codec, validators *model.Validators) {
	visitString(codec, 1, &validators.ETag)
	visitString(codec, 2, &validators.LastModified)
	visitInteger(codec, 3, &validators.ExtractionVersion)
	visitInteger(codec, 4, &validators.BodyHash)
}

func visitRawRecordFields(codec *codec, record *encodedRawRecord) {
	visitString(codec, 1, &record.metadataPrefix)
	visitInteger(codec, 2, &record.crosswalkVersion)
	visitBytes(codec, 3, &record.compressedXML)
}

// visitTime stores Unix seconds. An absent field decodes as the Unix epoch.
func visitTime(codec *codec, number fieldNumber, value *time.Time) {
	var seconds int64
	if !codec.isDecoding {
		seconds = value.Unix()
	}
	visitInteger(codec, number, &seconds)
	if codec.isDecoding {
		*value = time.Unix(seconds, 0).UTC()
	}
}
