// Package pdf extracts the text and metadata of PDF files. PDFium parses each file in a WebAssembly
// sandbox that has no file system, no network, a timeout and a memory limit.
package pdf

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"harvest/extract"
	"harvest/extract/internal/filelimit"
	"harvest/internal/model"
)

// MediaType is the media type of PDF.
const MediaType = "application/pdf"

// extractionTimeout is the time after which the sandbox of one file is killed and the extraction fails.
const extractionTimeout = 90 * time.Second

// Errors for a valid file that yields no document.
var (
	ErrEncrypted = errors.New("the PDF is encrypted and needs a password")
	ErrNoText    = fmt.Errorf("%w: the PDF contains only images and needs text recognition (OCR)",
		extract.ErrUnsupported)
)

// A sandboxedDocument is a PDF file that is open in a PDFium instance.
type sandboxedDocument struct {
	instance pdfium.Pdfium
	handle   references.FPDF_DOCUMENT
	memory   *linearMemory
}

// ExtractPage extracts the text, the XMP and the Info dictionary of input.Body. It implements [extract.Extractor].
// A file that exhausts the usual memory limit is read again with the maximum, one such file at a time.
func (r *Reader) ExtractPage(ctx context.Context, input extract.Input) (*extract.Page, error) {
	if err := r.startSandbox(); err != nil {
		return nil, err
	}
	memoryBytes := baseMemoryBytes + 2*min(len(input.Body), (maxMemoryBytes-baseMemoryBytes)/2)
	page, isExhausted, err := r.extractWithMemoryLimit(ctx, input, memoryBytes)
	if !isExhausted {
		return page, err
	}
	if err := r.maxMemorySlot.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer r.maxMemorySlot.Release(1)
	page, isExhausted, err = r.extractWithMemoryLimit(ctx, input, maxMemoryBytes)
	if isExhausted && err != nil && ctx.Err() == nil {
		return nil, filelimit.NewError(model.ReasonPDFMemoryLimit, maxMemoryBytes>>20)
	}
	return page, err
}

// extractWithMemoryLimit also reports whether the instance requested more than memoryBytes.
func (r *Reader) extractWithMemoryLimit(
	ctx context.Context, input extract.Input, memoryBytes int,
) (page *extract.Page, isExhausted bool, err error) {
	if err := r.instanceSlots.Acquire(ctx, 1); err != nil {
		return nil, false, err
	}
	defer r.instanceSlots.Release(1)
	memory, err := newLinearMemory(memoryBytes)
	if err != nil {
		return nil, false, err
	}
	defer memory.unmapPages()
	page, err = r.extractWithTimeout(ctx, input, memory)
	return page, memory.isExhausted, err
}

func (r *Reader) extractWithTimeout(
	ctx context.Context, input extract.Input, memory *linearMemory,
) (*extract.Page, error) {
	instance, err := r.createInstance(ctx, memory)
	if err != nil {
		return nil, err
	}
	timeoutCtx, cancel := context.WithTimeout(ctx, extractionTimeout)
	killed := make(chan struct{})
	context.AfterFunc(timeoutCtx, func() {
		_ = instance.Kill() // fails only on a closed instance
		close(killed)
	})
	// Discarding the instance is faster than closing each handle. It must be closed before its memory is unmapped.
	defer func() {
		cancel()
		<-killed
	}()
	page, err := extractInSandbox(instance, memory, input)
	if timeoutCtx.Err() != nil {
		return nil, fmt.Errorf("PDF extraction was stopped (timeout %v): %w", extractionTimeout, timeoutCtx.Err())
	}
	return page, err
}

func extractInSandbox(instance pdfium.Pdfium, memory *linearMemory, input extract.Input) (*extract.Page, error) {
	document, err := openDocument(instance, input.Body)
	if err != nil {
		return nil, err
	}
	document.memory = memory
	infoStatements := document.readInfoStatements()
	content, err := document.readText(filelimit.GetMaxTextBytes(len(input.Body)))
	if strings.TrimSpace(content.text) == "" {
		if err != nil {
			return nil, fmt.Errorf("the PDF is malformed: %w", err)
		}
		return nil, ErrNoText
	}
	// XMP is read last, because the instance is unusable if that exhausts its memory.
	xmpStatements := extract.ParseXMP(document.readXMPPacket(input.Body))
	statements := mergeStatements(xmpStatements, infoStatements)
	if err := filelimit.CheckStatements(statements); err != nil {
		return nil, err
	}
	page := extract.NewFilePage(input, MediaType, content.text, statements)
	if content.warning != "" {
		page.Warnings = append(page.Warnings, content.warning)
	}
	return page, nil
}

func openDocument(instance pdfium.Pdfium, file []byte) (sandboxedDocument, error) {
	response, err := instance.OpenDocument(&requests.OpenDocument{File: &file})
	if errors.Is(err, pdfiumerrors.ErrPassword) || errors.Is(err, pdfiumerrors.ErrSecurity) {
		return sandboxedDocument{}, ErrEncrypted
	}
	if err != nil {
		return sandboxedDocument{}, fmt.Errorf("the PDF is malformed: %w", err)
	}
	return sandboxedDocument{instance: instance, handle: response.Document}, nil
}
