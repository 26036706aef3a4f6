package model

// Reasons of requests that received no complete response.
const (
	// ReasonTimeout means that the response did not complete in time. Arguments: the timeout, such as "30s".
	ReasonTimeout ReasonCode = "timeout"
	// ReasonPrivateAddress means that the host has a private IP address and is not a seed's host. No arguments.
	ReasonPrivateAddress ReasonCode = "private_address"
	// ReasonInvalidCertificate means that certificate verification failed. Arguments: the verification error.
	ReasonInvalidCertificate ReasonCode = "invalid_certificate"
	// ReasonUnknownCertificateAuthority means that the certificate chain has no trusted root.
	// Arguments: the verification error.
	ReasonUnknownCertificateAuthority ReasonCode = "unknown_certificate_authority"
	// ReasonHTTPSUnsupported means that the server of an https URL does not use TLS. No arguments.
	ReasonHTTPSUnsupported ReasonCode = "https_unsupported"
	// ReasonHostNotFound means that DNS has no record of the host. Arguments: the host name.
	ReasonHostNotFound ReasonCode = "host_not_found"
	// ReasonConnectionRefused means that the server refused the TCP connection. No arguments.
	ReasonConnectionRefused ReasonCode = "connection_refused"
	// ReasonConnectionClosed means that the connection ended in the middle of the response. No arguments.
	ReasonConnectionClosed ReasonCode = "connection_closed"
)

// Reasons of requests that the politeness rules prevent.
const (
	// ReasonRetryAfter means that Retry-After exceeds the longest pause of a run. Arguments: the duration.
	ReasonRetryAfter ReasonCode = "retry_after"
	// ReasonRobotsDisallowed means that robots.txt disallows the URL. Arguments: the line number, the rule.
	ReasonRobotsDisallowed ReasonCode = "robots_disallowed"
	// ReasonRobotsUnreachable means that robots.txt could not be fetched, which disallows its whole origin.
	// Arguments: the origin. Cause: the failure of the request.
	ReasonRobotsUnreachable ReasonCode = "robots_unreachable"
	// ReasonOutsideVisitTime means that Visit-time in robots.txt excludes the current time.
	// Arguments: the allowed time ranges.
	ReasonOutsideVisitTime ReasonCode = "outside_visit_time"
	// ReasonRedirectLoop means that a redirect chain is circular or too long. No arguments.
	ReasonRedirectLoop ReasonCode = "redirect_loop"
)

// Reasons of responses that yield no document.
const (
	// ReasonHTTPStatus means that the status is not a success. Arguments: the status, such as "404 Not Found".
	ReasonHTTPStatus ReasonCode = "http_status"
	// ReasonAccessDenied means that the status is 401, 403 or 451. Arguments: the status with its text.
	ReasonAccessDenied ReasonCode = "access_denied"
	// ReasonInvalidRedirect means that a 3xx response has no usable Location. Arguments: the status with its text.
	ReasonInvalidRedirect ReasonCode = "invalid_redirect"
	// ReasonBotChallenge means that the response is a bot challenge. No arguments.
	ReasonBotChallenge ReasonCode = "bot_challenge"
	// ReasonUnsupportedMediaType means that no extractor handles the response. Arguments: the media type.
	ReasonUnsupportedMediaType ReasonCode = "unsupported_media_type"
	// ReasonUnrecognizedContent means that the response has no media type and no supported format. No arguments.
	ReasonUnrecognizedContent ReasonCode = "unrecognized_content"
	// ReasonBodyTooLarge means that the body exceeds its size limit. Arguments: the limit in megabytes.
	ReasonBodyTooLarge ReasonCode = "body_too_large"
	// ReasonEmptyBody means that a successful response has no body. No arguments.
	ReasonEmptyBody ReasonCode = "empty_body"
	// ReasonExtractorPanic means that the extractor panicked. Arguments: the panic value.
	ReasonExtractorPanic ReasonCode = "extractor_panic"
	// ReasonNoIndexTags means that robots tags forbid indexing. Arguments: the tags, joined with "; ".
	ReasonNoIndexTags ReasonCode = "noindex_tags"
	// ReasonScriptOnlyPage means that the page has no content without JavaScript. No arguments.
	ReasonScriptOnlyPage ReasonCode = "script_only_page"
	// ReasonIncompleteCapture means that a WARC record has only part of a response. Arguments: the read error.
	ReasonIncompleteCapture ReasonCode = "incomplete_capture"
)

// Reasons of inputs that expand past a limit. The only argument of each is that limit.
const (
	// ReasonPDFMemoryLimit means that a PDF needs more megabytes of memory than its sandbox has.
	ReasonPDFMemoryLimit ReasonCode = "pdf_memory_limit"
	// ReasonArchiveTooLarge means that entries of a ZIP archive decompress to too many megabytes.
	ReasonArchiveTooLarge ReasonCode = "archive_too_large"
	// ReasonTooManyArchiveEntries means that a ZIP archive has too many entries.
	ReasonTooManyArchiveEntries ReasonCode = "too_many_archive_entries"
	// ReasonTextTooLarge means that a file has too many megabytes of text.
	ReasonTextTooLarge ReasonCode = "text_too_large"
	// ReasonMetadataTooLarge means that a file or a record has too many megabytes of metadata.
	ReasonMetadataTooLarge ReasonCode = "metadata_too_large"
	// ReasonTooManyTerms means that a document has too many different words. Arguments: the limit.
	ReasonTooManyTerms ReasonCode = "too_many_terms"
	// ReasonTooManyStatements means that a file or a record has too many metadata values.
	ReasonTooManyStatements ReasonCode = "too_many_statements"
	// ReasonXMLLimit means that XML exceeds a limit of the parser, which the argument describes.
	ReasonXMLLimit ReasonCode = "xml_limit"
	// ReasonHeaderTooLarge means that the header fields that classify a capture have too many kilobytes.
	ReasonHeaderTooLarge ReasonCode = "header_too_large"
	// ReasonTooManyRevisits means that too many WARC revisit records repeat one body.
	ReasonTooManyRevisits ReasonCode = "too_many_revisits"
)

// Reasons of URLs in crawler traps.
const (
	// ReasonTrapRepeatedSegments means that the path repeats a sequence of segments.
	// Arguments: the sequence, the most repetitions allowed.
	ReasonTrapRepeatedSegments ReasonCode = "trap_repeated_segments"
	// ReasonTrapURLTemplate means that consecutive pages of the URL's template had no new content.
	// Arguments: the page count, the URL template.
	ReasonTrapURLTemplate ReasonCode = "trap_url_template"
	// ReasonTrapQueryVariants means that many query variants of the URL's path had no new content.
	// Arguments: the page count, the path template.
	ReasonTrapQueryVariants ReasonCode = "trap_query_variants"
)
