package xmlstream_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk/encoding/xmlstream"
)

// written has the fields that brisk writes by itself, other than those of the decoding tests.
type written[T any] struct {
	XMLName xml.Name
	Lang    string     `xml:"http://www.w3.org/XML/1998/namespace lang,attr,omitempty"`
	Space   string     `xml:"xmlns,attr,omitempty"`
	When    *time.Time `xml:"when,attr,omitempty"`
	Bytes   []byte     `xml:"p:bytes,attr"`
	Text    text       `xml:"text,attr"`

	AB     []int         `xml:"a>b,omitempty"`
	Inner  string        `xml:",innerxml"`
	ACD    *float64      `xml:"one a>c>d"`
	ACE    []*written[T] `xml:"a>c>e"`
	Data   *string       `xml:",cdata"`
	Small  float32       `xml:"two f,omitempty"`
	Number uint8         `xml:",chardata"`
	Others []written[T]  `xml:",any"`
	Names  *[]xml.Name
	Texts  []text `xml:",omitempty"`
	Flags  [][]bool
	Fixed  *struct {
		XMLName struct{} `xml:"two fixed"`
		*Deep
	}
}

// fill makes v random, but for what makes encoding/xml panic.
func fill(r *rand.Rand, v reflect.Value, depth int) {
	switch t := v.Type(); {
	case !v.CanSet() || depth == 0 || r.IntN(4) == 0 && t.Kind() != reflect.Struct:
	case t == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(r.Int64N(4e9), r.Int64N(2)*1e6).UTC()))
	case t == reflect.TypeFor[xml.Name]():
		v.Set(reflect.ValueOf(xml.Name{Space: pick(r, "", "", "one"), Local: pick(r, "", "a", "e", "p:b")}))
	case v.CanInt():
		v.SetInt(r.Int64() - 1<<62)
	case v.CanUint():
		v.SetUint(r.Uint64())
	case v.CanFloat():
		v.SetFloat(pick(r, 0.1, -1e21, 5e-7, r.NormFloat64()))
	case t.Kind() == reflect.Bool:
		v.SetBool(true)
	case t.Kind() == reflect.String || t == reflect.TypeFor[[]byte]():
		s := pick(r, "", "word", "é東😀", "a > b", "'\"", "\t\r\n", "\ufffd")
		if r.IntN(20) == 0 {
			s += pick(r, "<b/>", "<", "&", "]]>]]]>", "\x00", "\xff\xe2\x82", "\uffff")
		}
		v.Set(reflect.ValueOf(s).Convert(t))
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		fill(r, v.Elem(), depth-1)
	case t.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(t, r.IntN(3), 2))
		for _, element := range v.Seq2() {
			fill(r, element, depth-1)
		}
	case t.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fill(r, field, depth)
		}
	}
}

func writeStandard[T any](values []T, space, indent string) (string, error) {
	out := bytes.NewBufferString(xml.Header)
	e := xml.NewEncoder(out)
	e.Indent("", indent)
	outer, inner := xml.StartElement{Name: xml.Name{Local: "r"}}, xml.StartElement{Name: xml.Name{Space: space, Local: "s"}}
	err := errors.Join(e.EncodeToken(outer), e.EncodeToken(inner), e.Flush())
	for i := 0; i <= len(values); i++ {
		if indent == "" && !bytes.HasSuffix(out.Bytes(), []byte("\n")) {
			out.WriteByte('\n')
		}
		if i < len(values) {
			err = errors.Join(err, e.Encode(&values[i]))
		}
	}
	err = errors.Join(err, e.EncodeToken(inner.End()), e.EncodeToken(outer.End()), e.Close())
	return out.String() + "\n", err
}

func compareWriting[T any](t *testing.T, r *rand.Rand) {
	values, space, indent := make([]T, r.IntN(3)), pick(r, "", "one"), pick(r, "", "\t")
	for i := range values {
		fill(r, reflect.ValueOf(&values[i]).Elem(), 1+r.IntN(4))
	}
	want, wantErr := writeStandard(values, space, indent)
	if wantErr == nil {
		wantErr = syntaxError(strings.NewReader(want))
	}
	var got strings.Builder
	err := xmlstream.WriteElements(&got, "r/{"+space+"}s", slices.Values(values), xmlstream.Config{}.WithIndent(indent))
	if (err == nil) != (wantErr == nil) || err == nil && got.String() != want || err != nil && strings.Contains(got.String(), "</s>") {
		t.Fatalf("%T:\n got %q, %v\nwant %q, %v", values, got.String(), err, want, wantErr)
	}
}

