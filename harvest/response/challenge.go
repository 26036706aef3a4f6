package response

import (
	"net/http"
	"slices"
	"strings"

	"harvest/extract"
	"harvest/internal/model"
)

// A bot challenge is short. These exclusive limits keep an article about bot challenges from being taken for one.
const (
	titleMatchTextLimit  = 2500
	titleMatchLinkLimit  = 10
	phraseMatchTextLimit = 300
)

// These come from the default challenge pages of Cloudflare, Anubis, Fastly, AWS, Imperva, F5, Radware and others.
var (
	challengeTitles = []string{
		"just a moment", "making sure you're not a bot", "attention required! | cloudflare", "checking your browser",
		"one moment, please", "client challenge", "human verification", "pardon our interruption", "request rejected",
		"ddos-guard", "radware bot manager captcha", "verifying connection", "bot verification",
	}
	challengePhrases = []string{
		"Incapsula incident ID", "Making sure you're not a bot", "Checking your browser before accessing",
		"Enable JavaScript and cookies to continue",
	}
)

// NewChallengeClassification returns the classification of a bot challenge, which is never indexed or solved.
func NewChallengeClassification() Classification {
	return newClassification(model.OutcomeBlocked, model.ReasonBotChallenge)
}

func hasChallengeHeader(header http.Header) bool {
	return header["Cf-Mitigated"] != nil || header["X-Amzn-Waf-Action"] != nil
}

func isChallengePage(page *extract.Page) bool {
	title := strings.ToLower(strings.ReplaceAll(strings.TrimRight(page.Title, ".…! "), "’", "'"))
	if slices.Contains(challengeTitles, title) {
		return len(page.Text) < titleMatchTextLimit && len(page.Links) < titleMatchLinkLimit
	}
	containsPhrase := func(phrase string) bool { return strings.Contains(page.Text, phrase) }
	return len(page.Text) < phraseMatchTextLimit && slices.ContainsFunc(challengePhrases, containsPhrase)
}
