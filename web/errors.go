package web

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"

	"harvest/index"
)

// retryAfterSeconds is the Retry-After header of a response with status 503.
const retryAfterSeconds = "5"

// An httpError is an error with a status code and a message that is safe to show to visitors.
type httpError struct {
	status    int
	messageID messageID
	arguments messageArguments
}

func (e *httpError) Error() string { return fmt.Sprintf("status %d: %s", e.status, e.messageID) }

func newNotFoundError(id messageID) *httpError {
	return &httpError{status: http.StatusNotFound, messageID: id}
}

func newServerBusyError() *httpError {
	return &httpError{status: http.StatusServiceUnavailable, messageID: messageServerBusy}
}

// errorView is the data of error.html.
type errorView struct {
	layoutData
	Message string
}

// apiError is the body of a JSON error response.
type apiError struct {
	Message string `json:"error"`
}

// An errorResponder converts handler errors to responses, and logs the unexpected ones.
type errorResponder struct {
	classifier errorClassifier
	theme      *theme
	logger     *slog.Logger
}

func (e *errorResponder) writeHTMLError(w http.ResponseWriter, r *http.Request, err error) {
	status, message := e.prepareResponse(w, r, err)
	w.Header().Set("Content-Type", htmlContentType)
	w.WriteHeader(status)
	view := errorView{layoutData: layoutData{Title: http.StatusText(status)}, Message: message}
	_ = e.theme.renderPage(w, "error.html", view) // no other response is possible after this one
}

func (e *errorResponder) writeJSONError(w http.ResponseWriter, r *http.Request, err error) {
	status, message := e.prepareResponse(w, r, err)
	_ = writeJSON(w, status, apiError{Message: message}) // fails only if the client has disconnected
}

// prepareResponse sets the headers that all error formats share, and returns the status and message for err.
func (e *errorResponder) prepareResponse(w http.ResponseWriter, r *http.Request, err error) (int, string) {
	httpErr := e.convertError(r, err)
	if httpErr.status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", retryAfterSeconds)
	}
	return httpErr.status, e.theme.messages.formatText(httpErr.messageID, httpErr.arguments)
}

func (e *errorResponder) convertError(r *http.Request, err error) *httpError {
	if httpErr, ok := errors.AsType[*httpError](err); ok {
		return httpErr
	}
	switch {
	case errors.Is(err, index.ErrBadRequest):
		cause := strings.TrimPrefix(err.Error(), index.ErrBadRequest.Error()+": ")
		return &httpError{
			status:    http.StatusBadRequest,
			messageID: messageInvalidSearch,
			arguments: messageArguments{Value: cause},
		}
	case r.Context().Err() != nil || errors.Is(err, context.Canceled):
		return newServerBusyError()
	case e.classifier.IsTransient(err):
		return &httpError{status: http.StatusServiceUnavailable, messageID: messageDatabaseUnavailable}
	}
	e.logger.Error("a request failed", "path", r.URL.Path, "cause", err)
	return &httpError{status: http.StatusInternalServerError, messageID: messageInternalError}
}
