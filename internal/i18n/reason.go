// Package i18n turns reason codes and counts into text for people.
package i18n

import (
	"strconv"
	"strings"

	"harvest/internal/model"
)

// A catalog has the message template of each reason code. In a template, {0}, {1} and so on
// stand for the reason's arguments, and {cause} for its rendered cause.
type catalog map[model.ReasonCode]string

var catalogs = []catalog{{model.ReasonText: "{0}"}, fetchMessages, crawlMessages}

// FormatReason renders reason in English. The zero reason gives the empty string.
func FormatReason(reason model.Reason) string {
	var replacements []string
	for i, arg := range reason.Args {
		replacements = append(replacements, "{"+strconv.Itoa(i)+"}", arg)
	}
	if reason.Cause != nil {
		replacements = append(replacements, "{cause}", FormatReason(*reason.Cause))
	}
	for _, messages := range catalogs {
		if template, ok := messages[reason.Code]; ok {
			return strings.NewReplacer(replacements...).Replace(template)
		}
	}
	// A newer worker on a shared store may have written a code that this version does not know.
	return strings.Join(append([]string{string(reason.Code)}, reason.Args...), " ")
}

// FormatReasons renders reasons as one line.
func FormatReasons(reasons []model.Reason) string {
	messages := make([]string, len(reasons))
	for i, reason := range reasons {
		messages[i] = FormatReason(reason)
	}
	return strings.Join(messages, "; ")
}

// NewError returns a [model.ReasonError] whose message is the rendered reason.
func NewError(reason model.Reason) error { return &reasonError{reason} }

type reasonError struct{ reason model.Reason }

func (e *reasonError) Error() string           { return FormatReason(e.reason) }
func (e *reasonError) GetReason() model.Reason { return e.reason }
