package robots

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

var visitTimePattern = regexp.MustCompile(`(?i)^(\d\d?):?([0-5]\d)\s*-\s*(\d\d?):?([0-5]\d)\s*(?:UTC|GMT)?$`)

// A VisitTime is a daily time window, as offsets from midnight UTC. It crosses midnight if To is less than From.
type VisitTime struct{ From, To time.Duration }

func parseVisitTime(value string) (VisitTime, bool) {
	match := visitTimePattern.FindStringSubmatch(value)
	if match == nil {
		return VisitTime{}, false
	}
	from := parseTimeOfDay(match[1], match[2])
	to := parseTimeOfDay(match[3], match[4])
	isEmpty := from == to || from-to == day
	return VisitTime{From: from, To: to}, from <= day && to <= day && !isEmpty
}

func parseTimeOfDay(hours, minutes string) time.Duration {
	return convertSeconds(3600*parseDecimal(hours) + 60*parseDecimal(minutes))
}

func formatTimeOfDay(offset time.Duration) string {
	return fmt.Sprintf("%02d:%02d", int(offset.Hours()), int(offset.Minutes())%60)
}

// String returns the window in the form "01:45-08:30".
func (v VisitTime) String() string { return formatTimeOfDay(v.From) + "-" + formatTimeOfDay(v.To) }

// VisitTimes are the time windows in which a site permits crawling. An empty list permits it at any time.
type VisitTimes []VisitTime

// IsOpenAt reports whether the site permits crawling at instant.
func (v VisitTimes) IsOpenAt(instant time.Time) bool {
	offset := instant.Sub(instant.Truncate(day))
	return len(v) == 0 || slices.ContainsFunc(v, func(window VisitTime) bool {
		if window.From < window.To {
			return window.From <= offset && offset < window.To
		}
		return window.From <= offset || offset < window.To
	})
}

// String returns the windows in the form "01:45-08:30, 22:00-23:00 UTC", or "" if there are none.
func (v VisitTimes) String() string {
	if len(v) == 0 {
		return ""
	}
	windows := make([]string, len(v))
	for i, window := range v {
		windows[i] = window.String()
	}
	return strings.Join(windows, ", ") + " UTC"
}
