package importer

import (
	"strconv"

	"harvest/harvest/response"
	"harvest/harvest/warc"
	"harvest/internal/model"
)

const (
	// maxHeaderBytes limits the header fields and the digest that are kept in memory for one capture.
	maxHeaderBytes = 32 << 10
	// The revisits of one body may total maxRevisitBytes. guaranteedRevisitCount are imported whatever its size.
	guaranteedRevisitCount = 3
	maxRevisitBytes        = 64 << 20
)

// A limitError is the Err of a capture that exceeds a limit. Its outcome is too_large.
type limitError struct {
	code  model.ReasonCode
	limit int
}

func (e limitError) Error() string { return string(e.code) }

func (e limitError) buildReason() model.Reason { return model.NewReason(e.code, strconv.Itoa(e.limit)) }

// rejectCapture returns capture without its content, and with err.
func rejectCapture(capture warc.Capture, err limitError) warc.Capture {
	return warc.Capture{URL: capture.URL, Date: capture.Date, Err: err}
}

// limitHeader returns capture with only the header fields that classify it, or rejects it if those are too long.
func limitHeader(capture warc.Capture) warc.Capture {
	header, headerBytes := response.FilterHeader(capture.Header)
	if headerBytes+len(capture.PayloadDigest) > maxHeaderBytes {
		return rejectCapture(capture, limitError{model.ReasonHeaderTooLarge, maxHeaderBytes >> 10})
	}
	capture.Header = header
	return capture
}

// getMaxRevisitCount returns the number of revisits that may repeat the body of capture.
func getMaxRevisitCount(capture warc.Capture) int {
	costBytes := response.EstimateCostBytes(capture.URL, capture.Header, capture.Body)
	return max(guaranteedRevisitCount, maxRevisitBytes/max(1, costBytes))
}
