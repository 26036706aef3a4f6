package i18n

import "harvest/internal/model"

const requestAccessAdvice = "ask the site to allow this crawler's User-Agent"

// fetchMessages renders the reasons of requests and responses.
var fetchMessages = catalog{
	model.ReasonTimeout: "the response did not complete within {0}; -timeout raises the limit",
	model.ReasonPrivateAddress: "the host has a private IP address, and no seed names it; " +
		"add it to the seeds if you are authorized to harvest it",
	model.ReasonInvalidCertificate: "the TLS certificate cannot be trusted: {0}",
	model.ReasonUnknownCertificateAuthority: "the TLS certificate cannot be trusted: {0}; " +
		"for a private certificate authority, set SSL_CERT_FILE",
	model.ReasonHTTPSUnsupported:  "the server does not support HTTPS; write the seed with http://",
	model.ReasonHostNotFound:      "DNS has no host named {0}; check its spelling",
	model.ReasonConnectionRefused: "the connection was refused",
	model.ReasonConnectionClosed:  "the server closed the connection before the response was complete",

	model.ReasonRetryAfter:        "the server asks crawlers to pause for {0} (Retry-After)",
	model.ReasonRobotsDisallowed:  "robots.txt disallows the URL on line {0}: {1}",
	model.ReasonRobotsUnreachable: "{0}/robots.txt is unreachable, so no URL of that origin is requested: {cause}",
	model.ReasonOutsideVisitTime:  "robots.txt allows visits only at {0}; harvest the site then",
	model.ReasonRedirectLoop:      "the URL redirects in a loop, or more than 10 times",

	model.ReasonHTTPStatus:           "the server responded with {0}",
	model.ReasonAccessDenied:         "the server responded with {0}; " + requestAccessAdvice,
	model.ReasonInvalidRedirect:      "the server responded with {0}, without an http or https URL in Location",
	model.ReasonBotChallenge:         "the response is a bot challenge; " + requestAccessAdvice,
	model.ReasonUnsupportedMediaType: "the media type {0} is not supported",
	model.ReasonUnrecognizedContent:  "the response has no media type, and its content is in no supported format",
	model.ReasonBodyTooLarge:         "the body is over {0} MB; -max-page-size and -max-file-size raise the limits",
	model.ReasonEmptyBody:            "the response body is empty",
	model.ReasonExtractorPanic:       "extraction failed: {0}",
	model.ReasonNoIndexTags:          "the robots tags say: {0}",
	model.ReasonIncompleteCapture:    "the capture is incomplete: {0}",
	model.ReasonScriptOnlyPage: "the page has only scripts, which are not run; " +
		"'harvest discover' looks for a sitemap or an OAI-PMH endpoint",

	model.ReasonPDFMemoryLimit:        "the PDF needs over {0} MB of memory to read",
	model.ReasonArchiveTooLarge:       "the content of the file is over {0} MB after decompression",
	model.ReasonTooManyArchiveEntries: "the file is an archive of over {0} entries",
	model.ReasonTextTooLarge:          "the text is over {0} MB, the limit for a file of this size",
	model.ReasonMetadataTooLarge:      "the metadata is over {0} MB",
	model.ReasonTooManyTerms:          "the text has over {0} different words",
	model.ReasonTooManyStatements:     "the metadata has over {0} values",
	model.ReasonXMLLimit:              "the file cannot be read: {0}",
	model.ReasonHeaderTooLarge:        "the response header is over {0} kB",
	model.ReasonTooManyRevisits:       "the capture repeats a body that was already imported for {0} other URLs",

	model.ReasonTrapRepeatedSegments: "the path repeats {0} more than {1} times",
	model.ReasonTrapURLTemplate:      "the last {0} pages with the URL template {1} had no new content",
	model.ReasonTrapQueryVariants:    "over {0} query variants of {1} had no new content",
}
