package xmlstream_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"unsafe"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/xmlstream"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

func TestPaths(t *testing.T) {
	const doc = `<r xmlns:p="u/v"><a>1<a>2</a></a><p:a>3</p:a><b><a>4</a><c><a>5</a></c></b><empty/></r>`
	for path, want := range map[string]string{
		"/r/a": "[12 3]", "r/a": "[12 3]", "/r/{u/v}a": "[3]", "/r/{}a": "[12]", "/r/{u/v}*": "[3]", "/r/*/a": "[2 4]", "": "[12345]", "/r/empty/a": "[]", "//z": "[]",
		"//a": "[12 3 4 5]", "/r/b//a": "[4 5]", "//c/a": "[5]", "//a/a": "[2]",
		"/a": "no such path", "/r/z/a": "no such path", "/feed/entry": "its root element is r",
		"/": "is missing", "/r/": "is missing", "/r/{u": "is missing", "/r/p:a": "prefix", "/r/a[1]": "not a name", strings.Repeat("/a", 64): "63 steps",
	} {
		got, err := readAll[string](strings.NewReader(doc), path, xmlstream.Config{})
		if err == nil && fmt.Sprint(got) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v; want %s", path, got, err, want)
		}
		if want == "no such path" && !errors.Is(err, xmlstream.ErrNotFound) {
			t.Errorf("%q: %v isn't ErrNotFound", path, err)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for doc, want := range map[string]string{
		"":                               "line 1, column 1: the document has no root element",
		`{"a": 1}`:                       "line 1, column 1: there is text before the root",
		"\ufeff<a/>x":                    "line 1, column 5: there is text after the root",
		"<a/>\n<a/>":                     "line 2, column 1: <a> is a second root",
		"<a>\r\n<b>\ré</c></a>":          `line 3, column 2, at "/a/b": expected </b>, not </c>`,
		"<a><b>":                         `line 1, column 7, at "/a/b": the document ends before </b>`,
		"<a><![CDATA[x</a>":              "ends inside a CDATA section",
		"<a/></a>":                       "closes nothing",
		"<a>R&D</a>":                     `column 5, at "/a": & must be written as &amp;`,
		"<a>1 < 2</a>":                   "< must be written as &lt;",
		"<a>&nbsp;</a>":                  "the entity &nbsp; is not",
		"<a>&#xD83D;</a>":                "&#xD83D; is not a character",
		"<a>&#4294967361;</a>":           "is not a character",
		"<a>\x1b</a>":                    "U+001B is not allowed",
		"<a>caf\xe9</a>":                 "the byte 0xE9 is not valid",
		"<a><!-- \xe9 --></a>":           "the byte 0xE9 is not valid",
		"<a>]]></a>":                     "]]> must be written",
		"<a><!-- -- --></a>":             "can't have --",
		`<a x="1" x="2"/>`:               "column 10: the attribute x appears twice",
		`<a x="1"y="2"/>`:                "white space",
		`<a x=1/>`:                       "straight quotes",
		`<a x/>`:                         "has no value",
		`<a x="1><b/></a>`:               "a quote is missing",
		"<1a/>":                          "not a valid name",
		"<a:b:c/>":                       "not a valid name",
		"<a><!DOCTYPE a></a>":            "<! must start",
		"<!DOCTYPE a <a/>":               "end of the DOCTYPE",
		"<a>" + xml.Header:               "may only start the document",
		"<!DOCTYPE a>" + xml.Header:      "may only start the document",
		`<?xml standalone="1"?><a/>`:     `must be "yes" or "no"`,
		`<?xml version="2.0"?><a/>`:      "version",
		`<?xml encodng="latin1"?><a/>`:   `can't have "encodng"`,
		`<?xml encoding="Elvish"?>`:      "is not known",
		"\x1f\x8b\x08\x00\x00":           "gzip",
		"<a" + manyAttrs(50) + " a7=''>": "a7 appears twice",
	} {
		_, err := readAll[string](strings.NewReader(doc), "", xmlstream.Config{})
		if _, ok := err.(*xmlstream.DecodeError); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", doc, err, want)
		}
	}
}

func manyAttrs(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, " a%d=''", i)
	}
	return b.String()
}

