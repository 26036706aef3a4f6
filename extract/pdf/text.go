package pdf

import (
	"fmt"
	"strings"
	"time"

	"github.com/klippa-app/go-pdfium/requests"
)

// textTimeout limits the time for the text of one file.
const textTimeout = time.Minute

// hyphenationRemover removes the characters with which PDFium marks a word hyphenated at the end of a line.
var hyphenationRemover = strings.NewReplacer("\x02", "", "\ufffe", "")

type textContent struct {
	text string
	// warning says which pages are missing from text, or is "".
	warning string
}

// readText returns the text of all readable pages. If a page is unreadable, it also returns the last such error.
// Past maxTextBytes, textTimeout or the memory limit, it skips the remaining pages and keeps the text so far.
func (d sandboxedDocument) readText(maxTextBytes int) (textContent, error) {
	response, err := d.instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: d.handle})
	if err != nil {
		return textContent{}, err
	}
	var text strings.Builder
	var warning string
	var lastPageErr error
	startTime := time.Now()
	for pageIndex := range response.PageCount {
		if text.Len() > maxTextBytes || time.Since(startTime) > textTimeout || d.memory.isExhausted {
			warning = fmt.Sprintf("Only the first %d of %d pages were read: the time or size limit was reached.",
				pageIndex, response.PageCount)
			return textContent{text: text.String(), warning: warning}, lastPageErr
		}
		pageText, err := d.readPageText(pageIndex)
		if err != nil {
			warning = fmt.Sprintf("Page %d is malformed and was skipped.", pageIndex+1)
			lastPageErr = err
			continue
		}
		text.WriteString(hyphenationRemover.Replace(pageText) + "\n")
	}
	return textContent{text: text.String(), warning: warning}, lastPageErr
}

// readPageText gets all characters of a page in one call. GetPageText of go-pdfium makes one call per character.
func (d sandboxedDocument) readPageText(pageIndex int) (string, error) {
	page := requests.Page{ByIndex: &requests.PageByIndex{Document: d.handle, Index: pageIndex}}
	loadResponse, err := d.instance.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return "", err
	}
	textPage := loadResponse.TextPage
	//nolint:errcheck // the instance is discarded after this file
	defer d.instance.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: textPage})
	characters, err := d.instance.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: textPage})
	if err != nil || characters.Count <= 0 {
		return "", err
	}
	request := &requests.FPDFText_GetText{TextPage: textPage, Count: characters.Count}
	response, err := d.instance.FPDFText_GetText(request)
	if err != nil {
		return "", err
	}
	return response.Text, nil
}
