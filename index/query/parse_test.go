package query

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func newWord(text string) Word { return Word{Text: text} }

var expectedTrees = map[string]Node{
	"Rock music":        And{newWord("rock"), newWord("music")},
	`“rock music” -pop`: And{Phrase{Words: []string{"rock", "music"}}, Not{newWord("pop")}},
	"a b OR c OR (d AND e)": And{
		newWord("a"), Or{newWord("b"), newWord("c"), And{newWord("d"), newWord("e")}},
	},
	"geol*":                        Prefix{Text: "geol"},
	"DC:Creator:Ek abstract:tide":  And{Word{"creator", "ek"}, Word{"description", "tide"}},
	"title:(a -b)":                 And{Word{"title", "a"}, Not{Word{"title", "b"}}},
	"creator:Berg-Ek":              Phrase{"creator", []string{"berg", "ek"}},
	"date:1990..1999 date:1997-07": And{DateRange{19900101, 19991231}, DateRange{19970701, 19970731}},
	"date:..900":                   DateRange{1, 9001231},
	"site:Example.org:81":          Site{"example.org:81"},
	`collection:"Old maps"`:        Collection{"Old maps"},
	"language:swedish":             Language{"sv"},
	"0306406152":                   Or{Identifier{"isbn:9780306406157"}, newWord("0306406152")},
	"図書館":                          Phrase{Words: []string{"図書", "書館"}},
	"館":                            Prefix{Text: "館"},
	`"lone x:y a - OR`: And{
		newWord("lone"), And{newWord("x"), newWord("y")}, newWord("a"), newWord("or"),
	},
	"title:":         newWord("title"),
	`)) (( * : "" \`: nil,
}

func TestParse_BuildsTree(t *testing.T) {
	for text, expected := range expectedTrees {
		if actual, err := Parse(text); err != nil || !reflect.DeepEqual(actual, expected) {
			t.Errorf("Parse(%q) = %#v, %v; expected %#v", text, actual, err, expected)
		}
	}
	if _, err := Parse(strings.Repeat("(", MaxNesting+1) + "a"); err == nil {
		t.Error("Parse accepted more than MaxNesting levels of parentheses")
	}
}

func FuzzParse(f *testing.F) {
	for text := range expectedTrees {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Parse(text); err != nil && strings.Count(text, "(") <= MaxNesting {
			t.Errorf("Parse(%q): %v", text, err)
		}
	})
}

func TestIteratePositiveLeaves_SkipsExcludedNodes(t *testing.T) {
	tree := And{newWord("a"), Not{newWord("b")}, Or{newWord("c"), And{newWord("d"), Not{newWord("e")}}}}
	expected := []Node{newWord("a"), newWord("c"), newWord("d")}
	if actual := slices.Collect(IteratePositiveLeaves(tree)); !reflect.DeepEqual(actual, expected) {
		t.Errorf("leaves = %v, expected %v", actual, expected)
	}
}
