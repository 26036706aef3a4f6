package urlutil

import (
	"net/netip"

	"golang.org/x/net/publicsuffix"
)

// GetRegistrableDomain returns the public suffix plus one label, or the host if it is an IP address or has no suffix.
func GetRegistrableDomain(normalizedURL string) string {
	host := GetHost(normalizedURL)
	if _, err := netip.ParseAddr(host); err == nil {
		return host
	}
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return domain
	}
	return host
}
