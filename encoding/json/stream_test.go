package json_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

// A script is a string with one letter for each call to a Decoder.
const (
	stepDecode   = 'D' // into the script's target
	stepAny      = 'A' // into an empty interface
	stepToken    = 'T'
	stepMore     = 'M'
	stepOffset   = 'O'
	stepBuffered = 'B'
	stepNumber   = 'N' // UseNumber
	stepStrict   = 'S' // DisallowUnknownFields

	// stepMix has each step as often as a random script should.
	stepMix = "DDDAATTTTTTTTMMMOOOBNS"
)

func randomScript(g *jsontest.Gen) string {
	start := jsontest.Pick(g, "", "", "", "N", "S", "NS")
	if !g.OneIn(3) {
		// The loops that programs really run, over values, tokens, elements and members.
		loop := jsontest.Pick(g, " D", " DO", " MDB", " T", " TOMO", "T MDO", "T MTD", "T D")
		first, body, _ := strings.Cut(loop, " ")
		return start + first + strings.Repeat(body, 1+g.IntN(12)) + "TOTD"
	}
	script := []byte(start)
	for range g.IntN(40) {
		script = append(script, stepMix[g.IntN(len(stepMix))])
	}
	return string(script)
}

// In these errors Go 1.27 quotes as much of the input as its private buffer
// happens to hold.
var (
	badEscape    = regexp.MustCompile(`^invalid (escape sequence|surrogate pair) .\\+u`)
	badMultiByte = regexp.MustCompile(`^invalid character '([^[:ascii:]]|\\x[c-f]|\\[uU])`)
)

// settled replaces a Decoder's error if its text and offset are not reproducible.
func settled(err error) error {
	if _, syntax := err.(*json.SyntaxError); syntax && jsontest.OnV2 {
		switch {
		case badEscape.MatchString(err.Error()):
			return errors.New(`syntax error in a \u escape`)
		case badMultiByte.MatchString(err.Error()):
			return errors.New("syntax error at a multi-byte character")
		}
	}
	return err
}

func checkStream(c *checker, source jsontest.Reader, script string, into target) {
	c.agree(func(lib library, r *report) {
		reader := source
		dec := lib.NewDecoder(&reader)
		r.cost("reads by NewDecoder", reader.Waits)
		var results []any
		for i, step := range script + string(stepOffset) + string(stepBuffered) {
			name := fmt.Sprintf("step %d (%c)", i, step)
			switch step {
			case stepDecode, stepAny:
				var result any = new(any)
				if step == stepDecode {
					built, _ := into.build()
					result = built.Addr().Interface()
				}
				r.error(name, settled(dec.Decode(result)))
				results = append(results, result)
			case stepToken:
				token, err := dec.Token()
				r.error(name, settled(err))
				results = append(results, token)
			case stepMore:
				r.value(name, dec.More())
			case stepOffset:
				r.value(name, dec.InputOffset())
			case stepBuffered:
				// How far a Decoder reads ahead is its own affair.
				buffered, err := io.ReadAll(dec.Buffered())
				r.error(name, err)
				r.bytes(name+" and the unread rest", append(buffered, reader.Data...))
			case stepNumber:
				dec.UseNumber()
			case stepStrict:
				dec.DisallowUnknownFields()
			}
			r.cost("reads that could block, up to "+name, reader.Waits)
		}
		// Looking only now catches a result that shares the Decoder's buffer.
		for i, result := range results {
			r.value(fmt.Sprint("result ", i), result)
		}
	}, "script", script, "target", into, "input", source.Data,
		"packets", source.Packets, "ending", []any{source.End, "eager", source.Eager})
}

// randomStream joins documents for the target, side by side or inside one
// array or object.
func randomStream(g *jsontest.Gen, into target, count int) []byte {
	v, _ := into.build()
	shape := jsontest.Pick(g, [3]string{"", "\n", ""}, [3]string{"", "", ""}, [3]string{" ", " \r\n", "\n"},
		[3]string{"[", ",", "]"}, [3]string{"[ ", " , ", " ] 1"}, [3]string{`{"k":`, `, "k" : `, "}\n"})
	docs := make([][]byte, count)
	for i := range docs {
		docs[i] = g.Document(v)
	}
	stream := slices.Concat([]byte(shape[0]), bytes.Join(docs, []byte(shape[1])), []byte(shape[2]))
	if g.OneIn(3) {
		return g.Damage(stream)
	}
	return stream
}

func TestStreamRandom(t *testing.T) {
	forSeeds(t, 1000, func(c *checker, g *jsontest.Gen) {
		into := randomTarget(g, jsontest.Pick(g, g.Type(), reflect.TypeFor[any]()))
		stream := randomStream(g, into, g.IntN(6))
		for range 2 {
			checkStream(c, g.Reader(stream), randomScript(g), into)
		}
	})
}