var writings = []func(*testing.T, *rand.Rand){
	compareWriting[written[int]], compareWriting[written[int]], compareWriting[*written[int]], compareWriting[[]written[int]],
	compareWriting[scalars], compareWriting[lists], compareWriting[tree], compareWriting[spaces], compareWriting[paths], compareWriting[Deep],
	compareWriting[Base], compareWriting[struct{ Base }], compareWriting[[]wrapper], compareWriting[string], compareWriting[[]byte],
	compareWriting[text], compareWriting[time.Time], compareWriting[wide], compareWriting[struct{ A int }],
}

func compareSomeWriting(t *testing.T, seed uint64) {
	r := rand.New(rand.NewPCG(seed, 3))
	pick(r, writings...)(t, r)
}

func TestWritingMatchesStandard(t *testing.T) {
	for seed := range seeds() {
		compareSomeWriting(t, seed)
	}
}

func FuzzWritingMatchesStandard(f *testing.F) {
	f.Add(uint64(0))
	f.Fuzz(compareSomeWriting)
}

func TestGolden(t *testing.T) {
	type item struct {
		XMLName xml.Name  `xml:"item"`
		ID      int       `xml:"id,attr"`
		Title   string    `xml:"title"`
		Tags    []string  `xml:"tags>tag"`
		Updated time.Time `xml:"updated"`
	}
	name, when := xml.Name{Local: "item"}, time.Date(2025, 1, 2, 3, 4, 5, 0, time.UTC)
	items := []item{{name, 1, "Tom & \"Jerry\"\r\n", []string{"é", "<b>"}, when}, {name, 2, "", nil, when}}
	c := xmlstream.Config{}.WithRootAttrs(xml.Attr{Name: xml.Name{Local: "version"}, Value: "2.0"})
	for file, c := range map[string]xmlstream.Config{"written.xml": c, "written-indented.xml": c.WithIndent("  ")} {
		golden, err := os.ReadFile("testdata/" + file)
		if err != nil {
			t.Fatal(err)
		}
		var out bytes.Buffer
		if err := xmlstream.WriteElements(&out, "rss/channel", slices.Values(items), c); err != nil || !bytes.Equal(out.Bytes(), golden) {
			t.Errorf("%s: wrote %s, %v", file, &out, err)
		}
		if got, err := readAll[item](bytes.NewReader(golden), "/rss/channel/item", c); err != nil || !reflect.DeepEqual(got, items) {
			t.Errorf("%s: read %v, %v", file, got, err)
		}
	}
}

func write[T any](root string, c xmlstream.Config, values ...T) (string, error) {
	var out strings.Builder
	err := xmlstream.WriteElements(&out, root, slices.Values(values), c)
	return out.String(), err
}

func TestBadRoots(t *testing.T) {
	twice := xml.Attr{Name: xml.Name{Local: "a"}}
	for root, c := range map[string]xmlstream.Config{
		"": {}, "a b": {}, "//a": {}, "a/*": {},
		"twice": xmlstream.Config{}.WithRootAttrs(twice, twice), "nameless": xmlstream.Config{}.WithRootAttrs(xml.Attr{Value: "v"}),
	} {
		if out, err := write(root, c, 1); err == nil || out != "" {
			t.Errorf("%q: got %q, %v", root, out, err)
		}
	}
}

