package extract

import (
	"encoding/json"
	"fmt"
	"strings"
)

const maxJSONDepth = 64

// A jsonValue is a parsed JSON value. Unlike a map it preserves the order of the members of an object,
// which determines the order of statements.
type jsonValue struct {
	// key is set if the value is a member of an object.
	key string
	// text is the value of a string, number or boolean.
	text     string
	isObject bool
	// children are the members of an object or the elements of an array.
	children []jsonValue
}

// decodeJSONValue decodes the next value of decoder, which is nested in depth objects and arrays.
func decodeJSONValue(decoder *json.Decoder, depth int) (jsonValue, error) {
	token, err := decoder.Token()
	if err != nil || token == nil {
		return jsonValue{}, err
	}
	delimiter, isContainer := token.(json.Delim)
	if !isContainer {
		return jsonValue{text: fmt.Sprint(token)}, nil
	}
	if depth == maxJSONDepth {
		return jsonValue{}, fmt.Errorf("the nesting depth exceeds %d", maxJSONDepth)
	}
	container := jsonValue{isObject: delimiter == '{'}
	for decoder.More() {
		child, err := decodeJSONChild(decoder, container.isObject, depth+1)
		if err != nil {
			return jsonValue{}, err
		}
		container.children = append(container.children, child)
	}
	_, err = decoder.Token() // the closing delimiter
	return container, err
}

func decodeJSONChild(decoder *json.Decoder, hasKey bool, depth int) (jsonValue, error) {
	var key string
	if hasKey {
		keyToken, err := decoder.Token()
		if err != nil {
			return jsonValue{}, err
		}
		key, _ = keyToken.(string)
	}
	child, err := decodeJSONValue(decoder, depth)
	child.key = key
	return child, err
}

// findMember returns the member for the first of keys that the object has.
func (v jsonValue) findMember(keys ...string) (jsonValue, bool) {
	for _, key := range keys {
		for _, member := range v.children {
			if member.key == key {
				return member, true
			}
		}
	}
	return jsonValue{}, false
}

// listValues returns the elements of a non-empty array, or else a slice of v alone.
func (v jsonValue) listValues() []jsonValue {
	if v.isObject || v.children == nil {
		return []jsonValue{v}
	}
	return v.children
}

// getMemberText returns the text of [jsonValue.findMember], with the elements of an array joined by spaces.
func (v jsonValue) getMemberText(keys ...string) string {
	member, _ := v.findMember(keys...)
	var texts []string
	for _, value := range member.listValues() {
		texts = append(texts, value.text)
	}
	return strings.Join(texts, " ")
}
