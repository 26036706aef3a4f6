package web

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// metrics holds the Prometheus collectors. To bound their cardinality, the labels are route patterns and status codes,
// never values from a visitor or a harvested site.
type metrics struct {
	requestCounts    *prometheus.CounterVec
	requestDurations *prometheus.HistogramVec
	scrapeHandler    http.Handler
}

func newMetrics(searcher Searcher, harvestState prometheus.Collector) *metrics {
	requestCounts := prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "harvest_http_requests_total",
		Help: "HTTP requests, by route and status code.",
	}, []string{"route", "code"})
	requestDurations := prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name:    "harvest_http_request_duration_seconds",
		Help:    "HTTP response time, by route.",
		Buckets: prometheus.ExponentialBuckets(0.001, 4, 8),
	}, []string{"route"})
	documentGauge := prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "harvest_documents",
		Help: "Documents in the index.",
	}, func() float64 {
		documentCount, _ := searcher.GetIndexInfo()
		return float64(documentCount)
	})
	registry := prometheus.NewRegistry()
	registry.MustRegister(requestCounts, requestDurations, documentGauge, harvestState,
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	scrapeOptions := promhttp.HandlerOpts{DisableCompression: true, MaxRequestsInFlight: 4}
	return &metrics{
		requestCounts:    requestCounts,
		requestDurations: requestDurations,
		scrapeHandler:    promhttp.HandlerFor(registry, scrapeOptions),
	}
}

// instrumentRoute is a middleware that counts and times the requests of a route.
func (m *metrics) instrumentRoute(pattern string, next http.Handler) http.Handler {
	labels := prometheus.Labels{"route": pattern}
	countingHandler := promhttp.InstrumentHandlerCounter(m.requestCounts.MustCurryWith(labels), next)
	return promhttp.InstrumentHandlerDuration(m.requestDurations.MustCurryWith(labels), countingHandler)
}

func (m *metrics) serveMetrics(w http.ResponseWriter, r *http.Request) error {
	m.scrapeHandler.ServeHTTP(w, r)
	return nil
}
