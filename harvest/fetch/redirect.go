package fetch

import (
	"context"
	"net/http"
	"strings"

	"harvest/internal/i18n"
	"harvest/internal/model"
	"harvest/internal/urlutil"
)

// MaxRedirects limits the length of a redirect chain.
const MaxRedirects = 10

// maxCookieBytes limits the cookies that are kept for one redirect. Servers reject a longer Cookie header.
const maxCookieBytes = 16 << 10

func isRedirect(response *Response) bool {
	return response.StatusCode/100 == 3 &&
		response.StatusCode != http.StatusNotModified &&
		response.Header.Get("Location") != ""
}

// GetRedirectTarget returns the absolute URL that the response for url redirects to, or "" if there is none.
func GetRedirectTarget(url string, response *Response) string {
	if !isRedirect(response) {
		return ""
	}
	targetURL, _ := urlutil.NewBase(url).Resolve(urlutil.DecodeHeaderURL(response.Header.Get("Location")))
	return targetURL
}

// GetRedirectCookies returns the Cookie header for targetURL, from the cookies that the response for url sets.
// No cookie is sent to another site, and a Secure cookie only to an https URL.
func GetRedirectCookies(url, targetURL string, response *Response) string {
	setCookieValues := response.Header["Set-Cookie"]
	if len(setCookieValues) == 0 || urlutil.GetSite(url) != urlutil.GetSite(targetURL) {
		return ""
	}
	var pairs []string
	remainingBytes := maxCookieBytes
	for _, value := range setCookieValues {
		cookie, err := http.ParseSetCookie(value)
		if err == nil && len(value) <= remainingBytes && (!cookie.Secure || strings.HasPrefix(targetURL, "https:")) {
			pairs = append(pairs, cookie.Name+"="+cookie.Value)
			remainingBytes -= len(value)
		}
	}
	return strings.Join(pairs, "; ")
}

// FetchFollowingRedirects fetches a URL that belongs to no frontier. It follows redirects, checks each hop against
// robots.txt, and retries transient failures, with [MaxAttempts] shared by the whole chain. finalURL is the URL of
// the last hop, also on error. isRobotsExempt, if set, reports the URLs for which Disallow rules are ignored.
func (c *PolitenessClient) FetchFollowingRedirects(
	ctx context.Context, request Request, isRobotsExempt func(url string) bool,
) (response *Response, finalURL string, err error) {
	attemptCount := 1
	redirectCount := 0
	for redirectCount <= MaxRedirects {
		if err := c.checkRobotsRules(ctx, request.URL, isRobotsExempt); err != nil {
			return nil, request.URL, err
		}
		response, err := c.FetchURL(ctx, request)
		if attemptCount < MaxAttempts && isRetryable(response, err) {
			if err == nil {
				response.Release()
			}
			if err := Sleep(ctx, c.GetBackoff(attemptCount)); err != nil {
				return nil, request.URL, err
			}
			attemptCount++
			continue
		}
		if err != nil {
			return nil, request.URL, err
		}
		targetURL := GetRedirectTarget(request.URL, response)
		if targetURL == "" {
			return response, request.URL, nil
		}
		request.Cookie = GetRedirectCookies(request.URL, targetURL, response)
		request.URL = targetURL
		response.Release()
		redirectCount++
	}
	return nil, request.URL, i18n.NewError(model.NewReason(model.ReasonRedirectLoop))
}

// isRetryable reports whether a retry may improve on the results of FetchURL.
func isRetryable(response *Response, err error) bool {
	if err != nil {
		return IsTransient(err)
	}
	return IsRetryableStatus(response.StatusCode)
}
