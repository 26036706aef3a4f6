// Package version provides the version number of harvest.
package version

// number is set to the release tag by the linker flag -X in .goreleaser.yaml.
var number = "0.1.0-dev"

// GetVersion returns the version number, such as "1.2.0".
func GetVersion() string { return number }
