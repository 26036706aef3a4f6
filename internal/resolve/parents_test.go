package resolve

import (
	"context"
	"testing"

	"harvest/internal/model"
)

func newConstantRule(provenance model.Provenance, key string) parentRule {
	return parentRule{provenance, func(context.Context, *graph, *nodeUpdate) ([]model.Parent, error) {
		return appendParent(nil, model.Parent{Key: key}), nil
	}}
}

func TestApplyParentRules_PrefersProvenanceThenOrder(t *testing.T) {
	inferred := newConstantRule(model.ProvenanceInferred, "inferred")
	stated := newConstantRule(model.ProvenanceStated, "stated")
	for _, testCase := range []struct {
		name     string
		rules    []parentRule
		expected string
	}{
		{"higher provenance listed later", []parentRule{inferred, stated}, "stated"},
		{"equal provenance", []parentRule{stated, newConstantRule(model.ProvenanceStated, "second")}, "stated"},
		{"inapplicable rule", []parentRule{newConstantRule(model.ProvenanceStated, ""), inferred}, "inferred"},
		{"no rule", nil, ""},
	} {
		actual, err := applyParentRules(t.Context(), nil, nil, testCase.rules)
		if err != nil || append(actual, model.Parent{})[0].Key != testCase.expected {
			t.Errorf(
				"%s: parent = %q, %v; expected %q",
				testCase.name,
				append(actual, model.Parent{})[0].Key,
				err,
				testCase.expected,
			)
		}
	}
}