func TestGoesOnAfterABadValue(t *testing.T) {
	const padding = 20000 // lines, so that the window has moved
	doc := "<r>" + strings.Repeat("<!-- é -->\r\n", padding) + "<s><a>x</a><b>1</b></s>\n<s x='1.5'/>\n<s><a>300</a></s><s><a>5</a></s></r>"
	var got []xmlstream.DecodeError
	var good []int8
	for v, err := range xmlstream.ReadElements[scalars](strings.NewReader(doc), "/r/s", xmlstream.Config{}) {
		if e, ok := err.(*xmlstream.DecodeError); !ok {
			good = append(good, v.A)
		} else if _, ok := errors.AsType[*strconv.NumError](err); ok && v == (scalars{}) {
			e.Err = nil
			got = append(got, *e)
		}
	}
	at := func(s string) int64 { return int64(strings.Index(doc, s)) }
	want := []xmlstream.DecodeError{
		{Offset: at("<a>x"), Line: padding + 1, Column: 4, Path: "/r/s/a", Reason: `expected an integer, not "x"`},
		{Offset: at("x='"), Line: padding + 2, Column: 4, Index: 1, Path: "/r/s/@x", Reason: `expected an integer, not "1.5"`},
		{Offset: at("<a>3"), Line: padding + 3, Column: 4, Index: 2, Path: "/r/s/a", Reason: "the number 300 is out of range"},
	}
	if !slices.Equal(got, want) || !slices.Equal(good, []int8{5}) {
		t.Errorf("got %+v and %v", got, good)
	}
}

func TestLimits(t *testing.T) {
	const element = `<a x="1"><b y="2"><c/></b></a>`
	for name, limits := range map[string]func(int) brisk.Limits{
		"MaxBytes":    func(less int) brisk.Limits { return brisk.Limits{MaxBytes: len(element) - less} },
		"MaxDepth":    func(less int) brisk.Limits { return brisk.Limits{MaxDepth: 3 - less} },
		"MaxElements": func(less int) brisk.Limits { return brisk.Limits{MaxElements: 4 - less} },
	} {
		doc := "<r" + manyAttrs(20) + "><z><z><z><z/></z></z></z>" + element + element + "</r>"
		for _, wrap := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.DataErrReader} {
			if got, err := readAll[tree](wrap(strings.NewReader(doc)), "/r/a", xmlstream.Config{}.WithLimits(limits(0))); len(got) != 2 || err != nil {
				t.Errorf("at %s: %v", name, err)
			}
			got, err := readAll[tree](wrap(strings.NewReader(doc)), "/r/a", xmlstream.Config{}.WithLimits(limits(1)))
			if e, ok := errors.AsType[*brisk.LimitError](err); !ok || e.Limit != name || got != nil {
				t.Errorf("past %s: %v", name, err)
			}
		}
	}
}

// repeated reads head, n times body, and tail, without holding them.
func repeated(head, body string, n int, tail string) io.Reader {
	const together = 100
	readers, some := []io.Reader{strings.NewReader(head)}, strings.Repeat(body, together)
	for range n / together {
		readers = append(readers, strings.NewReader(some))
	}
	return io.MultiReader(append(readers, strings.NewReader(tail))...)
}

func TestRunawayInputHitsALimit(t *testing.T) {
	c := xmlstream.Config{}.WithLimits(brisk.Limits{MaxBytes: 100 << 10})
	for _, r := range []io.Reader{repeated("<r>", "<a>", 10100, ""), repeated("<r><a>", "some text ", 20000, ""), repeated("<r x='", "some text ", 110000, "")} {
		_, err := readAll[tree](r, "/r/a", c)
		if _, ok := errors.AsType[*brisk.LimitError](err); !ok {
			t.Errorf("got %.300v", err)
		}
	}
}

