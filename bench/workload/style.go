package workload

import (
	"bytes"
	"encoding/json"
)

// A style is a way of writing the same JSON again.
type style struct {
	comma, colon string
	edit         func([]member) []member // if not nil, applied to every object that has members
}

type member struct {
	key   string
	value json.RawMessage
}

// editMembers returns a rewriter that applies edit to every object and adds no space.
func editMembers(edit func([]member) []member) func([]byte) []byte {
	return style{",", ":", edit}.rewrite
}

// rewrite returns a compact JSON value in the style s.
func (s style) rewrite(value []byte) []byte {
	isObject := value[0] == '{'
	if !isObject && value[0] != '[' {
		return value
	}
	members := split(value)
	for i, m := range members {
		members[i].value = s.rewrite(m.value)
	}
	if isObject && s.edit != nil && len(members) > 0 {
		members = s.edit(members)
	}
	out := []byte{value[0]}
	for i, m := range members {
		if i > 0 {
			out = append(out, s.comma...)
		}
		if isObject {
			out = append(append(out, marshal(m.key)...), s.colon...)
		}
		out = append(out, m.value...)
	}
	return append(out, value[len(value)-1])
}

// split returns the members of an object in order, or the elements of an array as members without keys.
func split(value []byte) (members []member) {
	decoder := json.NewDecoder(bytes.NewReader(value))
	isObject := must(decoder.Token()) == json.Delim('{')
	for decoder.More() {
		var m member
		if isObject {
			m.key = must(decoder.Token()).(string)
		}
		if err := decoder.Decode(&m.value); err != nil {
			panic(err)
		}
		members = append(members, m)
	}
	return members
}
