package xmlstream_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/xmlstream"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

// These tests count what reading and writing keep alive, and what they allocate.

// A spaced is read by a method, which fails on an element that has an attribute.
type spaced struct{ space string }

func (s *spaced) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	if len(start.Attr) > 0 {
		return errors.New("refused")
	}
	s.space = start.Name.Space
	return d.Skip()
}

func TestNamespacesAreNotParsedForEachElement(t *testing.T) {
	long := strings.Repeat(`"`, 8000)
	for body, spaces := range map[string][]string{
		"<p:i/>":                               {long},
		"<p:i/><q:i/><u:i/>":                   {long, long + "q", "u"},
		`<a xmlns:p="short"><p:i/></a><p:i/>`:  {"short", long},
		`<a xmlns:u="short"><u:i/></a><u:i/>`:  {"short", "u"},
		`<a xmlns:u="1"><u:i><p:x/></u:i></a>`: {"1"},
	} {
		const n = 2000
		document := `<r xmlns:p='` + long + `' xmlns:q='` + long + `q'><p:i/>` + strings.Repeat(body, n) + "</r>"
		var got []spaced
		var err error
		size := heaptest.Allocated(func() { got, err = readAll[spaced](strings.NewReader(document), "//i", xmlstream.Config{}) })
		if err != nil || len(got) != 1+n*len(spaces) || size > n*len(long)/2 {
			t.Fatalf("%s: %d elements have allocated %d bytes, and given %v", body, len(got), size, err)
		}
		for i, v := range got[1:] {
			if want := spaces[i%len(spaces)]; v.space != want {
				t.Fatalf("%s: element %d is in %.20q, want %.20q", body, i, v.space, want)
			}
		}
	}
}

func TestNamespacesAfterFailedMethods(t *testing.T) {
	const n = 20000
	for size, ends := range map[int]bool{100: false, 8000: true} {
		document := `<r xmlns:p="` + strings.Repeat("u", size) + `">` + strings.Repeat(`<p:i a=""/>`, n) + "</r>"
		count, last := 0, error(nil)
		for _, err := range xmlstream.ReadElements[spaced](strings.NewReader(document), "/r/i", xmlstream.Config{}) {
			count, last = count+1, err
		}
		if ends != (count < n/10) || ends != strings.Contains(last.Error(), "namespaces are too long") {
			t.Errorf("with a name of %d bytes there are %d errors, and the last is: %v", size, count, last)
		}
	}
}

// A layer's method calls back, and the innermost notes how much is alive.
type layer struct {
	Inner *layer `xml:"a"`
	Text  string `xml:"t"`
	live  int
}

func (l *layer) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	type plain layer
	err := d.DecodeElement((*plain)(l), &start)
	if l.Inner == nil {
		l.live = heaptest.Live()
	} else {
		l.live = l.Inner.live
	}
	return err
}

func TestNestedMethodsDoNotMultiplyMemory(t *testing.T) {
	const depth, size = 200, 1 << 20
	document := strings.Repeat("<a>", depth) + "<t>" + strings.Repeat("x", size) + "</t>" + strings.Repeat("</a>", depth)
	before := heaptest.Live()
	got, err := readAll[layer](strings.NewReader(document), "", xmlstream.Config{})
	if err != nil || got[0].live-before > 8*size {
		t.Errorf("%d bytes are live; the error is %v", got[0].live-before, err)
	}
}

func TestWaitingHoldsNothingOfALargeElement(t *testing.T) {
	type value struct {
		Text    string `xml:",chardata"`
		Comment string `xml:",comment"`
		B       string
		M       *layer
	}
	const large, little = 4 << 20, 600 << 10
	check := func(what string, before int) {
		if live := heaptest.Live() - before; live > little {
			t.Errorf("%s: %d bytes are live", what, live)
		}
	}
	text := strings.Repeat("some &amp; more ", large/16)
	var prefixes strings.Builder
	for i := range 30000 {
		fmt.Fprintf(&prefixes, ` xmlns:p%d="a name of some length"`, i)
	}
	for name, content := range map[string]string{
		"text":             "<v>" + text + "<!--" + text + "--><B>" + text + "</B></v>",
		"a method":         "<v><M><t>" + text + "</t></M></v>",
		"attributes":       "<v" + prefixes.String() + "/>",
		"a tag outside":    `<other a="` + text + `"/>`,
		"deep, long names": strings.Repeat("<"+strings.Repeat("n", 500)+">", 9000) + strings.Repeat("</"+strings.Repeat("n", 500)+">", 9000),
	} {
		document := "<r>" + content + "<v/>"
		before := heaptest.Live()
		waiting := readerFunc(func([]byte) (int, error) {
			check("the reader waits after "+name, before)
			return 0, io.EOF
		})
		r := io.MultiReader(strings.NewReader(document), waiting, strings.NewReader("</r>"))
		for v, err := range xmlstream.ReadElements[value](r, "/r/v", xmlstream.Config{}) {
			if err != nil {
				t.Error(name, err)
			} else if v == (value{}) {
				check("the loop waits after "+name, before)
			}
		}
		runtime.KeepAlive(document)
		runtime.KeepAlive(content)
	}

	type inner struct {
		XML string `xml:",innerxml"`
	}
	before := heaptest.Live()
	_ = xmlstream.WriteElements(io.Discard, "r", func(yield func(*inner) bool) {
		yield(&inner{`<a b="` + strings.Repeat("x", large) + `"/>`})
		check("the source waits", before)
	}, xmlstream.Config{})
}

func TestListsHaveNoMoreRoomThanStandard(t *testing.T) {
	type lists struct {
		S []string
		N []int8
	}
	for n := range 10 {
		document := "<r>" + strings.Repeat("<S>a</S><N>1</N>", n) + "</r>"
		var want lists
		_ = xml.Unmarshal([]byte(document), &want)
		got, _ := readAll[lists](strings.NewReader(document), "", xmlstream.Config{})
		if !reflect.DeepEqual(got[0], want) || cap(got[0].S) > cap(want.S) || cap(got[0].N) > cap(want.N) {
			t.Errorf("%d elements have room for %d and %d, want %d and %d", n, cap(got[0].S), cap(got[0].N), cap(want.S), cap(want.N))
		}
	}
}

func TestTooManyAttributesAreRefusedEarly(t *testing.T) {
	r := strings.NewReader("<r><a><b" + strings.Repeat(` a=""`, 1<<20) + "/></a></r>")
	_, err := readAll[struct{}](r, "/r/a", xmlstream.Config{}.WithLimits(brisk.Limits{MaxElements: 100}))
	if _, ok := errors.AsType[*brisk.LimitError](err); !ok || r.Size()-int64(r.Len()) > 1<<20 {
		t.Errorf("got %v after %d bytes", err, r.Size()-int64(r.Len()))
	}
}
