package metadata_test

import (
	"fmt"

	"harvest/metadata"
)

func ExampleNewStatement() {
	term, _ := metadata.LookupTerm("Issued")
	statement, _ := metadata.NewStatement(term, " 16 July\n1997", metadata.FromMeta, true)
	fmt.Println(statement.Element, statement.Value, statement.Normalized)
	// Output: date 16 July 1997 1997-07-16
}

func ExampleReadDate() {
	fmt.Println(metadata.ReadDate("03/04/1997"), metadata.ReadDate("1920s"))
	// Output: 1997 1920/1929
}
