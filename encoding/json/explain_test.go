package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

type explained struct {
	N      int8
	On     bool
	List   []explained
	At     time.Time
	Bytes  []byte
	Quoted int `json:",string"`
	Inner  viaMethod
}

type viaMethod struct{ Deep []int }

func (v *viaMethod) UnmarshalJSON(data []byte) error {
	type plain viaMethod
	if string(data) == "0" {
		return jsontest.ErrMethod
	}
	return json.Unmarshal(data, (*plain)(v))
}

type requiredViaMethod struct {
	List []struct {
		R int `brisk:"required"`
	}
}

func (r *requiredViaMethod) UnmarshalJSON(data []byte) error {
	type plain requiredViaMethod
	return json.Unmarshal(data, (*plain)(r))
}

func TestExplain(t *testing.T) {
	for doc, want := range map[string]string{
		"\xef\xbb\xbf{}":             `1:1  the input starts with a byte order mark`,
		"\xff\xfe{\x00}\x00":         `1:1  the input is UTF-16`,
		"{\x00}\x00":                 `1:1  the input is UTF-16`,
		"\x00{\x00}":                 `1:1  the input is UTF-16`,
		"\n<html>":                   `1:1  the input is HTML`,
		" ":                          `1:2  the input is empty`,
		"{\"é\":1,\r\n \"é\":2,\n}":  `2:7 /é a trailing comma`,
		`{"List":[{},]}`:             `1:12 /List/0 a trailing comma`,
		"{\n// note\n}":              `2:1  a comment`,
		`{"N":1 /* note */}`:         `1:8 /N a comment`,
		`{'N':1}`:                    `1:2  a string in`,
		`{N:1}`:                      `1:2  expected a name in double quotes`,
		`{"N" 1}`:                    `1:6 /N expected a colon`,
		`{"N":1 "On":true}`:          `1:8 /N expected a comma or '}'`,
		`{"N":NaN}`:                  `1:6 /N NaN, which is no number`,
		`{"On":True}`:                `1:7 /On True, where JSON has only`,
		`{"N":007}`:                  `1:7 /N a number with a leading zero`,
		`{"N":1.}`:                   `1:6 /N a malformed number`,
		`{"a":"C:\dir"}`:             `1:9 /a a backslash`,
		"{\"a\":\"x\ny\"}":           `1:8 /a a line break inside a string`,
		`{"List":[{"N":1`:            `1:16 /List/0/N the input ends too early`,
		`{} {}`:                      `1:4  more data after the value`,
		`{"List":[{}, {"n": "12"}]}`: `1:20 /List/1/n a number in quotes`,
		`{"On":"true"}`:              `1:7 /On true in quotes`,
		`{"N":300}`:                  `1:6 /N an integer outside the range -128 to 127`,
		`{"N":1.5}`:                  `1:6 /N expected an integer, found a number with a fraction`,
		`{"List":{}}`:                `1:9 /List expected an array, found an object`,
		`{"At":"yesterday"}`:         `1:7 /At expected a time such as`,
		`{"At":5}`:                   `1:7 /At expected a time such as`,
		`{"Bytes":"%"}`:              `1:10 /Bytes a string that isn't base64`,
		`{"Quoted":5}`:               `1:11 /Quoted expected a value of the right kind inside a string`,
		`{"Inner":0}`:                `1:10 /Inner ` + jsontest.ErrMethod.Error(),
		`{"Inner":{"Deep":[1,"2"]}}`: `1:21 /Inner/Deep/1 a number in quotes`,
	} {
		data := []byte(doc)
		for name, err := range map[string]error{
			"brisk":    json.Unmarshal(data, new(explained)),
			"standard": fmt.Errorf("wrapped: %w", stdjson.Unmarshal(data, new(explained))),
			"detailed": json.Config{}.WithDetailedErrors(true).Unmarshal(data, new(explained)),
		} {
			e := json.Explain(err, data, new(explained))
			if name == "detailed" {
				e = json.Explain(err, nil, nil)
			}
			if got := fmt.Sprintf("%d:%d %s %s", e.Line, e.Column, e.Pointer, e.Reason); !strings.HasPrefix(got, want) {
				t.Errorf("%#q, %s\n got %s\nwant %s", doc, name, got, want)
			}
		}
	}
}

