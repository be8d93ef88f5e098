package xmlstream_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/xmlstream"
)

var cases = flag.Int("cases", 1500, "how many random documents to try")

func seeds() uint64 {
	if testing.Short() {
		return uint64(*cases / 10)
	}
	return uint64(*cases)
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

var entities = map[string]string{"own": "<own>"}

func randomText(r *rand.Rand) string {
	if r.IntN(3) > 0 {
		return pick(r, "", "0", "1", " 1\n", "1", "127", "-7", "300", "+5", "007", "1e3", "true", " ", "2024-02-29T12:00:00.5Z")
	}
	var b strings.Builder
	for range r.IntN(6) {
		b.WriteString(pick(r, "word", "some longer text, of several words", " ", "\n", "\r\n", "\r", "\t", "é", "東京", "😀", "\ufffd", "\u0800",
			"&lt;", "&gt;", "&amp;", "&quot;", "&apos;", "&#10;", "&#13;", "&#x1F600;", "&own;", "] ", "]] ", "> ", "- ", "?", "\x7f", "\u00a0"))
	}
	return b.String()
}

func randomElement(b *bytes.Buffer, r *rand.Rand, depth int) {
	name := pick(r, "", "", "", "", "p:", "q:") + pick(r, "a", "a", "b", "c", "c", "d", "E", "größe", "a-long.name_1")
	b.WriteString("<" + name)
	attrs := []string{"x", "y", "z", "p:x", "q:x", "xml:lang", "xmlns", "xmlns:p", "xmlns:q", "w"}
	for _, i := range r.Perm(len(attrs))[:pick(r, 0, 0, 1, 2, 4)] {
		value, quote := randomText(r), pick(r, `"`, `'`)
		if strings.HasPrefix(attrs[i], "xmlns") {
			value = pick(r, "one", "one", "two", "", "a&amp;&#9;b")
		}
		b.WriteString(pick(r, " ", "\r\n\t") + attrs[i] + pick(r, "=", "=", " = ") + quote + value + quote)
	}
	if b.WriteString(pick(r, "", "", " ")); r.IntN(6) == 0 {
		b.WriteString("/>")
		return
	}
	b.WriteString(">")
	for range pick(r, 0, 1, 1, 1, 2, 6) + 3*max(depth-2, 0) {
		switch n := r.IntN(12); {
		case n < 2*depth:
			randomElement(b, r, depth-1)
		case n == 9:
			b.WriteString("<![CDATA[" + randomText(r) + pick(r, "", "", "<a>&", "]") + "]]>")
		case n == 10:
			b.WriteString(pick(r, "<!--"+randomText(r)+"-->", "<?pi "+randomText(r)+"?>"))
		default:
			b.WriteString(randomText(r))
		}
	}
	b.WriteString("</" + name + pick(r, "", "", "", " \n") + ">")
}

func randomDocument(r *rand.Rand) []byte {
	b := bytes.NewBufferString(pick(r, "", xml.Header, otherHeader) +
		pick(r, "", "", "<!-- c -->\n", doctype))
	randomElement(b, r, 4)
	return append(b.Bytes(), pick(r, "", "\n", "<!---->")...)
}

func damage(r *rand.Rand, doc []byte) []byte {
	i := r.IntN(len(doc))
	switch r.IntN(4) {
	case 0:
		return doc[:i]
	case 1:
		return slices.Delete(doc, i, i+1)
	}
	return slices.Insert(doc, i, []byte(pick(r, "<", ">", "&", "\"", "'", "/", "]]>", "--", "\x00", "\x1b", "\xff", "\xed\xa0\x80", "\uffff", ":", " ", "&#0;", "<a>", "</a>"))...)
}

// A choppy reader gives its data in random pieces.
type choppy struct {
	data []byte
	r    *rand.Rand
	most int
}

func (c *choppy) Read(p []byte) (int, error) {
	n := copy(p, c.data[:min(len(c.data), c.r.IntN(c.most)+1)])
	if c.data = c.data[n:]; len(c.data) == 0 && (n == 0 || c.most%2 == 0) {
		return n, io.EOF
	}
	return n, nil
}

// A result is what one element has become.
type result[T any] struct {
	Value  T
	Failed bool
}

func newStandard(doc []byte) *xml.Decoder {
	d := xml.NewDecoder(bytes.NewReader(doc))
	d.Entity = entities
	return d
}

// readStandard decodes the root's children. It starts anew after each one that fails.
func readStandard[T any](doc []byte) (all []result[T]) {
	d, depth, seen := newStandard(doc), 0, 0
	for {
		token, err := d.Token()
		if err != nil {
			return all
		}
		switch start := token.(type) {
		case xml.EndElement:
			depth--
		case xml.StartElement:
			var v T
			if depth == 0 {
				depth++
			} else if seen++; seen <= len(all) {
				_ = d.Skip()
			} else if d.DecodeElement(&v, &start) == nil {
				all = append(all, result[T]{Value: v})
			} else {
				all, d, depth, seen = append(all, result[T]{Failed: true}), newStandard(doc), 0, 0
			}
		}
	}
}

// syntaxError reads the document with a path that takes nothing.
func syntaxError(r io.Reader) error {
	for _, err := range xmlstream.ReadElements[string](r, "//{nowhere}none", xmlstream.Config{}.WithEntities(entities)) {
		return err
	}
	return nil
}

func standardSyntaxError(doc []byte) error {
	for d := newStandard(doc); ; {
		if _, err := d.Token(); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

const (
	otherHeader = "<?xml version='1.0' standalone='no' ?>"
	doctype     = `<!DOCTYPE a [<!ENTITY own "]>"><!-- ' -->]>`
)

// withoutProlog takes out the declarations that are known to be right.
var withoutProlog = strings.NewReplacer(xml.Header, "", otherHeader, "", doctype, "")

// stricter reports whether err is for a rule of XML that encoding/xml doesn't check.
func stricter(err error, doc []byte) bool {
	return containsAny(err.Error(), "root element", "appears twice", "white space", "declaration", "DOCTYPE", "gzip", "version", "not a character that", "name of a namespace") ||
		containsAny(string(doc), "<!", "<?") && containsAny(err.Error(), "is not allowed in XML", "is not valid in", "ends too soon") ||
		containsAny(strings.ToLower(withoutProlog.Replace(string(doc))), "<?xml", "<!doctype", "&#00", "&#x00")
}

// looser reports whether err is for something that XML allows and encoding/xml doesn't.
func looser(err error, doc []byte) bool {
	return containsAny(err.Error(), "invalid XML name", "unsupported version", "CharsetReader") || containsAny(string(doc), "\x00", "<!DOCTYPE", "<!doctype")
}

func compareValues[T any](t *testing.T, doc []byte, r io.Reader) {
	var got []result[T]
	want := readStandard[T](doc)
	for v, err := range xmlstream.ReadElements[T](r, "/*/*", xmlstream.Config{}.WithEntities(entities)) {
		got = append(got, result[T]{v, err != nil})
		if _, ok := errors.AsType[*xml.UnsupportedTypeError](err); ok && len(got) <= len(want) {
			want = want[:len(got)]
		}
	}
	for i, e := range readStandard[tree](doc) {
		if i < min(len(got), len(want)) && mayDepart(reflect.TypeFor[T](), e.Value) {
			got[i] = want[i]
		}
	}
	// NaNs differ from themselves, but print alike.
	if !reflect.DeepEqual(got, want) && !strings.Contains(fmt.Sprint(want), "NaN") {
		t.Fatalf("%q:\n got %+v\nwant %+v", doc, got, want)
	}
}

var comparisons = []func(*testing.T, []byte, io.Reader){
	compareValues[scalars], compareValues[lists], compareValues[tree], compareValues[spaces], compareValues[paths],
	compareValues[embedding], compareValues[methods], compareValues[wide], compareValues[*tree], compareValues[string],
	compareValues[[]byte], compareValues[[]*int], compareValues[xml.Name], compareValues[tokens], compareValues[text], compareValues[any],
}

func compare(t *testing.T, doc []byte, seed uint64) (wellFormed bool) {
	r := rand.New(rand.NewPCG(seed, 1))
	reader := func() io.Reader { return &choppy{doc, r, pick(r, 1, 2, 7, 100, 1<<20)} }
	err, want := syntaxError(bytes.NewReader(doc)), standardSyntaxError(doc)
	if again := syntaxError(reader()); !reflect.DeepEqual(again, err) {
		t.Fatalf("%q: the error depends on the reader:\n%v\n%v", doc, err, again)
	}
	switch {
	case err != nil && want == nil && !stricter(err, doc), err == nil && want != nil && !looser(want, doc):
		t.Fatalf("%q:\n got %v\nwant %v", doc, err, want)
	case err == nil && want == nil && !strings.Contains(strings.ToLower(string(doc)), "encoding =") && !bytes.Contains(doc, []byte{0}):
		for range 3 {
			pick(r, comparisons...)(t, doc, reader())
		}
	case err != nil:
		var last error
		for _, last = range xmlstream.ReadElements[methods](reader(), "/*/*", xmlstream.Config{}.WithEntities(entities)) {
			continue
		}
		if e, ok := last.(*xmlstream.DecodeError); !ok || e.Offset != err.(*xmlstream.DecodeError).Offset {
			t.Fatalf("%q: decoding ends with %v, and skipping with %v", doc, last, err)
		}
	}
	return err == nil
}

func TestMatchesStandard(t *testing.T) {
	for seed := range seeds() {
		r := rand.New(rand.NewPCG(seed, 0))
		doc := randomDocument(r)
		if !compare(t, doc, seed) && standardSyntaxError(doc) == nil {
			t.Fatalf("%q: %v", doc, syntaxError(bytes.NewReader(doc)))
		}
		compare(t, damage(r, doc), seed)
	}
}

// One document that is many windows long.
func TestMatchesStandardAcrossWindows(t *testing.T) {
	r, b := rand.New(rand.NewPCG(1, 0)), bytes.NewBufferString("<r xmlns='one' xmlns:p='two'>")
	for b.Len() < 100*int(seeds()) {
		randomElement(b, r, 3)
	}
	b.WriteString("<a x='" + strings.Repeat("é&amp;", 20*int(seeds())) + "'>" + strings.Repeat("<b>]\r\n</b>", 10*int(seeds())) + "</a><a/></r>")
	compareValues[tree](t, b.Bytes(), &choppy{b.Bytes(), r, 5000})
	compareValues[tokens](t, b.Bytes(), &choppy{b.Bytes(), r, 1 << 20})
}

func FuzzMatchesStandard(f *testing.F) {
	for seed := range uint64(20) {
		b := bytes.NewBufferString(xml.Header)
		randomElement(b, rand.New(rand.NewPCG(seed, 0)), 3)
		f.Add(b.Bytes(), seed)
	}
	f.Add([]byte(`<!DOCTYPE a [<?p?>]><a><b/></a>`), uint64(0))
	f.Add([]byte(`<a/><?p|="?>`), uint64(0))
	f.Fuzz(func(t *testing.T, doc []byte, seed uint64) { compare(t, doc, seed) })
}

// Random tags must be refused when encoding/xml refuses them, and only then.
func TestTagsMatchStandard(t *testing.T) {
	for seed := range seeds() {
		r := rand.New(rand.NewPCG(seed, 2))
		typ := randomStruct(r, 2)
		v := reflect.New(typ).Interface()
		got, want := xmlstream.Prewarm(v), xml.Unmarshal([]byte("<a/>"), v)
		if _, wrongName := want.(xml.UnmarshalError); wrongName {
			want = nil
		}
		if (got == nil) != (want == nil) {
			t.Fatalf("%v:\n got %v\nwant %v", typ, got, want)
		}
	}
}

func randomStruct(r *rand.Rand, depth int) reflect.Type {
	fields := make([]reflect.StructField, 1+r.IntN(3))
	for i := range fields {
		tag := pick(r, "", "", "", "one ", "two ") + pick(r, "", "", "a", "b", "a>b", "a>c", "a>b>c", ">b", pick(r, "a>", "c", "c", "c")) +
			pick(r, "", "", "", "", "", ",omitempty", ",attr", pick(r, ",any", ",any,attr", ",chardata", ",comment,omitempty", ",attr,cdata", ",other", ","))
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[string](), Tag: reflect.StructTag(`xml:"` + tag + `"`)}
		if depth > 0 && r.IntN(3) == 0 {
			fields[i].Type, fields[i].Anonymous = randomStruct(r, depth-1), true
		} else if i == 0 && r.IntN(8) == 0 {
			fields[i].Name = "XMLName"
		}
	}
	return reflect.StructOf(fields)
}
