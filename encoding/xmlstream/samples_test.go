package xmlstream_test

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf16"

	"github.com/brisk-go/brisk/encoding/xmlstream"
)

func readAll[T any](r io.Reader, path string, c xmlstream.Config) (all []T, _ error) {
	for v, err := range xmlstream.ReadElements[T](r, path, c) {
		if err != nil {
			return all, err
		}
		all = append(all, v)
	}
	return all, nil
}

func inUTF16(order binary.AppendByteOrder, s string) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		b = order.AppendUint16(b, unit)
	}
	return string(b)
}

func inUTF32(order binary.AppendByteOrder, s string) string {
	var b []byte
	for _, r := range s {
		b = order.AppendUint32(b, uint32(r))
	}
	return string(b)
}

func inWindows1252(s string) string {
	var b []byte
	for _, r := range s {
		if c, ok := map[rune]byte{'€': 0x80, '“': 0x93, '”': 0x94}[r]; ok {
			r = rune(c)
		}
		b = append(b, byte(r))
	}
	return string(b)
}

func labelled(label, s string) string { return strings.Replace(s, "UTF-8", label, 1) }

// savings are ways in which programs and people save the same document.
var savings = map[string]func(string) string{
	"as it is":             func(s string) string { return s },
	"BOM":                  func(s string) string { return "\ufeff" + s },
	"CRLF":                 func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":                   func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"blank lines around":   func(s string) string { return "\n\n " + s + "\n\n" },
	"licence first":        func(s string) string { return "<!-- MIT -->\n" + s },
	"no declaration":       func(s string) string { _, rest, _ := strings.Cut(s, "?>"); return rest },
	"version 1.1":          func(s string) string { return strings.Replace(s, "1.0", "1.1", 1) },
	"label utf8":           func(s string) string { return labelled("utf8", s) },
	"UTF-8 labelled 16":    func(s string) string { return labelled("utf-16", s) },
	"BOM labelled Latin-1": func(s string) string { return "\ufeff" + labelled("ISO-8859-1", s) },
	"UTF-16LE":             func(s string) string { return inUTF16(binary.LittleEndian, "\ufeff"+labelled("UTF-16", s)) },
	"UTF-16BE":             func(s string) string { return inUTF16(binary.BigEndian, "\ufeff"+labelled("UTF-16", s)) },
	"UTF-16LE, no BOM":     func(s string) string { return inUTF16(binary.LittleEndian, labelled("UTF-16LE", s)) },
	"UTF-16BE, no BOM":     func(s string) string { return inUTF16(binary.BigEndian, labelled("UTF-16BE", s)) },
	"UTF-16 labelled 8":    func(s string) string { return inUTF16(binary.LittleEndian, "\ufeff"+s) },
	"UTF-32LE":             func(s string) string { return inUTF32(binary.LittleEndian, "\ufeff"+labelled("UTF-32", s)) },
	"UTF-32BE, no BOM":     func(s string) string { return inUTF32(binary.BigEndian, labelled("UTF-32BE", s)) },
	"Windows-1252":         func(s string) string { return inWindows1252(labelled("windows-1252", s)) },
	"Latin-1":              func(s string) string { return inWindows1252(labelled("ISO-8859-1", s)) },
}

func checkSample[T any](t *testing.T, file, path string, want ...T) {
	data, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	for name, save := range savings {
		doc := save(string(data))
		for _, r := range []io.Reader{strings.NewReader(doc), iotest.OneByteReader(strings.NewReader(doc)), iotest.DataErrReader(strings.NewReader(doc))} {
			if got, err := readAll[T](r, path, xmlstream.Config{}); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%s, %s: got %+v, %v", file, name, got, err)
			}
		}
	}
}

func TestSamples(t *testing.T) {
	type enclosure struct {
		URL    string `xml:"url,attr"`
		Length int    `xml:"length,attr"`
	}
	type item struct {
		Title      string     `xml:"title"`
		Creator    string     `xml:"http://purl.org/dc/elements/1.1/ creator"`
		Categories []string   `xml:"category"`
		Content    string     `xml:"encoded"`
		Enclosure  *enclosure `xml:"enclosure"`
	}
	checkSample(t, "rss.xml", "/rss/channel/item", item{
		"Crème brûlée & coffee – “new”", "Zoë", []string{"Food", "R&D"}, "<p>Only 4 €.</p>\n<p>While it lasts.</p>",
		&enclosure{"https://cafe.example/a.mp3?x=1&y=2", 1024},
	}, item{Title: "Closed"})

	type content struct {
		HTML string `xml:",innerxml"`
	}
	type entry struct {
		XMLName xml.Name
		Title   string    `xml:"title"`
		Updated time.Time `xml:"updated"`
		Content content   `xml:"content"`
	}
	checkSample(t, "atom.xml", "/feed/{http://www.w3.org/2005/Atom}entry", entry{
		xml.Name{Space: "http://www.w3.org/2005/Atom", Local: "entry"}, "Größe", time.Date(2024, 3, 1, 10, 0, 0, 0, time.UTC),
		content{"<div xmlns='http://www.w3.org/1999/xhtml'>Hallo <b>Welt</b></div>"},
	})

	type url struct {
		Loc      string   `xml:"loc"`
		Priority float64  `xml:"priority"`
		Images   []string `xml:"image>loc"`
	}
	checkSample(t, "sitemap.xml", "urlset/url",
		url{"https://shop.example/?q=thé&page=2", 0.8, []string{"https://shop.example/1.jpg"}}, url{Loc: "https://shop.example/about"})

	type order struct {
		ID       int  `xml:"id,attr"`
		Paid     bool `xml:"paid,attr"`
		Customer string
		Total    float64
	}
	checkSample(t, "export.xml", "//Order", order{7, true, "Müller & Söhne", 0}, order{ID: 8, Total: 125})
}

func TestUTF16BeyondTheFirstPlane(t *testing.T) {
	doc := inUTF16(binary.BigEndian, "<a>😀</a>")
	if got, err := readAll[string](iotest.OneByteReader(strings.NewReader(doc)), "a", xmlstream.Config{}); err != nil || got[0] != "😀" {
		t.Errorf("got %q, %v", got, err)
	}
	for _, bad := range []string{doc[:8] + doc[10:], doc + "\x00"} {
		if _, err := readAll[string](strings.NewReader(bad), "a", xmlstream.Config{}); err == nil {
			t.Errorf("%q is accepted", bad)
		}
	}
}

func TestCharsetReader(t *testing.T) {
	const doc = `<?xml version="1.0" encoding="x-Shout"?><A>HI</A>`
	c := xmlstream.Config{}.WithCharsetReader(func(label string, r io.Reader) (io.Reader, error) {
		if label != "x-Shout" {
			return nil, errRefused
		}
		rest, err := io.ReadAll(r)
		return bytes.NewReader(bytes.ToLower(rest)), err
	})
	if got, err := readAll[string](strings.NewReader(doc), "a", c); err != nil || got[0] != "hi" {
		t.Errorf("got %q, %v", got, err)
	}
	_, err := readAll[string](strings.NewReader(strings.Replace(doc, "x-Shout", "latin1", 1)), "a", c)
	if e, ok := err.(*xmlstream.DecodeError); !ok || e.Err != errRefused {
		t.Errorf("got %v", err)
	}
}
