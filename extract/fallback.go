package extract

import (
	"regexp"
	"strings"
)

const (
	// maxFallbackBytes is the length of the longest fallback text that is searched for boilerplate.
	maxFallbackBytes = 64 << 10
	// maxBoilerplateSentenceBytes is the length of the longest sentence that can be boilerplate.
	maxBoilerplateSentenceBytes = 400
)

// HTML editors insert a sentence into noframes, iframe and noscript that says that the browser lacks the feature.
// Such a sentence matches both featureNamePattern and browserRequirementPattern.
var (
	sentencePattern    = regexp.MustCompile(`[^\n]*?(?:[.!?]+(?: |\n|$)|[。！]|\n|$)`)
	featureNamePattern = regexp.MustCompile(`(?i)frame|cadre|marco|molduras|quadros|\bram(?:ar|mer|ek|ki|k)|rámce|` +
		`kehy[sk]|keret|rahmen|фрейм|кадр|フレーム|框架|프레임|javascript`)
	browserRequirementPattern = regexp.MustCompile(`(?i)browser|navigat|navegad|webbläsar|läsare|nettles|selai|` +
		`przeglądar|prohlížeč|böngész|браузер|обозревател|ブラウザ|浏览器|瀏覽器|브라우저|` +
		`netscape|explorer|enable|activ|aktiv|\b(?:page|site|document|seite|pagina|página|sida|side) (?:\S+ )?` +
		`(?:uses|requires|contains|verwendet|benutzt|enthält|utilise|utiliza|usa|gebruikt|använder|bruger|bruker)\b`)
)

// removeFallbackBoilerplate removes, from the part of text after startOffset,
// the sentences that only say that frames or scripts are required. It reports whether it has rewritten that part.
func removeFallbackBoilerplate(text *textBuffer, startOffset int) bool {
	fallbackText := string(text.bytes[startOffset:])
	if len(fallbackText) > maxFallbackBytes || !featureNamePattern.MatchString(fallbackText) {
		return false
	}
	text.bytes = text.bytes[:startOffset]
	text.addSeparator('\n')
	for _, sentence := range sentencePattern.FindAllString(fallbackText, -1) {
		if !isBoilerplateSentence(sentence) {
			text.writeText([]byte(sentence))
		}
		if strings.HasSuffix(sentence, "\n") {
			text.addSeparator('\n')
		}
	}
	return true
}

func isBoilerplateSentence(sentence string) bool {
	return len(sentence) <= maxBoilerplateSentenceBytes &&
		featureNamePattern.MatchString(sentence) && browserRequirementPattern.MatchString(sentence)
}