func TestCyclicValues(t *testing.T) {
	type link struct{ Left, Right *link }
	type box struct{ Any any }
	loop, boxed, bare := new(link), new(box), new(any)
	loop.Left, loop.Right, boxed.Any, *bare = loop, loop, boxed, bare
	out, err := write("r", xmlstream.Config{}, new(link), loop)
	if want := xml.Header + "<r>\n<link></link>\n"; out != want || err == nil || !strings.Contains(err.Error(), "value 1: it is cyclic") {
		t.Errorf("got %.200q, %v", out, err)
	}
	list := []any{nil}
	list[0] = list
	for _, v := range []any{loop, boxed, bare, list} {
		if _, err := write("r", xmlstream.Config{}, v); err == nil || !strings.Contains(err.Error(), "cyclic") {
			t.Errorf("%T: got %v", v, err)
		}
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestWritesAsItGoes(t *testing.T) {
	made := 0
	forever := func(yield func(string) bool) {
		for ; made < 1e6 && yield("a value of some length"); made++ {
			continue
		}
	}
	for want, w := range map[error]writerFunc{
		errRefused:       func([]byte) (int, error) { return 0, errRefused },
		io.ErrShortWrite: func(p []byte) (int, error) { return len(p) - 1, nil },
	} {
		made = 0
		if err := xmlstream.WriteElements(w, "r", forever, xmlstream.Config{}); err != want || made > 1000 {
			t.Errorf("got %v after %d values", err, made)
		}
	}
}

func TestSourceThatFails(t *testing.T) {
	source := func(yield func(int, error) bool) {
		if yield(1, nil) && yield(2, errRefused) {
			t.Error("went on after the error")
		}
	}
	var out strings.Builder
	err := xmlstream.WriteElements2(&out, "r", source, xmlstream.Config{})
	if want := xml.Header + "<r>\n<int>1</int>\n"; err != errRefused || out.String() != want {
		t.Errorf("got %q, %v", &out, err)
	}
	closed := writerFunc(func([]byte) (int, error) { return 0, os.ErrClosed })
	if err := xmlstream.WriteElements2(closed, "r", source, xmlstream.Config{}); err != errRefused {
		t.Errorf("when the writer fails too: %v", err)
	}
}

func TestBadIndents(t *testing.T) {
	for _, indent := range []string{"<", " . ", "\u00a0", "\v"} {
		if out, err := write("r", xmlstream.Config{}.WithIndent(indent), 1); err == nil || out != "" {
			t.Errorf("%q: got %q, %v", indent, out, err)
		}
	}
}

func TestNamespacesOfTheRoot(t *testing.T) {
	declaring := func(space, local string) xmlstream.Config {
		return xmlstream.Config{}.WithRootAttrs(xml.Attr{Name: xml.Name{Space: space, Local: local}, Value: "u"})
	}
	for _, test := range []struct {
		root string
		c    xmlstream.Config
		want string
	}{
		{"r", declaring("xmlns", "dc"), `<r xmlns:dc="u">`},
		{"r", declaring("", "xmlns:dc"), `<r xmlns:dc="u">`},
		{"r/{}s", declaring("", "xmlns"), `<r xmlns="u"><s xmlns="">`},
		{"{u}r/s/{}t/{}v", xmlstream.Config{}, `<r xmlns="u"><s><t xmlns=""><v>`},
	} {
		out, err := write(test.root, test.c, 1)
		if err != nil || !strings.HasPrefix(out, xml.Header+test.want+"\n") {
			t.Errorf("%q: got %q, %v; want %s", test.root, out, err, test.want)
		}
		if got, err := readAll[int](strings.NewReader(out), test.root+"/int", test.c); err != nil || len(got) != 1 {
			t.Errorf("%q: read back %v, %v", test.root, got, err)
		}
	}
}

func TestCycleIsFoundEarly(t *testing.T) {
	type link struct {
		Text        counted
		Left, Right *link
	}
	turns := 0
	shared := &link{Text: counted{&turns}}
	last := &link{shared.Text, shared, shared}
	first := last
	for range 50 {
		first = &link{Text: shared.Text, Left: first}
	}
	if _, err := write("r", xmlstream.Config{}, first, first); err != nil {
		t.Errorf("a value that is only shared: %v", err)
	}
	if _, err := write[any]("r", xmlstream.Config{}, first, first); err != nil {
		t.Errorf("a value that is only shared, in an interface: %v", err)
	}
	turns, last.Left = 0, last
	if _, err := write("r", xmlstream.Config{}, last); err == nil || turns > 50 {
		t.Errorf("got %v after %d turns", err, turns)
	}
}

// A counted counts the times that it is written.
type counted struct{ times *int }

func (c counted) MarshalText() ([]byte, error) { *c.times++; return nil, nil }

// A bare is written as text, with no element.
type bare string

func (b bare) MarshalXML(e *xml.Encoder, _ xml.StartElement) error {
	return e.EncodeToken(xml.CharData(b))
}

func TestCheckOfWrittenValues(t *testing.T) {
	if out, err := write[bare]("r", xmlstream.Config{}, "[a]", "b"); err != nil || out != xml.Header+"<r>\n[a]\nb\n</r>\n" {
		t.Errorf("got %q, %v", out, err)
	}
	type raw struct {
		Inner string `xml:",innerxml"`
	}
	if _, err := write("r", xmlstream.Config{}, raw{"&nbsp;"}); err == nil || !strings.HasSuffix(err.Error(), "&nbsp; is not one of XML's own five") {
		t.Errorf("got %v", err)
	}
}
