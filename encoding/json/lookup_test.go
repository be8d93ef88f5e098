package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
	"github.com/brisk-go/brisk/internal/test/guardtest"
)

// places returns the value at each pointer of a valid document, by the last member with each name.
func places(doc []byte) map[string]json.RawMessage {
	all := map[string]json.RawMessage{}
	var visit func(pointer string, value []byte)
	visit = func(pointer string, value []byte) {
		all[pointer] = value
		parts := map[string]json.RawMessage{}
		dec := stdjson.NewDecoder(bytes.NewReader(value))
		open, _ := dec.Token()
		for i := 0; (open == json.Delim('[') || open == json.Delim('{')) && dec.More(); i++ {
			name := strconv.Itoa(i)
			if open == json.Delim('{') {
				name = sure(dec.Token()).(string)
			}
			var inner json.RawMessage
			sure(0, dec.Decode(&inner))
			parts[name] = inner
		}
		for name, inner := range parts {
			visit(pointer+"/"+strings.NewReplacer("~", "~0", "/", "~1").Replace(name), inner)
		}
	}
	visit("", bytes.Trim(doc, " \t\r\n"))
	return all
}

func checkLookup(t *testing.T, doc []byte, pointer string, want json.RawMessage) {
	got, err := json.Lookup(doc, pointer)
	switch _, malformed := errors.AsType[*json.DecodeError](err); {
	case !stdjson.Valid(doc):
		if err == nil && !stdjson.Valid(got) || err != nil && !malformed && !errors.Is(err, json.ErrNotFound) {
			t.Errorf("%q in %#q: got %#q, %v", pointer, doc, got, err)
		}
	case !bytes.Equal(got, want) || errors.Is(err, json.ErrNotFound) != (want == nil):
		t.Errorf("%q in %#q: got %#q, %v; want %#q", pointer, doc, got, err, want)
	}
}

func TestLookup(t *testing.T) {
	// Lookup reads in place, so each document ends where a page that can't be read begins.
	rooms := [2][]byte{guardtest.Bytes(t, 1<<20), guardtest.Bytes(t, 1<<20)}
	atEnd := func(room, doc []byte) []byte { return append(room[len(room)-len(doc):][:0], doc...) }
	forSeeds(t, 150, func(_ *checker, g *jsontest.Gen) {
		doc := atEnd(rooms[0], g.AnyDocument())
		all, damaged := places(doc), atEnd(rooms[1], jsontest.Pick(g, g.Damage(doc), doc[:g.IntN(len(doc))]))
		for _, pointer := range slices.Sorted(maps.Keys(all)) { // so that the seed decides everything
			checkLookup(t, doc, pointer, all[pointer])
			other := pointer + jsontest.Pick(g, "/0", "/-", "/", "/00", "/+0", "/9")
			checkLookup(t, doc, other, all[other])
			if !stdjson.Valid(damaged) {
				checkLookup(t, damaged, pointer, nil)
			}
		}
	})
	for _, c := range [][3]string{
		{`{}`, "a", "slash"}, {`{}`, "/~2", "~0"}, {`{}`, "/a~", "~0"}, {`{"a":12`, "/a", "ends too early"}, {``, "", "empty"},
		{`{"a":[1,]}`, "/a", "trailing comma"}, {`{"b":1 "a":2}`, "/a", "expected a comma"}, {`{"a":1x}`, "/a", "'x'"}, {`{"b":[`, "/a", "ends too early"},
		{`{"a":1,`, "/a", "ends too early"},
	} {
		_, err := json.Lookup([]byte(c[0]), c[1])
		wantError(t, err, c[2])
	}
	checkLookup(t, []byte(`{"a":{"b":1},"\u0061":{"b":2,"b":3},"c":4}`), "/a/b", []byte("3"))
	for _, doc := range []string{`{"a":1,"a":2}`, `{"b":[tru],"a":1}`, `{"a":1,`} {
		if _, err := json.Strict.Lookup([]byte(doc), "/a"); err == nil || string(sure(json.Fastest.Lookup([]byte(doc), "/a"))) != "1" {
			t.Errorf("%s: Strict gives %v", doc, err)
		}
	}
}
