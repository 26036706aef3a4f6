package fetch_test

import (
	"crypto/ed25519"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"io"
	"log"
	"math/big"
	"net"
	"net/http/httptest"
	"testing"
	"time"

	"harvest/harvest/fetch"
	. "harvest/internal/testutil"
)

type keyPair struct {
	certificate *x509.Certificate
	privateKey  ed25519.PrivateKey
}

type certificateOption func(template *x509.Certificate)

func setExpired(template *x509.Certificate) { template.NotAfter = time.Now().Add(-time.Hour) }

func setIssuerURL(url string) certificateOption {
	return func(template *x509.Certificate) { template.IssuingCertificateURL = []string{url} }
}

// issueCertificate returns a certificate signed by issuer, or a self-signed one if issuer is nil.
func issueCertificate(t *testing.T, commonName string, issuer *keyPair, options ...certificateOption) *keyPair {
	publicKey, privateKey, err := ed25519.GenerateKey(nil)
	RequireNoError(t, err)
	template := &x509.Certificate{
		SerialNumber:          big.NewInt(1),
		Subject:               pkix.Name{CommonName: commonName},
		NotBefore:             time.Now().Add(-2 * time.Hour),
		NotAfter:              time.Now().Add(time.Hour),
		IsCA:                  commonName != "leaf",
		BasicConstraintsValid: true,
		IPAddresses:           []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	for _, applyOption := range options {
		applyOption(template)
	}
	if issuer == nil {
		issuer = &keyPair{template, privateKey}
	}
	der, err := x509.CreateCertificate(nil, template, issuer.certificate, publicKey, issuer.privateKey)
	RequireNoError(t, err)
	certificate, err := x509.ParseCertificate(der)
	RequireNoError(t, err)
	return &keyPair{certificate, privateKey}
}

// startTLSServer returns the URL of a server that sends only the certificate of leaf.
func startTLSServer(t *testing.T, leaf *keyPair) string {
	server := httptest.NewUnstartedServer(ServeText("secure"))
	certificate := tls.Certificate{Certificate: [][]byte{leaf.certificate.Raw}, PrivateKey: leaf.privateKey}
	server.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}}
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	return server.URL + "/"
}

func TestCollyFetcher_VerifiesCertificateChain(t *testing.T) {
	root := issueCertificate(t, "root", nil)
	intermediate := issueCertificate(t, "intermediate", root)
	untrusted := issueCertificate(t, "untrusted", nil)
	routes := Routes{
		"/intermediate": ServeText(string(intermediate.certificate.Raw)),
		"/untrusted":    ServeText(string(untrusted.certificate.Raw)),
	}
	allowedSite := NewSite(t, routes)
	unlistedSite := NewSite(t, routes)
	rootCAs := x509.NewCertPool()
	rootCAs.AddCert(root.certificate)
	for _, testCase := range []struct {
		name          string
		issuer        *keyPair
		option        certificateOption
		expectedError string
	}{
		{"valid", root, func(*x509.Certificate) {}, ""},
		{"expired", root, setExpired, "expired"},
		{"missing intermediate", intermediate, setIssuerURL(allowedSite.URL + "/intermediate"), ""},
		{"untrusted issuer", untrusted, setIssuerURL(allowedSite.URL + "/untrusted"), "SSL_CERT_FILE"},
		{"issuer on a private host", intermediate, setIssuerURL(unlistedSite.URL + "/intermediate"), "certificate"},
	} {
		t.Run(testCase.name, func(t *testing.T) {
			url := startTLSServer(t, issueCertificate(t, "leaf", testCase.issuer, testCase.option))
			options := fetch.Options{RootCAs: rootCAs, AllowedPrivateHosts: []string{url, allowedSite.URL + "/"}}
			body, err := fetchBody(t, options, url)
			switch {
			case testCase.expectedError == "":
				RequireNoError(t, err)
				AssertEqual(t, "body", body, "secure")
			case err == nil:
				t.Error("the certificate was accepted, expected an error")
			default:
				AssertContains(t, err.Error(), testCase.expectedError)
			}
		})
	}
	AssertEqual(t, "requests to the unlisted private host", len(unlistedSite.ListRequests("/")), 0)
}
