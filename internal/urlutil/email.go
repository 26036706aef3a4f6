package urlutil

import (
	"net/mail"
	"strings"
)

// ExtractEmailAddress returns the email address in contact, or "" if there is none. contact may have a form
// such as "mailto:desk@example.edu?subject=Crawler" or "Desk <desk@example.edu>".
func ExtractEmailAddress(contact string) string {
	contact, _, _ = strings.Cut(strings.TrimPrefix(contact, "mailto:"), "?")
	parsed, err := mail.ParseAddress(contact)
	if err != nil {
		return ""
	}
	return parsed.Address
}