// These values outgrow any first buffer or window, with small ones between them.
func TestStreamLargeValues(t *testing.T) {
	forSeeds(t, 20, func(c *checker, g *jsontest.Gen) {
		size := jsontest.Pick(g, 1<<12, 1<<15, 1<<16, 1<<16, 1<<17) + g.IntN(200) - 100
		repeat := func(s string) string { return strings.Repeat(s, size/len(s)+1) }
		large := func() string {
			return jsontest.Pick(g, `"`+repeat(jsontest.Pick(g, "a", `\\`, `é\"`, `\ud83c\udf4e🍎`, "\xff"))+`"`,
				"0."+repeat("1"), repeat(" ")+"1", "["+repeat(string(g.AnyDocument())+",")+"0]", `{"`+repeat("k")+`":{}}`)
		}
		stream := []byte(strings.Join([]string{large(), "{}", string(g.AnyDocument()), large(), "7"}, "\n"))
		if g.OneIn(3) {
			stream = g.Damage(stream)
		}
		into := target{typ: jsontest.Pick(g, reflect.TypeFor[any](), reflect.TypeFor[json.RawMessage](), reflect.TypeFor[jsontest.Tree]())}
		checkStream(c, g.Reader(stream), "DODBDODODD", into)
		checkStream(c, g.Reader(stream), randomScript(g), into)
	})
}

// Enough small values to make a Decoder move its window many times.
func TestStreamManyValues(t *testing.T) {
	forSeeds(t, 4, func(c *checker, g *jsontest.Gen) {
		into := target{typ: jsontest.Pick(g, reflect.TypeFor[jsontest.Order](), reflect.TypeFor[any]())}
		stream := randomStream(g, into, 300)
		checkStream(c, g.Reader(stream), strings.Repeat("DO", 302), into)
		checkStream(c, g.Reader(stream), "T"+strings.Repeat(jsontest.Pick(g, "MDO", "TTTTO", "MTD"), 302), into)
	})
}

func TestStreamEverySplit(t *testing.T) {
	streams := []string{
		``, ` `, `1 2`, `-1.5e3`, `""""`, `"\\"1`, `"\""`, `"é"`, `[1,2]`, `[[]]{}`, `null1`, `1.`, `[1,]`, `[1 2]`,
		`[1}`, `]`, `,1`, `tru`, `01`, `1x`, `"a`, `[é]`, `{"":1}`, `{1:2}`, `{""1}`, `[1, `, `{"": `, "\"\n\"",
		`"\u00e9"`, `"\u00g9"`, `"🍎" 1`, ` [ 1 ] `, `truefalse`, `{"a":[]}`, `{"":1,}`, `1e999 1`,
	}
	c := newChecker(t)
	for _, stream := range streams {
		if len(stream) > sized(4, 10) {
			continue
		}
		// Each bit of cuts says whether a packet ends after that byte.
		for cuts := range 1 << max(0, len(stream)-1) {
			source := jsontest.Reader{Data: []byte(stream)}
			size := 0
			for i := range len(stream) {
				if size++; cuts>>i&1 == 1 {
					source.Packets, size = append(source.Packets, jsontest.Packet{Size: size}), 0
				}
			}
			for _, script := range []string{"AOAOA", "TOTOTOTOTOT", "TMOAOMOTAT"} {
				for _, source.End = range []error{io.EOF, jsontest.ErrIO} {
					for _, source.Eager = range []bool{false, true} {
						checkStream(c, source, script, target{typ: reflect.TypeFor[any]()})
					}
				}
			}
		}
	}
}

// A Decoder that started again after each read would need hours for these.
func TestStreamOneByteAtATimeIsLinear(t *testing.T) {
	n := sized(1<<12, 1<<22)
	repeat := func(s string) string { return strings.Repeat(s, n/len(s)) }
	decode := func(dec *json.Decoder) error { return dec.Decode(new(json.RawMessage)) }
	token := func(dec *json.Decoder) error {
		dec.More()
		_, err := dec.Token()
		return err
	}
	tests := []struct {
		name, stream string
		next         func(*json.Decoder) error
		calls        int
	}{
		{"string", `"` + repeat(`ab\\é`) + `"`, decode, 1},
		{"number", repeat("1") + " ", decode, 1},
		{"whitespace", repeat("  ")[:n/2] + "[" + repeat("\n")[:n/2] + "]", decode, 1},
		{"elements", "[" + repeat(`{"a":[1]},`) + "0]", decode, 1},
		{"values", repeat(`{"key":"a value that is longer"}`), decode, n / 32},
		{"string token", `"` + repeat("a") + `"`, token, 1},
		{"number token", repeat("1") + " ", token, 1},
		{"whitespace between tokens", "[1" + repeat(" ")[:n/2] + "," + repeat(" ")[:n/2] + "2]", token, 4},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			dec := json.NewDecoder(&drip{s: test.stream, n: 1})
			dec.UseNumber()
			for range test.calls {
				if err := test.next(dec); err != nil {
					t.Fatal(err)
				}
			}
			if got, want := dec.InputOffset(), int64(len(strings.TrimRight(test.stream, " "))); got != want {
				t.Errorf("InputOffset = %d, want %d", got, want)
			}
		})
	}
}

// The other way to be quadratic is to index or move the whole buffer for each
// of many small values, after a large one has made the buffer large.
func TestStreamSmallValuesAfterLargeIsLinear(t *testing.T) {
	n := sized(1<<10, 1<<20)
	dec := json.NewDecoder(strings.NewReader(`"` + strings.Repeat("a", 9*n) + `"` + strings.Repeat("[1234]\n", n)))
	var raw json.RawMessage
	for range n + 1 {
		if err := dec.Decode(&raw); err != nil {
			t.Fatal(err)
		}
	}
	if dec.More() || string(raw) != "[1234]" {
		t.Errorf("the stream did not end after its last value; got %.20s", raw)
	}
}
