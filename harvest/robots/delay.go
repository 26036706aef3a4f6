package robots

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	day = 24 * time.Hour
	// maxDuration, ten years, keeps parsed values far from overflowing time.Duration.
	maxDuration = 3650 * day
)

var (
	crawlDelayPattern = regexp.MustCompile(`(?i)^\+?(\d+[.,]?\d*|[.,]\d+)\s*(?:s|secs?|seconds?)?$`)
	// A time window may follow a rate. It is ignored, so the rate applies all day.
	requestRatePattern = regexp.MustCompile(
		`(?i)^(\d+)\s*/\s*(\d+(?:[.,]\d+)?)?\s*([smhd]?)(?:\s+[\d:]+\s*-\s*[\d:]+)?$`)
)

// parseDelay returns the interval between requests that a Crawl-delay or Request-rate directive specifies.
// It returns false for an invalid value and for other directives.
func (d directive) parseDelay() (time.Duration, bool) {
	switch d.name {
	case crawlDelay:
		return parseCrawlDelay(d.value)
	case requestRate:
		return parseRequestRate(d.value)
	}
	return 0, false
}

func parseCrawlDelay(value string) (time.Duration, bool) {
	match := crawlDelayPattern.FindStringSubmatch(value)
	if match == nil {
		return 0, false
	}
	return convertSeconds(parseDecimal(match[1])), true
}

// parseRequestRate converts a rate such as "10/1m" to the interval between two requests.
func parseRequestRate(value string) (time.Duration, bool) {
	match := requestRatePattern.FindStringSubmatch(value)
	if match == nil {
		return 0, false
	}
	requestCount := parseDecimal(match[1])
	period, unit := match[2], match[3]
	if requestCount == 0 || period == "" && unit == "" {
		return 0, false
	}
	periodSeconds := parseDecimal(cmp.Or(period, "1")) * parseTimeUnit(unit).Seconds()
	return convertSeconds(periodSeconds / requestCount), true
}

func parseTimeUnit(unit string) time.Duration {
	switch strings.ToLower(unit) {
	case "m":
		return time.Minute
	case "h":
		return time.Hour
	case "d":
		return day
	}
	return time.Second
}

// parseDecimal parses digits with an optional decimal point or decimal comma. The result is finite.
func parseDecimal(digits string) float64 {
	value, _ := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64) // an overflow returns +Inf
	return min(value, math.MaxFloat32)
}

// convertSeconds returns seconds as a duration of at most maxDuration.
func convertSeconds(seconds float64) time.Duration {
	return time.Duration(math.Round(min(seconds*float64(time.Second), float64(maxDuration))))
}
