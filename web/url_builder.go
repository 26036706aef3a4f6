package web

import (
	"maps"
	"net/url"
	"slices"
)

// A urlBuilder is an immutable URL. Its methods return modified copies.
// Every modification also removes the "page" parameter, so that a changed list starts at its first page.
type urlBuilder struct {
	// path is everything before the query.
	path  string
	query url.Values
}

// A nameValuePair is a hidden form input, or a meta tag.
type nameValuePair struct {
	Name  string
	Value string
}

func (b urlBuilder) String() string {
	if len(b.query) == 0 {
		return b.path
	}
	return b.path + "?" + b.query.Encode()
}

// setParameter replaces the values of a parameter. It omits empty values, and removes a parameter that has no others.
func (b urlBuilder) setParameter(name string, values ...string) urlBuilder {
	b.query = maps.Clone(b.query)
	delete(b.query, "page")
	values = copyWithoutValue(values, "")
	if len(values) == 0 {
		delete(b.query, name)
	} else {
		b.query[name] = values
	}
	return b
}

func (b urlBuilder) removeParameter(name string) urlBuilder { return b.setParameter(name) }

func (b urlBuilder) addValue(name, value string) urlBuilder {
	return b.setParameter(name, append(slices.Clone(b.query[name]), value)...)
}

func (b urlBuilder) removeValue(name, value string) urlBuilder {
	return b.setParameter(name, copyWithoutValue(b.query[name], value)...)
}

// listHiddenInputs returns the parameters that a form must resubmit: all except "page" and excludedNames.
func (b urlBuilder) listHiddenInputs(excludedNames ...string) []nameValuePair {
	var inputs []nameValuePair
	for _, name := range slices.Sorted(maps.Keys(b.query)) {
		if name == "page" || slices.Contains(excludedNames, name) {
			continue
		}
		for _, value := range b.query[name] {
			inputs = append(inputs, nameValuePair{Name: name, Value: value})
		}
	}
	return inputs
}

func copyWithoutValue(values []string, excludedValue string) []string {
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == excludedValue })
}
