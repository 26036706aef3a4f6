package fetch

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net/http"
	"sync"
)

const (
	maxMissingIssuers   = 3
	maxIssuerURLs       = 2
	maxCertificateBytes = 64 << 10
)

// A chainCompleter downloads the intermediate certificates that a server omits, as browsers do.
// It finds them through the Authority Information Access extension (RFC 5280, section 4.2.2.1).
type chainCompleter struct {
	baseTransport *http.Transport
	rootCAs       *x509.CertPool
	userAgent     string
	// transportsByHost maps a host to an *http.Transport that trusts the intermediate verified for that host.
	transportsByHost sync.Map
}

func (c *chainCompleter) getTransport(host string) *http.Transport {
	if transport, ok := c.transportsByHost.Load(host); ok {
		return transport.(*http.Transport)
	}
	return c.baseTransport
}

// completeChain reports whether it found the certificates that link the server's certificate to a trusted root.
// If so, getTransport returns a transport that accepts the certificate from then on.
func (c *chainCompleter) completeChain(request *http.Request, failure *tls.CertificateVerificationError) bool {
	_, isUnknownAuthority := errors.AsType[x509.UnknownAuthorityError](failure.Err)
	if !isUnknownAuthority || len(failure.UnverifiedCertificates) == 0 {
		return false
	}
	leaf := failure.UnverifiedCertificates[0]
	intermediates := x509.NewCertPool()
	for _, certificate := range failure.UnverifiedCertificates[1:] {
		intermediates.AddCert(certificate)
	}
	options := x509.VerifyOptions{DNSName: request.URL.Hostname(), Roots: c.rootCAs, Intermediates: intermediates}
	certificate := leaf
	for range maxMissingIssuers {
		certificate = c.fetchIssuer(request.Context(), certificate)
		if certificate == nil {
			return false
		}
		intermediates.AddCert(certificate)
		chains, err := leaf.Verify(options)
		if err == nil && len(chains[0]) > 1 {
			c.trustIssuer(request.URL.Host, chains[0][1])
			return true
		}
	}
	return false
}

func (c *chainCompleter) trustIssuer(host string, issuer *x509.Certificate) {
	transport := c.baseTransport.Clone()
	transport.TLSClientConfig.RootCAs = x509.NewCertPool()
	transport.TLSClientConfig.RootCAs.AddCert(issuer)
	c.transportsByHost.Store(host, transport)
}

// fetchIssuer returns the certificate of certificate's issuer, or nil if it cannot be downloaded.
func (c *chainCompleter) fetchIssuer(ctx context.Context, certificate *x509.Certificate) *x509.Certificate {
	issuerURLs := certificate.IssuingCertificateURL
	for _, issuerURL := range issuerURLs[:min(maxIssuerURLs, len(issuerURLs))] {
		if issuer, err := c.fetchCertificate(ctx, issuerURL); err == nil {
			return issuer
		}
	}
	return nil
}

func (c *chainCompleter) fetchCertificate(ctx context.Context, url string) (*x509.Certificate, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", c.userAgent)
	response, err := c.baseTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	der, _ := io.ReadAll(io.LimitReader(response.Body, maxCertificateBytes)) // a truncated certificate fails to parse
	return x509.ParseCertificate(der)
}
