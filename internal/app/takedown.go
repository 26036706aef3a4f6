package app

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"harvest/index"
	"harvest/internal/resolve"
	"harvest/internal/store"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// A TakedownResult is what a takedown removed, and what still has its text.
type TakedownResult struct {
	// Target is the URL or site that was taken down.
	Target string
	store.TakedownEffect
	// DocumentURL is the URL under which the target was shown, or empty where it was not.
	DocumentURL string
	Backups     []Backup
	// QuotingURLs are some of the remaining documents that contain its title or the start of its text.
	QuotingURLs []string
}

// TakeDown removes a URL or a site, and keeps it out of later harvests and imports.
func (a *App) TakeDown(ctx context.Context, argument URLArgument) (result TakedownResult, err error) {
	if err := a.resolveDocuments(ctx); err != nil { // the copies of a page are known only once it is resolved
		return result, err
	}
	result.Target, err = a.findStoredScheme(ctx, argument)
	if err != nil {
		return result, err
	}
	document, err := a.findTakedownDocument(ctx, result.Target)
	if err != nil {
		return result, err
	}
	var fileErr error // it must not prevent the takedown
	err = a.store.Update(ctx, func(tx *store.Tx) (err error) {
		result.TakedownEffect, err = tx.TakeDown(ctx, result.Target)
		if err == nil {
			result.Backups, fileErr = a.writeTakedownFiles(ctx, tx)
		}
		return err
	})
	if err != nil {
		return result, err
	}
	if document != nil {
		result.DocumentURL = document.URL
	}
	if err := a.resolveDocuments(ctx); err != nil || a.isStoreShared {
		return result, err
	}
	if err := errors.Join(fileErr, a.tryUpdateIndex(ctx), a.store.TruncateWAL(ctx)); err != nil {
		return result, fmt.Errorf("%s is taken down, but %w", result.Target, err)
	}
	result.QuotingURLs, err = a.findQuotingURLs(ctx, document)
	return result, err
}

// findQuotingURLs searches the published index for the title of removed, which may be nil, and for its first sentence.
func (a *App) findQuotingURLs(ctx context.Context, removed *metadata.Document) (urls []string, err error) {
	const minTitleWords, phraseWords = 3, 8
	if removed == nil {
		return nil, nil
	}
	var phrases []string
	for line := range strings.Lines(removed.Title + "\n" + removed.Text) {
		words := strings.FieldsFunc(line, isSpaceOrQuote)
		isTitle := strings.Contains(removed.Title, strings.TrimSpace(line))
		if len(words) >= phraseWords || isTitle && len(words) >= minTitleWords {
			phrases = append(phrases, `"`+strings.Join(words[:min(len(words), phraseWords)], " ")+`"`)
		}
		if len(words) >= phraseWords && !isTitle || len(phrases) > 2 {
			break
		}
	}
	service := a.newIndexUpdater().openPublishedIndex(ctx)
	if service == nil {
		return nil, nil
	}
	defer func() { err = errors.Join(err, service.Close()) }()
	result, err := service.SearchDocuments(ctx, index.Request{Query: strings.Join(phrases, " OR "), Flat: true})
	if errors.Is(err, index.ErrBadRequest) { // the words are too long for a query
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	for _, group := range result.Groups {
		urls = append(urls, group.Hits[0].URL)
	}
	return urls, nil
}

func isSpaceOrQuote(character rune) bool {
	return unicode.IsSpace(character) ||
		unicode.Is(unicode.Quotation_Mark, character) && character != '\'' && character != '’'
}

// findTakedownDocument returns the document that target is shown as, or nil.
// It refuses a target that was probably meant to be another.
func (a *App) findTakedownDocument(ctx context.Context, target string) (*metadata.Document, error) {
	reader := resolve.NewDocumentReader(a.store)
	document, err := reader.GetDocument(ctx, target)
	switch {
	case err != nil:
		return nil, err
	case document != nil:
		return document, nil
	case strings.HasSuffix(target, "*"):
		return nil, NewInputError("remove takes one URL, not a pattern; to drop a directory, harvest with -exclude %s",
			urlutil.GetRequestURI(target))
	}
	otherURL := urlutil.SwapScheme(target)
	if otherURL == "" {
		return nil, nil
	}
	document, err = reader.GetDocument(ctx, otherURL)
	if document != nil {
		return nil, NewInputError("%s is not in the index, but %s is; nothing was removed, "+
			"so name that URL if you mean it", target, otherURL)
	}
	return nil, err
}

// UndoTakedown lets the next harvest fetch a URL or site again, and returns it as it was taken down.
func (a *App) UndoTakedown(ctx context.Context, argument URLArgument) (target string, err error) {
	target, err = a.findStoredScheme(ctx, argument)
	if err != nil {
		return "", err
	}
	var wasTakenDown bool
	err = a.store.Update(ctx, func(tx *store.Tx) (err error) {
		wasTakenDown, err = tx.UndoTakedown(ctx, target)
		if err == nil && wasTakenDown {
			_, err = a.writeTakedownFiles(ctx, tx)
		}
		return err
	})
	if err == nil && !wasTakenDown {
		err = fmt.Errorf("%s was not taken down; 'harvest list -outcome removed' lists what was", target)
	}
	return target, err
}
