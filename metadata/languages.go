package metadata

import (
	"cmp"
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// codesByBibliographicCode has the ISO 639-2/B codes, which libraries use, that differ from ISO 639-2/T.
var codesByBibliographicCode = map[string]string{
	"alb": "sq", "arm": "hy", "baq": "eu", "bur": "my", "chi": "zh", "cze": "cs", "dut": "nl",
	"fre": "fr", "geo": "ka", "ger": "de", "gre": "el", "ice": "is", "mac": "mk", "mao": "mi",
	"may": "ms", "per": "fa", "rum": "ro", "slo": "sk", "tib": "bo", "wel": "cy",
}

// getCodesByLanguageName returns the two-letter codes by lower-case English name and by native name.
var getCodesByLanguageName = sync.OnceValue(buildCodesByLanguageName)

// ReadLanguageCode returns the ISO 639 code for value, of two letters if the language has one. value may be a code,
// a language tag, a URL, or the English or native name of a language. For any other value it returns "".
func ReadLanguageCode(value string) string {
	value = strings.ToLower(strings.TrimSpace(value[strings.LastIndexByte(value, '/')+1:]))
	firstToken := value
	if tokenLength := strings.IndexAny(value, "-_,;( "); tokenLength >= 0 {
		firstToken = value[:tokenLength]
	}
	if code := codesByBibliographicCode[firstToken]; code != "" {
		return code
	}
	isPhrase := strings.HasPrefix(value[len(firstToken):], " ") // "not given" does not start with a code
	base, err := language.ParseBase(firstToken)
	if err != nil || isPhrase {
		codesByName := getCodesByLanguageName()
		return cmp.Or(codesByName[value], codesByName[firstToken])
	}
	code := base.String()
	if code == "und" || code == "zxx" || code == "mis" { // undetermined, no linguistic content, uncoded
		return ""
	}
	return code
}

// GetLanguageName returns the English name for a code from [LanguageCode], or code itself if it has none.
func GetLanguageName(code string) string {
	base, err := language.ParseBase(code)
	if err != nil {
		return code
	}
	return cmp.Or(display.English.Languages().Name(base), code)
}

func buildCodesByLanguageName() map[string]string {
	codes := map[string]string{}
	for firstLetter := 'a'; firstLetter <= 'z'; firstLetter++ {
		for secondLetter := 'a'; secondLetter <= 'z'; secondLetter++ {
			code := string([]rune{firstLetter, secondLetter})
			// A deprecated code, such as iw, parses to its replacement and is skipped.
			if tag, err := language.Parse(code); err == nil && tag.String() == code {
				codes[strings.ToLower(GetLanguageName(code))] = code
				codes[strings.ToLower(display.Self.Name(tag))] = code
			}
		}
	}
	codes["norwegian"] = "no"
	codes["norsk"] = "no"
	delete(codes, "")
	return codes
}
