package i18n

import "fmt"

// InflectNoun returns "hit" for one and "hits" for any other number.
func InflectNoun(count int, noun string) string {
	if count == 1 {
		return noun
	}
	return noun + "s"
}

// FormatCount returns "1 hit" or "2 hits".
func FormatCount(count int, noun string) string {
	return fmt.Sprint(count, " ", InflectNoun(count, noun))
}
