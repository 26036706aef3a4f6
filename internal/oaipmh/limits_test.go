package oaipmh_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"harvest/internal/oaipmh"
	"harvest/internal/testutil"
)

func parseListItems(rootAttributes, items string) (*oaipmh.Response, error) {
	const format = "<OAI-PMH%s><ListRecords>%s</ListRecords></OAI-PMH>"
	return oaipmh.ParseResponse(strings.NewReader(fmt.Sprintf(format, rootAttributes, items)))
}

func TestParseResponse_RejectsAmplifyingResponse(t *testing.T) {
	const header = "<header><identifier>a</identifier></header>"
	var namespaces string
	for i := range 100 {
		namespaces += fmt.Sprintf(` xmlns:n%d="%s"`, i, strings.Repeat("u", 900))
	}
	for _, testCase := range []struct{ name, rootAttributes, items string }{
		{"copied namespaces", namespaces, strings.Repeat("<record>"+header+"</record>", 100)},
		{"item count", "", strings.Repeat(header, 200_001)},
		{"long token", "", "<resumptionToken>" + strings.Repeat("t", 65<<10) + "</resumptionToken>"},
	} {
		if _, err := parseListItems(testCase.rootAttributes, testCase.items); !errors.Is(err, oaipmh.ErrTooLarge) {
			t.Errorf("%s: error = %v, expected %v", testCase.name, err, oaipmh.ErrTooLarge)
		}
	}
}

func TestParseResponse_LimitsSets(t *testing.T) {
	header := "<header><identifier>a</identifier>" + strings.Repeat("<setSpec>s</setSpec>", 2000) + "</header>"
	set := "<set><setSpec>s</setSpec><setName>" + strings.Repeat("n", 2000) + "</setName></set>"
	response, err := parseListItems("", header+set)
	testutil.RequireNoError(t, err)
	testutil.AssertEqual(t, "set count of the record", len(response.Records[0].Sets), 1000)
	testutil.AssertEqual(t, "length of the set name", len(response.Sets[0].Name), 500)
}
