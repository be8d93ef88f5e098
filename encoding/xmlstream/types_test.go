package xmlstream_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"time"
)

// The types of the differential tests. They share the few names that the generator uses.

type scalars struct {
	A  int8    `xml:"a"`
	B  uint16  `xml:"b"`
	C  float32 `xml:"c"`
	D  bool    `xml:"d"`
	X  int64   `xml:"x,attr"`
	Y  *uint   `xml:"y,attr"`
	Z  float64 `xml:"z,attr,omitempty"`
	E  *int32
	No int `xml:"-"`
}

type lists struct {
	A     []string   `xml:"a"`
	B     [][]byte   `xml:"b"`
	C     []*lists   `xml:"c"`
	D     []byte     `xml:"d,omitempty"`
	X     []string   `xml:"x,attr"`
	Y     []byte     `xml:"y,attr"`
	Attrs []xml.Attr `xml:",any,attr"`
	Rest  []xml.Name `xml:",any"`
}

type tree struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Comment  []byte     `xml:",comment"`
	Inner    []byte     `xml:",innerxml"`
	Children []tree     `xml:",any"`
}

type spaces struct {
	A1 string   `xml:"one a"`
	A2 []string `xml:"two a"`
	A  string   `xml:"a"`
	X1 string   `xml:"one x,attr"`
	X  string   `xml:"x,attr"`
	L  string   `xml:"http://www.w3.org/XML/1998/namespace lang,attr"`
	P  string   `xml:"p b"`
	C  *struct {
		XMLName xml.Name `xml:"one c"`
		Text    []byte   `xml:",cdata"`
	}
}

type paths struct {
	AB   []string `xml:"a>b"`
	ACD  *string  `xml:"a>c>d"`
	AA   string   `xml:"one a>a"`
	BA   []paths  `xml:"two b>a"`
	E    string   `xml:">a"`
	Any  any      `xml:"d"`
	Note string   `xml:",comment"`
}

type (
	Base struct {
		XMLName xml.Name
		A       string `xml:"a"`
		B       string `xml:"b"`
	}
	Attrs struct {
		X string `xml:"x,attr"`
	}
	Words struct {
		Text *string `xml:",chardata"`
	}
	Deep struct {
		*Words
		C []string `xml:"c"`
	}
	private struct {
		D string `xml:"d"`
	}
	embedding struct {
		*Base
		*Attrs
		Deep
		private
		B []string `xml:"b>a"`
	}
)

var errRefused = errors.New("refused")

// A text shows just what its method was given.
type text struct{ Got []byte }

func (t *text) UnmarshalText(b []byte) error {
	if t.Got = b; string(b) == "-7" {
		return errRefused
	}
	return nil
}

func (t text) MarshalText() ([]byte, error) { return t.Got, nil }

type attr struct{ Got xml.Attr }

func (a *attr) UnmarshalXMLAttr(got xml.Attr) error { a.Got = got; return nil }

func (a attr) MarshalXMLAttr(name xml.Name) (xml.Attr, error) {
	if a.Got.Value == "" {
		return xml.Attr{}, nil
	}
	return xml.Attr{Name: name, Value: a.Got.Value}, nil
}

// tokens records its element.
type tokens []string

func (t *tokens) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	for token, err := xml.Token(start), error(nil); err == nil; token, err = d.Token() {
		*t = append(*t, fmt.Sprintf("%T %q", token, token))
	}
	return nil
}

// A wrapper hands its element back to the decoder.
type wrapper struct{ Tree tree }

func (w *wrapper) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	return d.DecodeElement(&w.Tree, &start)
}

func (w *wrapper) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	return e.EncodeElement(struct{ N int }{len(w.Tree.Children)}, start)
}

type methods struct {
	A    []text    `xml:"a"`
	B    *tokens   `xml:"b"`
	C    []wrapper `xml:"c"`
	D    time.Time `xml:"d"`
	X    *attr     `xml:"x,attr"`
	Y    text      `xml:"y,attr"`
	Z    []attr    `xml:"z,attr"`
	Text text      `xml:",chardata"`
}

// wide has enough fields to be searched by a map.
type wide struct {
	F0, F1, F2, F3, F4, F5, F6, F7, F8, F9, E string

	A []string       `xml:"a"`
	B string         `xml:"b"`
	C []wide         `xml:"c"`
	D map[string]int `xml:"d"`
}
