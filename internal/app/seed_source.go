package app

import (
	"slices"

	"harvest/harvest/seeds"
	"harvest/internal/i18n"
	"harvest/internal/model"
)

// A SeedSource says where the seeds of a harvest come from.
type SeedSource struct {
	// Path names a seeds file, unless it is empty. Lines are further seeds, in the syntax of that file.
	Path  string
	Lines []string
	// Defaults has the options of a seed that gives none of its own.
	Defaults seeds.Seed
}

// LoadSeeds reads the seeds. Its error is an [InputError].
func (s SeedSource) LoadSeeds() ([]*seeds.Seed, error) {
	allSeeds, err := s.readFile()
	if err != nil {
		return nil, err
	}
	for _, line := range s.Lines {
		seed, err := seeds.ParseLine(line, s.Defaults)
		if err != nil {
			return nil, NewInputError("%s: %w", line, err)
		}
		if !slices.ContainsFunc(allSeeds, func(other *seeds.Seed) bool { return other.GetKey() == seed.GetKey() }) {
			allSeeds = append(allSeeds, seed)
		}
	}
	if conflict := seeds.NewScopeMap(nil).FindLabelConflict(allSeeds); conflict != nil {
		reason := model.NewReason(model.ReasonSeedsOverlap, conflict.First.URL, conflict.Second.URL)
		return nil, NewInputError("%w", i18n.NewError(reason))
	}
	return allSeeds, nil
}

func (s SeedSource) readFile() ([]*seeds.Seed, error) {
	if s.Path == "" {
		return nil, nil
	}
	content, err := readInputFile(s.Path, seeds.MaxSize)
	if err != nil {
		return nil, NewInputError("the seeds file cannot be read: %w", err)
	}
	fileSeeds, err := seeds.Parse(content, s.Defaults)
	if err != nil {
		return nil, NewInputError("%s: %w", s.Path, err)
	}
	return fileSeeds, nil
}
