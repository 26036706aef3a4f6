package urlutil

import (
	"slices"
	"strings"
)

// removeTrackingParameters removes the empty parameters of query, and those that identify a session or a campaign.
func removeTrackingParameters(query string) string {
	if query == "" {
		return ""
	}
	parameters := slices.DeleteFunc(strings.Split(query, "&"), func(parameter string) bool {
		return parameter == "" || isTrackingParameter(parameter)
	})
	return strings.Join(parameters, "&")
}

// removePathSessionID removes a session ID that is a path parameter, as in /item;jsessionid=1A2B.
func removePathSessionID(path string) string {
	if !strings.Contains(path, ";") {
		return path
	}
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		parts := strings.Split(segment, ";")
		keptParameters := slices.DeleteFunc(parts[1:], isTrackingParameter) // compacts parts in place
		cleaned := strings.Join(parts[:1+len(keptParameters)], ";")
		// Creating a dot segment would change which resource the URL refers to.
		if cleaned != "." && cleaned != ".." {
			segments[i] = cleaned
		}
	}
	return strings.Join(segments, "/")
}

// isTrackingParameter reports whether parameter, which has the form name=value, identifies a session or a campaign.
func isTrackingParameter(parameter string) bool {
	name, value, _ := strings.Cut(parameter, "=")
	name = strings.ToLower(name)
	switch name {
	case "fbclid", "gclid", "gclsrc", "dclid", "gbraid", "wbraid", "msclkid", "yclid", "twclid", "igshid",
		"mc_cid", "mc_eid", "_ga", "_gl", "_hsenc", "_hsmi", "mkt_tok", "pk_campaign", "pk_kwd",
		"phpsessid", "jsessionid", "cftoken", "cfid", "oscsid", "zenid":
		return true
	case "sid", "sess", "sessid", "session", "sessionid", "session_id":
		// Library catalogs and parliaments also use these names for record numbers. A session ID is long and random.
		return len(value) >= 16 && strings.ContainsAny(value, "0123456789") && !strings.ContainsAny(value, "%+._")
	}
	return strings.HasPrefix(name, "utm_") || strings.HasPrefix(name, "mtm_") || strings.HasPrefix(name, "aspsessionid")
}
