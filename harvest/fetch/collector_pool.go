package fetch

import (
	"context"
	"net/http"
	"sync"

	"github.com/gocolly/colly/v2"
)

// A pooledCollector is a Colly collector that serves one exchange at a time.
type pooledCollector struct {
	collector *colly.Collector
	exchange  *httpExchange
}

func newPooledCollector() *pooledCollector {
	collector := &colly.Collector{} // colly.NewCollector would apply the COLLY_* environment variables
	collector.Init()
	collector.AllowURLRevisit = true
	collector.ParseHTTPErrorResponse = true
	collector.MaxBodySize = 0

	pooled := &pooledCollector{collector: collector}
	collector.SetClient(&http.Client{Transport: pooled}) // removes Colly's cookie jar and redirect hook
	collector.OnResponseHeaders(func(response *colly.Response) {
		if pooled.exchange.bodyLimit <= 0 {
			response.Request.Abort()
		}
	})
	collector.OnResponse(func(response *colly.Response) { pooled.exchange.response.Body = response.Body })
	return pooled
}

// runExchange sends the request of exchange and reads its response.
func (c *pooledCollector) runExchange(ctx context.Context, exchange *httpExchange) error {
	c.exchange = exchange
	c.collector.Context = ctx
	err := c.collector.Request(http.MethodGet, exchange.request.URL, nil, nil, exchange.buildRequestHeader())
	c.exchange = nil
	c.collector.Context = nil
	return err
}

// RoundTrip hides the response header from net/http and Colly, which would otherwise follow a redirect,
// decompress the body without a limit, and convert the charset even of a PDF.
func (c *pooledCollector) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := c.exchange.fetcher.transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	c.exchange.attachResponse(response)
	response.Header = http.Header{}
	response.Body = c.exchange
	response.Uncompressed = true
	return response, nil
}

// A collectorPool is a stack of idle collectors. The zero value is ready to use.
type collectorPool struct {
	mutex sync.Mutex
	idle  []*pooledCollector
}

func (p *collectorPool) acquireCollector() *pooledCollector {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return newPooledCollector()
	}
	collector := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return collector
}

func (p *collectorPool) releaseCollector(collector *pooledCollector) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, collector)
}