func TestReadersError(t *testing.T) {
	const doc = `<?xml version="1.0" encoding="latin1"?><!DOCTYPE r><r><a x="1">&lt;<![CDATA[b]]></a></r> `
	for n := range len(doc) {
		r := io.MultiReader(strings.NewReader(doc[:n]), iotest.ErrReader(errRefused))
		if _, err := readAll[tree](r, "/r/a", xmlstream.Config{}); err != errRefused {
			t.Errorf("broken after %q: %v", doc[:n], err)
		}
		if _, err := readAll[tree](strings.NewReader(doc[:n]), "/r/a", xmlstream.Config{}); n < len(doc)-1 && !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("cut after %q: %v", doc[:n], err)
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestYieldsWithoutWaitingForMore(t *testing.T) {
	waiting := readerFunc(func([]byte) (int, error) { t.Error("read past the element"); return 0, io.EOF })
	for _, doc := range []string{"<r><a/>", "<r><a x='>'>&amp;]<!----></a >"} {
		for _, err := range xmlstream.ReadElements[tree](io.MultiReader(iotest.OneByteReader(strings.NewReader(doc)), waiting), "/r/a", xmlstream.Config{}) {
			if err != nil {
				t.Error(err)
			}
			break
		}
	}
	stuck := readerFunc(func([]byte) (int, error) { return 0, nil })
	if _, err := readAll[tree](stuck, "", xmlstream.Config{}); err != io.ErrNoProgress {
		t.Errorf("got %v", err)
	}
}

func TestMemoryIsFlat(t *testing.T) {
	n := 3 * int(seeds())
	for name, document := range map[string][3]string{
		"elements":      {"<r>", `<a xmlns:p="u" x="1">some text<p:b>that is not short</p:b></a>`, "</r>"},
		"skipped text":  {"<r><z>", "text of no interest &amp; of some length\r\n", "</z></r>"},
		"skipped CDATA": {"<r><![CDATA[", "text of no interest, and of some length", "]]></r>"},
		"a DOCTYPE":     {"<!DOCTYPE r [", "<!ENTITY name 'a text of some length'>", "]><r/>"},
	} {
		atEnd := func(n int) (live int) {
			measure := readerFunc(func([]byte) (int, error) { live = heaptest.Live(); return 0, io.EOF })
			r := io.MultiReader(repeated(document[0], document[1], n, ""), measure, strings.NewReader(document[2]))
			for _, err := range xmlstream.ReadElements[tree](r, "/r/a", xmlstream.Config{}) {
				if err != nil {
					t.Fatal(err)
				}
			}
			return live
		}
		if small, large := atEnd(n), atEnd(10*n); large-small > 100<<10 {
			t.Errorf("%s: %d bytes are live, and %d at ten times the size", name, small, large)
		}
	}
}

func TestSeparateStrings(t *testing.T) {
	const word = "twenty bytes of text"
	for _, separate := range []bool{false, true} {
		got, err := readAll[string](strings.NewReader("<r><a>"+word+"</a><a>"+word+"</a></r>"), "/r/a", xmlstream.Config{}.WithSeparateStrings(separate))
		if err != nil {
			t.Fatal(err)
		}
		gap := uintptr(unsafe.Pointer(unsafe.StringData(got[1]))) - uintptr(unsafe.Pointer(unsafe.StringData(got[0])))
		if adjacent := gap == uintptr(len(word)); adjacent == separate {
			t.Errorf("separate is %v, and the gap %d", separate, gap)
		}
	}
}

// A keeper holds on to its own address.
type keeper struct {
	self *keeper
	text string
}

func (k *keeper) UnmarshalText(b []byte) error { k.self, k.text = k, string(b); return nil }

func TestMethodsMayKeepTheirReceiver(t *testing.T) {
	got, err := readAll[keeper](strings.NewReader("<r><a>1</a><a>2</a></r>"), "/r/a", xmlstream.Config{})
	if err != nil || got[0].self.text != "1" || got[1].self.text != "2" {
		t.Errorf("got %v, %v", got, err)
	}
}

type (
	Ouroboros struct{ *Ouroboros }
	endless   []endless
)

func TestPrewarm(t *testing.T) {
	if err := xmlstream.Prewarm(tree{}, (*methods)(nil), embedding{}, ""); err != nil {
		t.Error(err)
	}
	for want, v := range map[string]any{
		"wide.D: xml: unsupported type: map[string]int": wide{},
		"argument 1":    nil,
		"embeds itself": Ouroboros{},
		"unsupported":   endless{},
		"not exported":  struct{ *private }{},
		"XMLName says": struct {
			A struct {
				XMLName xml.Name `xml:"b"`
			} `xml:"a"`
		}{},
	} {
		if err := xmlstream.Prewarm(v); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%T: got %v, want %s", v, err, want)
		}
	}
	_, err := readAll[endless](strings.NewReader("<a/>"), "", xmlstream.Config{})
	if e, ok := errors.AsType[*xml.UnsupportedTypeError](err); !ok || e.Type != reflect.TypeFor[endless]() {
		t.Errorf("got %v", err)
	}
}
