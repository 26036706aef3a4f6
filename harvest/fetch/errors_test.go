package fetch

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/url"
	"syscall"
	"testing"

	"harvest/internal/model"
	"harvest/internal/testutil"
)

func TestClassifyError_AssignsReasonAndTransience(t *testing.T) {
	for _, testCase := range []struct {
		err               error
		expectedCode      model.ReasonCode
		expectedTransient bool
	}{
		{ErrPrivateAddress, model.ReasonPrivateAddress, false},
		{&tls.CertificateVerificationError{Err: errors.New("x509: expired")}, model.ReasonInvalidCertificate, false},
		{
			&tls.CertificateVerificationError{Err: x509.UnknownAuthorityError{}},
			model.ReasonUnknownCertificateAuthority, false,
		},
		{tls.RecordHeaderError{}, model.ReasonHTTPSUnsupported, false},
		{&net.DNSError{Name: "example.org", IsNotFound: true}, model.ReasonHostNotFound, false},
		{&net.DNSError{Name: "example.org", IsTimeout: true}, model.ReasonText, true},
		{syscall.ECONNREFUSED, model.ReasonConnectionRefused, true},
		{io.ErrUnexpectedEOF, model.ReasonConnectionClosed, true},
	} {
		failure := classifyError(&url.Error{Op: "Get", URL: "https://example.org/", Err: testCase.err})
		testutil.AssertEqual(t, "code of "+testCase.err.Error(), failure.GetReason().Code, testCase.expectedCode)
		testutil.AssertEqual(t, "transience of "+testCase.err.Error(), IsTransient(failure), testCase.expectedTransient)
	}
}
