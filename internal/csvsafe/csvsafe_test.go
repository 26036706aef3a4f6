package csvsafe

import (
	"encoding/csv"
	"strings"
	"testing"
)

func TestWrite_EscapesFormulas(t *testing.T) {
	for cell, expected := range map[string]string{
		"=1+1": "'=1+1", "@SUM(A1)": "'@SUM(A1)", "+cmd": "'+cmd", "-1+2": "'-1+2", "＝1": "'＝1",
		" =1": "' =1", "\ufeff=1": "'\ufeff=1", "\t=1": "\t'=1", "Maps;=1+1": "Maps;'=1+1",
		"-0.25": "-0.25", "1914-1918": "1914-1918", "a@example.org": "a@example.org",
		"Åström, \"Bo\"\nEk": "Åström, \"Bo\"\nEk", "https://example.org/?a=1;b=2": "https://example.org/?a=1;b=2",
	} {
		var output strings.Builder
		writer := NewWriter(&output)
		if err := writer.Write("first", cell); err != nil {
			t.Fatal(err)
		}
		if err := writer.Flush(); err != nil {
			t.Fatal(err)
		}
		row, err := csv.NewReader(strings.NewReader(output.String())).Read()
		if err != nil || row[1] != expected {
			t.Errorf("the row for %q is %q, %v; expected the cell %q", cell, row, err, expected)
		}
	}
}
