package model

import "testing"

func TestDocumentCompositionEqual_ComparesEveryField(t *testing.T) {
	composition := &DocumentComposition{}
	forEachField(t, composition, nil, func(name string) {
		if composition.Equal(&DocumentComposition{}) {
			t.Errorf("Equal ignores %s", name)
		}
	})
	if !composition.Equal(&DocumentComposition{AncestorKeys: []string{}}) {
		t.Error("Equal distinguishes an empty list from nil")
	}
}
