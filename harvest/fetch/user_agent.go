package fetch

import (
	"strings"

	"harvest/internal/version"
)

// FormatUserAgent returns the User-Agent header for the product token agent and the operator's optional contact.
// An agent without a version gets the version of this program.
func FormatUserAgent(agent, contact string) string {
	if !strings.Contains(agent, "/") {
		agent += "/" + version.GetVersion()
	}
	if contact == "" {
		return agent
	}
	// The contact is a comment, in which backslashes and parentheses are escaped (RFC 9110, section 5.6.5).
	return agent + " (+" + strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`).Replace(contact) + ")"
}
