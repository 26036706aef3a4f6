package web

import (
	"fmt"
	"strings"
	"text/template"
)

// A messageID is the name of a template in templates/messages.tmpl.
type messageID string

// Errors.
const (
	messageCollectionNotFound   messageID = "error.collection-not-found"
	messageCoverageListNotFound messageID = "error.coverage-list-not-found"
	messageDatabaseUnavailable  messageID = "error.database-unavailable"
	messageDocumentNotFound     messageID = "error.document-not-found"
	messageFacetNotFound        messageID = "error.facet-not-found"
	messageFileNotFound         messageID = "error.file-not-found"
	messageInternalError        messageID = "error.internal"
	messageInvalidNumber        messageID = "error.invalid-number"
	messageInvalidSearch        messageID = "error.invalid-search"
	messagePageNotFound         messageID = "error.page-not-found"
	messageServerBusy           messageID = "error.server-busy"
	messageURLTooLong           messageID = "error.url-too-long"
)

// Page titles.
const (
	messageAdvancedTitle    messageID = "title.advanced"
	messageBrowseTitle      messageID = "title.browse"
	messageCollectionsTitle messageID = "title.collections"
	messageCoverageTitle    messageID = "title.coverage"
	messageHelpTitle        messageID = "title.help"
	messageStatusTitle      messageID = "title.status"
)

// Labels.
const (
	messageCollectionSearch      messageID = "label.collection-search"
	messageFlatLayout            messageID = "label.flat-layout"
	messageGroupFilter           messageID = "label.group-filter"
	messageGroupedLayout         messageID = "label.grouped-layout"
	messageOpenSearchDescription messageID = "label.opensearch-description"
	messageOrderByCount          messageID = "label.order-by-count"
	messageOrderByName           messageID = "label.order-by-name"
	messageTruncatedByline       messageID = "label.truncated-byline"
)

// The provenance of a statement.
const (
	messageDublinCoreOrigin messageID = "origin.dublin-core"
	messageMappedOrigin     messageID = "origin.mapped"
	messageOAIOrigin        messageID = "origin.oai"
	messageOperatorOrigin   messageID = "origin.operator"
)

// messageArguments is the data of a message template. messages.tmpl documents the fields for each message.
type messageArguments struct {
	Name  string
	Value string
}

// A messageCatalog formats the text that handlers put in views and error responses.
// The result is plain text, which the page template or the encoder escapes.
type messageCatalog struct {
	templates *template.Template
	// texts holds the output of each template for empty arguments.
	texts map[messageID]string
}

// parseMessages parses the built-in definitions and then overrideSource, which may redefine any subset of them.
func parseMessages(builtInSource, overrideSource []byte) (*messageCatalog, error) {
	templates, err := template.New(messagesFileName).Parse(string(builtInSource))
	if err != nil {
		return nil, err
	}
	overrides, err := template.New(messagesFileName).Parse(string(overrideSource))
	if err != nil {
		return nil, err
	}
	for _, override := range overrides.Templates() {
		if templates.Lookup(override.Name()) == nil {
			return nil, fmt.Errorf("%s defines %q, which is not a built-in message", messagesFileName, override.Name())
		}
		if _, err := templates.AddParseTree(override.Name(), override.Tree); err != nil {
			return nil, err
		}
	}
	catalog := &messageCatalog{templates: templates, texts: map[messageID]string{}}
	for _, message := range templates.Templates() {
		var text strings.Builder
		if err := message.Execute(&text, messageArguments{}); err != nil {
			return nil, err
		}
		catalog.texts[messageID(message.Name())] = text.String()
	}
	return catalog, nil
}

// getText returns a message that has no arguments.
func (c *messageCatalog) getText(id messageID) string { return c.texts[id] }

// formatText returns a message with its arguments. If the template fails, it returns the text for empty arguments.
func (c *messageCatalog) formatText(id messageID, arguments messageArguments) string {
	var text strings.Builder
	if err := c.templates.ExecuteTemplate(&text, string(id), arguments); err != nil {
		return c.getText(id)
	}
	return text.String()
}

// capitalizeASCII converts the first byte of a non-empty ASCII identifier, such as a facet name, to upper case.
func capitalizeASCII(identifier string) string {
	return strings.ToUpper(identifier[:1]) + identifier[1:]
}
