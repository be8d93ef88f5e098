package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

var fuzzDocuments = []string{
	`{"id":"7","placed":"2031-05-06T07:08:09.1+02:00","TAGS":["a"],"route":[{"X":1,"z":-2}],"receipt":"QQ==","raw":[ ]}`,
	`[0,-1.5e-7,18446744073709551616,true,null,{}]`,
	"\"a\\n\\ud83c\\udf4e\\ud83c<é\u2028\xff\"",
	"{\r\n\t\"a\": [1, 2],\r\n\t\"a\": {\"b\": null}\r\n} 3",
	`{"cut":["off`,
}

// fuzzTarget takes a narrow seed because reflect never frees a type.
func fuzzTarget(seed uint16) target {
	g := jsontest.New(uint64(seed))
	return randomTarget(g, g.Type())
}

func FuzzUnmarshal(f *testing.F) {
	for i, doc := range fuzzDocuments {
		seed := uint16(i)
		f.Add([]byte(doc), seed)
		f.Add(fuzzTarget(seed).document(jsontest.New(1)), seed)
	}
	f.Fuzz(func(t *testing.T, doc []byte, seed uint16) {
		c := newChecker(t)
		checkUnmarshal(c, target{typ: reflect.TypeFor[any]()}, doc)
		checkUnmarshal(c, target{typ: reflect.TypeFor[jsontest.Order]()}, doc)
		checkUnmarshal(c, fuzzTarget(seed), doc)
		checkDecode(c, fuzzTarget(seed), doc, true, true)
	})
}

func FuzzMarshal(f *testing.F) {
	for i, doc := range fuzzDocuments {
		f.Add(doc, 1e-7*float64(i), int64(-i), uint16(i), uint64(i))
	}
	f.Fuzz(func(t *testing.T, s string, x float64, n int64, typeSeed uint16, valueSeed uint64) {
		c, g := newChecker(t), jsontest.New(valueSeed)
		checkMarshal(c, g, g.Value(fuzzTarget(typeSeed).typ))
		type quoted struct {
			S string  `json:",string"`
			X float64 `json:",string"`
		}
		for _, v := range []any{
			s, []byte(s), map[string]int64{s: n, "m": 0}, json.RawMessage(s), json.Number(s), x, float32(x), uint64(n), quoted{s, x},
		} {
			checkMarshal(c, g, reflect.ValueOf(&v).Elem())
		}
	})
}

func FuzzStream(f *testing.F) {
	for i, doc := range fuzzDocuments {
		f.Add([]byte(doc), []byte{5, 13, 0, 16, 5, 3}, uint16(i), uint64(i))
	}
	f.Fuzz(func(t *testing.T, stream, steps []byte, typeSeed uint16, readerSeed uint64) {
		script := make([]byte, min(len(steps), 200))
		for i := range script {
			script[i] = stepMix[int(steps[i])%len(stepMix)]
		}
		checkStream(newChecker(t), jsontest.New(readerSeed).Reader(stream), string(script), fuzzTarget(typeSeed))
	})
}

func FuzzText(f *testing.F) {
	for _, doc := range fuzzDocuments {
		f.Add([]byte(doc))
	}
	f.Fuzz(func(t *testing.T, doc []byte) { checkText(newChecker(t), doc, " ", "\t") })
}

// FuzzAdditions covers the parsers that encoding/json has no counterpart of.
func FuzzAdditions(f *testing.F) {
	for _, doc := range append(fuzzDocuments, unionDocument) {
		f.Add([]byte(doc), "/0/data", uint64(1))
	}
	f.Fuzz(func(t *testing.T, doc []byte, name string, seed uint64) {
		g, pointer := jsontest.New(seed), "/"+strings.ReplaceAll(strings.TrimPrefix(name, "/"), "~", "~0")
		var all map[string]json.RawMessage
		if bare := bytes.TrimPrefix(doc, []byte("\ufeff")); stdjson.Valid(bare) {
			all = places(bare)
			checkLimits(t, g, bare)
		}
		for _, p := range []string{"", pointer} {
			checkLookup(t, doc, p, all[p])
			checkReadArray(t, g, doc, p, all[p])
		}
		checkRules(t, g, target{typ: g.Type()}, doc)
		checkReadLines(t, g, doc)
		checkExplain(t, doc)
		checkUnion(t, doc)
	})
}
