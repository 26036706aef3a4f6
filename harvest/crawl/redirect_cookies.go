package crawl

// maxRedirectCookies bounds the cookies that wait for their request.
const maxRedirectCookies = 10_000

// A redirectCookie is a cookie that a redirect set. It is sent with the request for the redirect's target only.
type redirectCookie struct {
	value string
	// redirectCount counts the consecutive redirects that set a cookie, which may all lead to one URL.
	redirectCount int
}

// redirectCookies holds the cookies by the URL that they are for.
type redirectCookies map[string]redirectCookie

// put stores cookie for url, if there is room.
func (c redirectCookies) put(url string, cookie redirectCookie) {
	if len(c) < maxRedirectCookies {
		c[url] = cookie
	}
}

// take removes and returns the cookie for url, which is zero where there is none.
func (c redirectCookies) take(url string) redirectCookie {
	cookie := c[url]
	delete(c, url)
	return cookie
}
