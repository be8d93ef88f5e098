package bench

import (
	"bytes"
	"encoding/json"
	"time"
)

// kinds is a set of the kinds of JSON value, null aside.
type kinds uint8

const (
	boolKind kinds = 1 << iota
	integerKind
	floatKind
	timeKind
	stringKind
	arrayKind
	objectKind
	tooDeepKind
)

// maxDepth is the nesting below which values are left to any.
// The cost of building a type with reflect is quadratic in its depth.
const maxDepth = 24

// A shape sums up all the values found at one place in a set of documents.
type shape struct {
	kinds    kinds
	values   int // how many were seen, nulls included
	objects  int // how many of them were objects
	nullable bool
	element  *shape            // of arrays
	keys     []string          // of objects, in order of first appearance
	members  map[string]*shape // by key
}

func (s *shape) member(key string) *shape {
	if s.members == nil {
		s.members = map[string]*shape{}
	}
	if s.members[key] == nil {
		s.members[key] = new(shape)
		s.keys = append(s.keys, key)
	}
	return s.members[key]
}

func (s *shape) arrayElement() *shape {
	if s.element == nil {
		s.element = new(shape)
	}
	return s.element
}

// merge adds the values that other has seen.
func (s *shape) merge(other *shape) {
	s.kinds |= other.kinds
	s.values += other.values
	s.objects += other.objects
	s.nullable = s.nullable || other.nullable
	if other.element != nil {
		s.arrayElement().merge(other.element)
	}
	for _, key := range other.keys {
		s.member(key).merge(other.members[key])
	}
}

// A shapeReader reads a message by tokens, since a decoded map would lose the order of keys.
type shapeReader struct {
	message []byte
	tokens  *json.Decoder
}

// observe adds a message to s.
func (s *shape) observe(message []byte) error {
	r := shapeReader{message, json.NewDecoder(bytes.NewReader(message))}
	r.tokens.UseNumber()
	return r.readValue(s, 0)
}

func (r shapeReader) readValue(s *shape, depth int) error {
	s.values++
	if depth == maxDepth {
		s.kinds |= tooDeepKind
		return r.tokens.Decode(new(json.RawMessage))
	}
	token, err := r.tokens.Token()
	if err != nil {
		return err
	}
	switch token := token.(type) {
	case nil:
		s.nullable = true
	case bool:
		s.kinds |= boolKind
	case json.Number:
		s.kinds |= kindOfNumber(token)
	case string:
		s.kinds |= r.kindOfString(token)
	case json.Delim:
		if token == '[' {
			return r.readArray(s, depth)
		}
		return r.readObject(s, depth)
	}
	return nil
}

func (r shapeReader) readArray(s *shape, depth int) error {
	s.kinds |= arrayKind
	for r.tokens.More() {
		if err := r.readValue(s.arrayElement(), depth+1); err != nil {
			return err
		}
	}
	_, err := r.tokens.Token()
	return err
}

func (r shapeReader) readObject(s *shape, depth int) error {
	s.kinds |= objectKind
	s.objects++
	for r.tokens.More() {
		token, err := r.tokens.Token()
		if err != nil {
			return err
		}
		key := token.(string)
		if len(s.keys) > maxStructFields {
			key = s.keys[0] // it will be a map, so its members needn't be told apart
		}
		if err := r.readValue(s.member(key), depth+1); err != nil {
			return err
		}
	}
	_, err := r.tokens.Token()
	return err
}

func kindOfNumber(n json.Number) kinds {
	if _, err := n.Int64(); err != nil {
		return floatKind
	}
	return integerKind
}

// kindOfString returns timeKind if a time.Time can both read and write the string just read.
func (r shapeReader) kindOfString(s string) kinds {
	if len(s) < len(time.DateTime) || s[len(time.DateOnly)] != 'T' {
		return stringKind
	}
	quoted := []byte(`"` + s + `"`)
	unescaped := bytes.HasSuffix(r.message[:r.tokens.InputOffset()], quoted) // time.Time reads no escapes
	var t time.Time
	if !unescaped || t.UnmarshalJSON(quoted) != nil {
		return stringKind
	}
	if _, err := t.MarshalJSON(); err != nil {
		return stringKind
	}
	return timeKind
}
