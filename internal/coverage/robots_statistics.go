package coverage

import (
	"context"

	"harvest/harvest/robots"
)

// RobotsStatistics summarizes the robots.txt files of the harvested sites. Every value is a number of files.
type RobotsStatistics struct {
	FileCount    int            `json:"files"`
	EmptyCount   int            `json:"empty"`
	HTMLCount    int            `json:"html"`
	Directives   map[string]int `json:"directives"`
	Misspellings map[string]int `json:"misspellings"`
	Unknown      map[string]int `json:"unknown"`
	Encodings    map[string]int `json:"encodings"`
	Delays       map[string]int `json:"delays"`
}

func computeRobotsStatistics(ctx context.Context, reader harvestReader) (RobotsStatistics, error) {
	statistics := RobotsStatistics{
		Directives:   map[string]int{},
		Misspellings: map[string]int{},
		Unknown:      map[string]int{},
		Encodings:    map[string]int{},
		Delays:       map[string]int{},
	}
	err := reader.ForEachRobotsFile(ctx, func(_ string, body []byte) {
		statistics.addFile(robots.CountDirectives(body))
	})
	return statistics, err
}

func (s *RobotsStatistics) addFile(file robots.DirectiveCounts) {
	s.FileCount++
	s.EmptyCount += convertBoolToInt(file.Empty)
	s.HTMLCount += convertBoolToInt(file.HTML)
	incrementCounts(s.Directives, file.Directives)
	incrementCounts(s.Misspellings, file.Misspellings)
	incrementCounts(s.Unknown, file.Unknown)
	s.Encodings[string(file.Encoding)]++
	for _, delay := range file.Delays {
		s.Delays[delay.String()]++
	}
}

func incrementCounts(counts map[string]int, names []string) {
	for _, name := range names {
		counts[name]++
	}
}
