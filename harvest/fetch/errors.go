package fetch

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"syscall"
	"time"

	"harvest/harvest/robots"
	"harvest/internal/i18n"
	"harvest/internal/model"
)

// A Failure is a request that received no complete response. It implements [model.ReasonError].
type Failure struct {
	// Transient is true if a retry may succeed.
	Transient bool

	reason model.Reason
	cause  error
}

func newTransientFailure(reason model.Reason, cause error) *Failure {
	return &Failure{Transient: true, reason: reason, cause: cause}
}

func newPermanentFailure(reason model.Reason, cause error) *Failure {
	return &Failure{reason: reason, cause: cause}
}

func (f *Failure) Error() string { return i18n.FormatReason(f.reason) }
func (f *Failure) Unwrap() error { return f.cause }

// GetReason returns the cause of the failure.
func (f *Failure) GetReason() model.Reason { return f.reason }

// IsTransient reports whether err is a [Failure] that a retry may resolve.
func IsTransient(err error) bool {
	failure, ok := errors.AsType[*Failure](err)
	return ok && failure.Transient
}

// classifyError converts an error of the HTTP client to a Failure. An unrecognized error counts as transient.
func classifyError(err error) *Failure {
	if urlError, ok := errors.AsType[*url.Error](err); ok {
		err = urlError.Err
	}
	certificateError, isCertificateError := errors.AsType[*tls.CertificateVerificationError](err)
	dnsError, isDNSError := errors.AsType[*net.DNSError](err)
	switch {
	case errors.Is(err, ErrPrivateAddress):
		return newPermanentFailure(model.NewReason(model.ReasonPrivateAddress), err)
	case isCertificateError:
		return newPermanentFailure(newCertificateReason(certificateError.Err), err)
	case errors.As(err, new(tls.RecordHeaderError)), errors.Is(err, http.ErrSchemeMismatch):
		return newPermanentFailure(model.NewReason(model.ReasonHTTPSUnsupported), err)
	case isDNSError && dnsError.IsNotFound:
		return newPermanentFailure(model.NewReason(model.ReasonHostNotFound, dnsError.Name), err)
	case errors.Is(err, syscall.ECONNREFUSED):
		return newTransientFailure(model.NewReason(model.ReasonConnectionRefused), err)
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return newTransientFailure(model.NewReason(model.ReasonConnectionClosed), err)
	}
	return newTransientFailure(model.NewReason(model.ReasonText, err.Error()), err)
}

func newCertificateReason(verificationError error) model.Reason {
	message := strings.TrimPrefix(verificationError.Error(), "x509: ")
	if _, ok := errors.AsType[x509.UnknownAuthorityError](verificationError); ok {
		return model.NewReason(model.ReasonUnknownCertificateAuthority, message)
	}
	return model.NewReason(model.ReasonInvalidCertificate, message)
}

// A RetryAfterError reports that a site has requested a pause longer than [MaxPause].
type RetryAfterError struct{ Delay time.Duration }

func (e *RetryAfterError) Error() string { return i18n.FormatReason(e.GetReason()) }

// GetReason returns [model.ReasonRetryAfter].
func (e *RetryAfterError) GetReason() model.Reason {
	return model.NewReason(model.ReasonRetryAfter, e.Delay.Round(time.Second).String())
}

// A DisallowedError identifies the robots.txt rule that disallows a URL.
type DisallowedError struct{ Verdict robots.Verdict }

func (e *DisallowedError) Error() string { return i18n.FormatReason(e.GetReason()) }

// GetReason returns [model.ReasonRobotsDisallowed].
func (e *DisallowedError) GetReason() model.Reason {
	return model.NewReason(model.ReasonRobotsDisallowed, strconv.Itoa(e.Verdict.Line), e.Verdict.Rule)
}

// A VisitTimeError reports that the current time is outside the Visit-time ranges of robots.txt.
type VisitTimeError struct{ VisitTimes robots.VisitTimes }

func (e *VisitTimeError) Error() string { return i18n.FormatReason(e.GetReason()) }

// GetReason returns [model.ReasonOutsideVisitTime].
func (e *VisitTimeError) GetReason() model.Reason {
	return model.NewReason(model.ReasonOutsideVisitTime, e.VisitTimes.String())
}

// A robotsUnreachableError reports that the robots.txt of origin could not be fetched.
type robotsUnreachableError struct {
	origin string
	cause  error
}

func (e *robotsUnreachableError) Error() string { return i18n.FormatReason(e.GetReason()) }
func (e *robotsUnreachableError) Unwrap() error { return e.cause }

func (e *robotsUnreachableError) GetReason() model.Reason {
	return model.NewReason(model.ReasonRobotsUnreachable, e.origin).WithCause(model.GetErrorReason(e.cause))
}
