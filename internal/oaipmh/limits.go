package oaipmh

import (
	"errors"
	"fmt"
)

// Limits on one response.
const (
	maxListItems = 200_000
	// maxSetSpecs limits the setSpec values of all records.
	maxSetSpecs           = 1_000_000
	maxTokenBytes         = 64 << 10
	maxIdentityValueRunes = 2000
	// The namespace declarations that are copied into the records may total baseNamespaceBytes plus
	// maxNamespaceRatio times the size of the response, up to maxNamespaceBytes.
	baseNamespaceBytes = 4 << 20
	maxNamespaceRatio  = 4
	maxNamespaceBytes  = 256 << 20
)

// Limits on sets, whose setSpec and setName are repeated in the document of each member. The excess is dropped.
const (
	maxSetsPerRecord       = 1000
	maxSetSpecBytes        = 1000
	maxSetNameRunes        = 500
	maxSetDescriptionRunes = 20_000
)

// ErrTooLarge is wrapped by the error for a response that exceeds a limit.
var ErrTooLarge = errors.New("the response is too large")

// checkLimits returns an error if what has been parsed so far exceeds a limit.
func (p *envelopeParser) checkLimits() error {
	namespaceLimit := min(maxNamespaceBytes, baseNamespaceBytes+maxNamespaceRatio*len(p.document))
	switch {
	case p.addedNamespaceBytes > namespaceLimit:
		return fmt.Errorf("%w: the namespace declarations of the records exceed %d MB", ErrTooLarge, namespaceLimit>>20)
	case len(p.response.Records)+len(p.response.Sets) > maxListItems:
		return fmt.Errorf("%w: it lists over %d items", ErrTooLarge, maxListItems)
	case p.setSpecCount > maxSetSpecs:
		return fmt.Errorf("%w: its records have over %d setSpec values", ErrTooLarge, maxSetSpecs)
	case len(p.response.Token) > maxTokenBytes:
		p.response.Token = ""
		return fmt.Errorf("%w: its resumption token is over %d kB", ErrTooLarge, maxTokenBytes>>10)
	}
	return nil
}

func isValidSetSpec(setSpec string) bool { return setSpec != "" && len(setSpec) <= maxSetSpecBytes }
