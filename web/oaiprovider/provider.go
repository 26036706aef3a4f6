// Package oaiprovider is an OAI-PMH 2.0 data provider, through which other aggregators harvest the documents.
// The identifier of an item is the URL of its document, and its sets are its collections.
// Section numbers refer to https://www.openarchives.org/OAI/openarchivesprotocol.html.
package oaiprovider

import (
	"context"
	"encoding/xml"
	"errors"
	"io"
	"net/url"
	"time"

	"harvest/internal/model"
	"harvest/internal/oaipmh"
)

// pageSize is the maximum number of records, headers or sets in one response.
const pageSize = 500

// A Catalog provides the change log and the collections that a [Repository] publishes.
type Catalog interface {
	// GetWatermark returns a lower bound on the time of every change that is not yet readable.
	GetWatermark(ctx context.Context) (time.Time, error)
	// ListChanges returns the changes that match query, in change log order.
	ListChanges(ctx context.Context, query model.ChangeQuery) ([]model.Change, error)
	// GetLastChange returns the latest change of the document with the given URL, or nil if there never was one.
	GetLastChange(ctx context.Context, url string) (*model.Change, error)
	// GetLastChangeNumberBefore returns the change number that separates the changes before cutoff from later ones.
	GetLastChangeNumberBefore(ctx context.Context, cutoff time.Time) (int64, error)
	// ListCollectionsAfter returns up to limit collections with an ID greater than id, in ID order.
	ListCollectionsAfter(ctx context.Context, id string, limit int) ([]model.CollectionWithPath, error)
}

// A Repository responds to OAI-PMH requests.
type Repository struct {
	Catalog Catalog
	// Name, BaseURL and AdminEmail are the values of the Identify response.
	Name       string
	BaseURL    string
	AdminEmail string
}

// WriteResponse writes the XML response to the request with the given arguments. An invalid request gets an OAI-PMH
// error response. The method itself fails only if the catalog or output does.
func (r Repository) WriteResponse(ctx context.Context, output io.Writer, arguments url.Values) error {
	// Harvesters send responseDate as the next "from", so it must not be later than any change that they missed.
	responseDate, err := r.Catalog.GetWatermark(ctx)
	if err != nil {
		return err
	}
	response := newEnvelope(r.BaseURL, responseDate)
	request, err := parseRequest(arguments)
	if err == nil {
		response.Request.Arguments = convertToAttributes(arguments) // section 3.2: only valid arguments are echoed
		err = r.executeRequest(ctx, request, response)
	}
	if protocolErr, ok := errors.AsType[*protocolError](err); ok {
		response.Error = protocolErr
	} else if err != nil {
		return err
	}
	if _, err := io.WriteString(output, xml.Header); err != nil {
		return err
	}
	return xml.NewEncoder(output).Encode(response)
}

// executeRequest sets the element of response that corresponds to request.verb.
func (r Repository) executeRequest(ctx context.Context, request request, response *envelope) error {
	if request.metadataPrefix != "" && request.metadataPrefix != dublinCorePrefix {
		return newProtocolError(oaipmh.CannotDisseminateFormat, "The only supported metadataPrefix is oai_dc.")
	}
	item, err := r.findItem(ctx, request.identifier)
	if err != nil {
		return err
	}
	switch request.verb {
	case oaipmh.Identify:
		response.Identify, err = r.describeRepository(ctx)
	case oaipmh.ListMetadataFormats:
		format := metadataFormat{Prefix: dublinCorePrefix, Schema: dublinCoreSchema, Namespace: dublinCoreNamespace}
		response.ListMetadataFormats = &listPage{Formats: []metadataFormat{format}}
	case oaipmh.GetRecord:
		response.GetRecord = &listPage{Records: []record{buildRecord(*item)}}
	case oaipmh.ListSets:
		response.ListSets, err = r.listSets(ctx, request.resumptionToken)
	case oaipmh.ListIdentifiers:
		response.ListIdentifiers, err = r.listItems(ctx, request)
	case oaipmh.ListRecords:
		response.ListRecords, err = r.listItems(ctx, request)
	}
	return err
}

// findItem returns the latest change of the item with the given identifier, or nil if identifier is empty.
func (r Repository) findItem(ctx context.Context, identifier string) (*model.Change, error) {
	if identifier == "" {
		return nil, nil
	}
	change, err := r.Catalog.GetLastChange(ctx, decodeIdentifier(identifier))
	if err == nil && change == nil {
		return nil, newProtocolError(oaipmh.IDDoesNotExist, "No item has this identifier.")
	}
	return change, err
}

func (r Repository) describeRepository(ctx context.Context) (*repositoryDescription, error) {
	oldestChanges, err := r.Catalog.ListChanges(ctx, model.ChangeQuery{Until: maxDatestamp, Limit: 1})
	if err != nil {
		return nil, err
	}
	earliestTime := time.Unix(0, 0)
	if len(oldestChanges) > 0 {
		earliestTime = oldestChanges[0].ChangedAt
	}
	return &repositoryDescription{
		Name:              r.Name,
		BaseURL:           r.BaseURL,
		ProtocolVersion:   "2.0",
		AdminEmail:        r.AdminEmail,
		EarliestDatestamp: formatDatestamp(earliestTime),
		DeletedRecord:     "persistent",
		Granularity:       "YYYY-MM-DDThh:mm:ssZ",
	}, nil
}