func TestExplainStreamsAndHeldTargets(t *testing.T) {
	for doc, want := range map[string]string{
		"{}\n{\"List\":[{\"Nope\":1}]}": `line 2, column 11, at "/List/0/Nope": unknown field "Nope"`,
		"{} {}\n{\"N\":1,}":             `line 2, column 7, at "/N": a trailing comma`,
		"{}\n{\"N\":":                   `line 2, column 6, at "/N": the input ends too early`,
	} {
		dec := json.NewDecoder(strings.NewReader(doc))
		dec.DisallowUnknownFields()
		var err error
		for err == nil {
			err = dec.Decode(new(explained))
		}
		wantError(t, json.Explain(err, []byte(doc), new(explained)), want)
	}
	wantError(t, json.Strict.NewDecoder(strings.NewReader("\n{\"N\":1,}")).Decode(new(any)), "line 2, column 7", "trailing comma")
	if err := json.Strict.NewDecoder(strings.NewReader(" ")).Decode(new(any)); err != io.EOF {
		t.Errorf("got %v at the end", err)
	}

	for doc, want := range map[string]string{`[1 2]`: "offset 3", `[1,{"a":1,}]`: "a trailing comma", `[1,1e999]`: "too large"} {
		dec := json.Strict.NewDecoder(strings.NewReader(doc))
		sure(dec.Token())
		sure(dec.Token())
		var err error
		if strings.Contains(doc, "{") {
			err = dec.Decode(new(any))
		} else {
			_, err = dec.Token()
		}
		if _, detailed := err.(*json.DecodeError); !detailed {
			t.Errorf("%s: %v has no detail", doc, err)
		}
		wantError(t, err, want)
	}
	wantError(t, failureOf[[]requiredViaMethod](json.Config{}, ` [{"List":[{}]}]`), `column 12, at "/0/List/0": the required field "R"`)
	for _, misuse := range []any{explained{}, tagged(0, `brisk:"nope"`).Interface()} {
		err := json.Strict.Unmarshal([]byte("{}"), misuse)
		if _, detailed := err.(*json.DecodeError); detailed || json.Explain(err, []byte("{}"), misuse).Reason != "the input could not be decoded" {
			t.Errorf("%v is blamed on the input", err)
		}
	}

	data, target := []byte(` {"Data":{"N":"1"}}`), struct{ Data any }{new(explained)}
	wantError(t, json.Explain(json.Unmarshal(data, &target), data, &target), `column 15, at "/Data/N": a number in quotes`)
	if e := json.Explain(jsontest.ErrIO, data, &target); e.Offset != -1 || !errors.Is(e, jsontest.ErrIO) || json.Explain(nil, data, nil) != nil {
		t.Errorf("got %+v", e)
	}
}

// checkExplain holds a syntax error's place to encoding/json's offset, and its Err to the standard type.
func checkExplain(t *testing.T, doc []byte) {
	err := stdjson.Unmarshal(doc, new(json.RawMessage))
	if err == nil {
		return
	}
	e := json.Explain(err, doc, nil)
	_, syntax := errors.AsType[*json.SyntaxError](e)
	if e.Offset < 0 || syntax && e.Offset > err.(*json.SyntaxError).Offset || e.Line != 1+bytes.Count(doc[:e.Offset], []byte("\n")) || !syntax && e.Err != io.ErrUnexpectedEOF {
		t.Errorf("%#q: %v is explained as %#v", doc, err, *e)
	}
}

func TestExplainAnyError(t *testing.T) {
	forSeeds(t, 1500, func(_ *checker, g *jsontest.Gen) {
		checkExplain(t, g.Damage(g.AnyDocument()))
		into := target{typ: g.Type()}
		doc := into.document(g)
		experiment(func(library, *report) {
			v, _ := into.build()
			if err := json.Unmarshal(doc, v.Addr().Interface()); err != nil && stdjson.Valid(doc) {
				e := json.Explain(err, doc, v.Addr().Interface())
				if _, missing := json.Lookup(doc, e.Pointer); e.Line == 0 || missing != nil && !measure(doc).repeats {
					t.Errorf("seed %d, %#q: %v is explained as %#v", g.Seed, doc, err, *e)
				}
			}
		}).on(ours)
	})
}
