package robots_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"harvest/harvest/robots"
	"harvest/internal/testutil"
)

const corpusDirectory = "../../../shared/data/robots"

// A corpusFile is a robots.txt with its expected verdicts.
type corpusFile struct {
	ID     string
	Body   []byte `json:"robots_b64"`
	Checks []struct {
		Agent, URL, Kind string
		Allowed          bool
		// DisallowReason is set if Check must disallow a URL that RFC 9309 allows.
		DisallowReason string `json:"polite_flip"`
	}
}

func loadCorpus(t *testing.T) []corpusFile {
	t.Helper()
	paths, err := filepath.Glob(corpusDirectory + "/standard/*.jsonl")
	testutil.RequireNoError(t, err)
	if len(paths) == 0 {
		testutil.SkipMissingDependency(t, "the robots.txt corpus in "+corpusDirectory)
	}
	var corpus []corpusFile
	for _, path := range append(paths, corpusDirectory+"/intent.jsonl") {
		input, err := os.Open(path)
		testutil.RequireNoError(t, err)
		t.Cleanup(func() { _ = input.Close() })
		decoder := json.NewDecoder(input)
		for decoder.More() {
			var entry corpusFile
			if err := decoder.Decode(&entry); err != nil {
				t.Fatalf("%s: %v", path, err)
			}
			corpus = append(corpus, entry)
		}
	}
	return corpus
}

func TestCheck_MatchesCorpusVerdicts(t *testing.T) {
	checkCounts := map[string]int{}
	for _, entry := range loadCorpus(t) {
		filesByAgent := map[string]*robots.File{}
		for _, check := range entry.Checks {
			if check.Kind != "standard" && check.Kind != "intent" {
				continue
			}
			if filesByAgent[check.Agent] == nil {
				filesByAgent[check.Agent] = robots.Parse(entry.Body, check.Agent)
			}
			file := filesByAgent[check.Agent]
			checkCounts[check.Kind+" "+check.DisallowReason]++
			if actual := file.CheckStrict(check.URL); check.Kind == "standard" && actual.Allowed != check.Allowed {
				t.Errorf("%s: CheckStrict = %+v, expected %+v", entry.ID, actual, check)
			}
			if actual := file.Check(check.URL); actual.Allowed != (check.Allowed && check.DisallowReason == "") {
				t.Errorf("%s: Check = %+v, expected %+v", entry.ID, actual, check)
			}
		}
	}
	t.Log(checkCounts)
}
