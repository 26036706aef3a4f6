package fetch

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"code.dny.dev/ssrf"

	"harvest/internal/urlutil"
)

// ErrPrivateAddress is wrapped by the [Failure] for a private, loopback or link-local IP address
// whose host is not in [Options.AllowedPrivateHosts].
var ErrPrivateAddress = ssrf.ErrProhibitedIP

// A guardedTransport connects only to public IP addresses and to allowed hosts, which prevents server-side request
// forgery (SSRF). It also completes certificate chains.
type guardedTransport struct {
	base           *http.Transport
	ssrfGuard      *ssrf.Guardian
	getProxy       func(*http.Request) (*url.URL, error)
	chainCompleter *chainCompleter
	// allowedHosts has the "host:port" of each host that may be private. It is read-only after construction.
	allowedHosts map[string]bool
	// proxyHosts has the "host:port" of each of the operator's proxies, which may be dialed but not harvested.
	proxyHosts sync.Map
}

func newGuardedTransport(options Options) *guardedTransport {
	transport := &guardedTransport{
		ssrfGuard:    ssrf.New(ssrf.WithAnyPort()),
		getProxy:     options.Proxy,
		allowedHosts: buildAllowedHosts(options.AllowedPrivateHosts),
	}
	if transport.getProxy == nil {
		transport.getProxy = http.ProxyFromEnvironment
	}
	transport.base = &http.Transport{
		Proxy:                  transport.selectProxy,
		DialContext:            transport.dialHost,
		ForceAttemptHTTP2:      true,
		MaxIdleConns:           1024,
		MaxIdleConnsPerHost:    64,
		IdleConnTimeout:        30 * time.Second,
		TLSHandshakeTimeout:    options.Timeout,
		MaxResponseHeaderBytes: 1 << 20,
		ReadBufferSize:         8 << 10,
		TLSClientConfig:        &tls.Config{RootCAs: options.RootCAs},
	}
	transport.chainCompleter = &chainCompleter{
		baseTransport: transport.base,
		rootCAs:       options.RootCAs,
		userAgent:     options.UserAgent,
	}
	return transport
}

// buildAllowedHosts returns the host of each of urls, with its own port and with the default HTTP and HTTPS ports.
func buildAllowedHosts(urls []string) map[string]bool {
	allowedHosts := map[string]bool{}
	for _, allowedURL := range urls {
		host := urlutil.GetHost(allowedURL)
		allowedHosts[urlutil.GetSite(allowedURL)] = true
		allowedHosts[net.JoinHostPort(host, "80")] = true
		allowedHosts[net.JoinHostPort(host, "443")] = true
	}
	return allowedHosts
}

// RoundTrip sends request, and repeats it once if it could complete the server's certificate chain.
func (t *guardedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.chainCompleter.getTransport(request.URL.Host).RoundTrip(request)
	failure, isCertificateError := errors.AsType[*tls.CertificateVerificationError](err)
	if !isCertificateError {
		return response, err
	}
	isComplete := t.chainCompleter.completeChain(request, failure)
	if !isComplete {
		return nil, err
	}
	return t.chainCompleter.getTransport(request.URL.Host).RoundTrip(request)
}

// dialHost checks the IP address that is actually dialed, so an earlier DNS result cannot bypass the check.
func (t *guardedTransport) dialHost(ctx context.Context, network, hostPort string) (net.Conn, error) {
	dialer := net.Dialer{Timeout: time.Minute}
	_, isProxy := t.proxyHosts.Load(hostPort)
	if !isProxy && !t.allowedHosts[hostPort] {
		dialer.Control = t.ssrfGuard.Safe
	}
	return dialer.DialContext(ctx, network, hostPort)
}

// selectProxy returns the proxy for request. It rejects hosts that are private without a DNS lookup,
// because dialHost does not see the connections that a proxy makes.
func (t *guardedTransport) selectProxy(request *http.Request) (*url.URL, error) {
	proxyURL, err := t.getProxy(request)
	if proxyURL != nil {
		t.proxyHosts.Store(getHostPort(proxyURL), true)
	}
	if !t.allowedHosts[getHostPort(request.URL)] && t.isPrivateHost(request.URL.Hostname()) {
		return nil, ErrPrivateAddress
	}
	return proxyURL, err
}

// isPrivateHost reports whether host is a private IP address literal or a localhost name.
func (t *guardedTransport) isPrivateHost(host string) bool {
	if ipAddress, err := netip.ParseAddr(host); err == nil {
		return t.ssrfGuard.SafeAddr(ipAddress.Unmap()) != nil
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}

var defaultPortsByScheme = map[string]string{"http": "80", "https": "443", "socks5": "1080", "socks5h": "1080"}

func getHostPort(parsedURL *url.URL) string {
	if parsedURL.Port() != "" {
		return parsedURL.Host
	}
	return net.JoinHostPort(parsedURL.Hostname(), defaultPortsByScheme[parsedURL.Scheme])
}
