package response

import (
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"harvest/extract"
	"harvest/metadata"
)

const (
	// maxShellTextBytes is the text length above which a page is never a shell.
	maxShellTextBytes = 600
	// maxPlaceholderRunes is the length of the longest loading message or skip link.
	maxPlaceholderRunes = 60
)

var (
	// loadingMessagePattern matches text with a final ellipsis, in any language, or a common loading message.
	loadingMessagePattern = regexp.MustCompile(`(?i)(?:…|\.\.\.|⋯|・・・|。。。)$|^(?:loading|please wait|one moment|` +
		`lädt|laden|wird geladen|bitte warten|chargement|veuillez patienter|cargando|carregando|a carregar|` +
		`caricamento|bezig met laden|laddar|laster|indlæser|ladataan|ładowanie|wczytywanie|načítání|betöltés|` +
		`se încarcă|yükleniyor|memuat|đang tải|загрузка|завантаження|φόρτωση|טוען|جار[يٍ]? التحميل|लोड हो रहा है|` +
		`กำลังโหลด|読み込み中|(?:正在)?(?:加载|載入)中?|로딩 ?중)(?:[ ,.]+\pL+){0,2}[.!。]?$`)
	// scriptNoticePattern matches the content of a noscript element that only asks for scripts or another browser.
	scriptNoticePattern = regexp.MustCompile(`(?i)script|\bjs\b|browser|скрипт|スクリプト|스크립트|脚本`)
	// indicatorPattern matches the id, class, role or image URL of a loading indicator.
	indicatorPattern = regexp.MustCompile(`(?i)(?:\b|_|pre)load(?:ing|er)|spinner|splash|progressbar`)
	// mountPointPattern matches the id or tag name of the element whose content a framework replaces.
	mountPointPattern = regexp.MustCompile(`^(?:app|root|app-root|q-app|__next|__nuxt)$`)
)

// isScriptOnlyPage reports whether page, extracted from input, is the empty shell of a JavaScript application.
func isScriptOnlyPage(page *extract.Page, input extract.Input) bool {
	if !page.HasScripts || len(page.Text) > maxShellTextBytes || slices.ContainsFunc(page.Statements, describesItem) {
		return false
	}
	markup, err := charset.NewReader(bytes.NewReader(input.Body), input.ContentType)
	isDescribed := len(page.GetPreferredStatements(metadata.Description)) > 0
	return err == nil && !hasStaticContent(markup, isDescribed)
}

// describesItem reports whether statement is catalogue metadata. A meta description and Open Graph tags are not,
// because a shell has the same ones at every URL.
func describesItem(statement metadata.Statement) bool {
	switch statement.Source {
	case metadata.FromCitation, metadata.FromEPrints, metadata.FromPRISM:
		return true
	case metadata.FromJSONLD, metadata.FromMicrodata:
		return statement.DC || statement.Element == metadata.Description
	}
	return statement.DC && statement.Element != metadata.Language && statement.Element != metadata.Format
}

// A contentScanner searches markup for content that a reader without JavaScript can use.
type contentScanner struct {
	tokenizer *html.Tokenizer
	// countsMedia is true if an image, a video or an audio file is content.
	countsMedia bool
	// isInPlaceholder is true from the start tag of a skip link, a loading indicator or a mount point,
	// to the next end tag or content element.
	isInPlaceholder bool
}

// hasStaticContent reports whether markup has a link, a frame, or text other than placeholders and notices.
func hasStaticContent(markup io.Reader, countsMedia bool) bool {
	scanner := contentScanner{tokenizer: html.NewTokenizer(markup), countsMedia: countsMedia}
	for {
		hasContent := false
		switch scanner.tokenizer.Next() {
		case html.ErrorToken:
			return false
		case html.StartTagToken, html.SelfClosingTagToken:
			hasContent = scanner.scanElement(scanner.tokenizer.Token())
		case html.EndTagToken:
			scanner.isInPlaceholder = false
		case html.TextToken:
			hasContent = scanner.isContentText(string(bytes.TrimSpace(scanner.tokenizer.Text())))
		}
		if hasContent {
			return true
		}
	}
}

// scanElement reports whether the element that starts with tag is content. It consumes text that is not displayed.
func (s *contentScanner) scanElement(tag html.Token) bool {
	switch tag.DataAtom {
	case atom.Script, atom.Style, atom.Title, atom.Template, atom.Svg:
		s.skipElement(tag)
	case atom.Noscript:
		return s.scanNoscript()
	case atom.A, atom.Area:
		href := getAttribute(tag, "href")
		s.isInPlaceholder = strings.HasPrefix(href, "#")
		return href != "" && !s.isInPlaceholder && !scriptNoticePattern.MatchString(href)
	case atom.Frame, atom.Iframe:
		isHidden := getAttribute(tag, "height") == "0" // as in the snippet of a tag manager
		return getAttribute(tag, "src") != "" && !isHidden
	case atom.Img, atom.Video, atom.Audio, atom.Object, atom.Embed:
		source := getAttribute(tag, "src")
		isDecoration := indicatorPattern.MatchString(source) || strings.Contains(source, "logo")
		return s.countsMedia && !isDecoration && !isLoadingIndicator(tag)
	case atom.Html, atom.Body:
	case atom.H1, atom.H2, atom.Main, atom.Article:
		s.isInPlaceholder = isLoadingIndicator(tag)
	default:
		s.isInPlaceholder = s.isInPlaceholder || isMountPoint(tag) || isLoadingIndicator(tag)
	}
	return false
}

// skipElement consumes the tokens up to the end tag of tag.
func (s *contentScanner) skipElement(tag html.Token) {
	for tag.Type == html.StartTagToken {
		tokenType := s.tokenizer.Next()
		name, _ := s.tokenizer.TagName()
		if tokenType == html.ErrorToken || tokenType == html.EndTagToken && string(name) == tag.Data {
			return
		}
	}
}

// scanNoscript reports whether the current noscript element has content. The tokenizer returns its markup as text.
// A nested noscript element matches scriptNoticePattern, so the recursion has one level.
func (s *contentScanner) scanNoscript() bool {
	tokenType := s.tokenizer.Next()
	markup := s.tokenizer.Raw()
	return tokenType == html.TextToken && !scriptNoticePattern.Match(markup) &&
		hasStaticContent(bytes.NewReader(markup), false)
}

func (s *contentScanner) isContentText(text string) bool {
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		return false
	}
	if utf8.RuneCountInString(text) > maxPlaceholderRunes {
		return true
	}
	return !s.isInPlaceholder && !loadingMessagePattern.MatchString(text)
}

func isMountPoint(tag html.Token) bool {
	return mountPointPattern.MatchString(tag.Data) || mountPointPattern.MatchString(getAttribute(tag, "id"))
}

func isLoadingIndicator(tag html.Token) bool {
	names := getAttribute(tag, "id") + " " + getAttribute(tag, "class") + " " + getAttribute(tag, "role")
	return getAttribute(tag, "aria-busy") == "true" || indicatorPattern.MatchString(names)
}

func getAttribute(tag html.Token, name string) string {
	for _, attribute := range tag.Attr {
		if attribute.Key == name {
			return attribute.Val
		}
	}
	return ""
}
