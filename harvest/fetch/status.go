package fetch

import (
	"net/http"
	"strconv"
	"strings"

	"harvest/internal/model"
)

// IsRetryableStatus reports whether a request that received statusCode should be retried.
func IsRetryableStatus(statusCode int) bool {
	return statusCode == http.StatusTooManyRequests || statusCode == http.StatusRequestTimeout || statusCode >= 500
}

// FormatStatus returns statusCode with its text, as in "404 Not Found".
func FormatStatus(statusCode int) string {
	return strings.TrimSpace(strconv.Itoa(statusCode) + " " + http.StatusText(statusCode))
}

// NewStatusReason returns the [model.ReasonHTTPStatus] for statusCode.
func NewStatusReason(statusCode int) model.Reason {
	return model.NewReason(model.ReasonHTTPStatus, FormatStatus(statusCode))
}

func isSuccessStatus(statusCode int) bool { return statusCode/100 == 2 }

// normalizeStatus maps an unknown 2xx status to 200 (RFC 9110, section 15).
// Other unknown statuses need no mapping, because callers treat them by class.
func normalizeStatus(statusCode int) int {
	if isSuccessStatus(statusCode) && http.StatusText(statusCode) == "" {
		return http.StatusOK
	}
	return statusCode
}
