package xmlstream_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/xmlstream"
)

const rootTag = `<r xmlns:atom="urn:atom" xmlns:m="urn:media" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">`

// reads checks what each element becomes: the JSON of its value, or a part of its error.
func reads[T any](t *testing.T, cases map[string]string) {
	t.Helper()
	for element, want := range cases {
		document := rootTag + element + "</r>"
		if strings.HasPrefix(element, "<!DOCTYPE") {
			document = element
		}
		values, err := readAll[T](iotest.OneByteReader(strings.NewReader(document)), "/r/*", xmlstream.Config{})
		if part, wantsError := strings.CutPrefix(want, "error: "); wantsError {
			if err == nil || !strings.Contains(err.Error(), part) {
				t.Errorf("%.200s: got %v, %v; want %s", element, values, err, want)
			}
			continue
		}
		var got strings.Builder
		e := json.NewEncoder(&got)
		e.SetEscapeHTML(false)
		if _ = e.Encode(values); err != nil || got.String() != "["+want+"]\n" {
			t.Errorf("%.200s: got %s, %v; want %s", element, &got, err, want)
		}
	}
}

func TestForeignElementsGiveWay(t *testing.T) {
	type image struct {
		Href string `xml:"href,attr" json:",omitempty"`
		Size int    `xml:"size" json:",omitempty"`
	}
	reads[struct {
		Link     string   `xml:"link" json:",omitempty"`
		Self     *image   `xml:"urn:atom link" json:",omitempty"`
		Title    string   `xml:"title" json:",omitempty"`
		Comments int      `xml:"comments" json:",omitempty"`
		Image    *image   `xml:"image" json:",omitempty"`
		Credit   string   `xml:"group>credit" json:",omitempty"`
		Tags     []string `xml:"tag" json:",omitempty"`
	}](t, map[string]string{
		`<i><title>a</title><m:title>b</m:title></i>`:                            `{"Title":"a"}`,
		`<i><m:title>b</m:title><title>a</title></i>`:                            `{"Title":"a"}`,
		`<i><title/><m:title>b</m:title></i>`:                                    `{}`,
		`<i><m:title>b</m:title></i>`:                                            `{"Title":"b"}`,
		`<i><title>a</title><title xmlns="urn:media">b</title></i>`:              `{"Title":"a"}`,
		`<m:i><m:title>a</m:title><title>b</title><atom:title/></m:i>`:           `{"Title":"a"}`,
		`<m:i><title>a</title><atom:title>b</atom:title></m:i>`:                  `{"Title":"a"}`,
		`<i><link>a</link><atom:link href="b"/></i>`:                             `{"Link":"a","Self":{"Href":"b"}}`,
		`<i><m:image href="b"/><image><size>1</size></image></i>`:                `{"Image":{"Size":1}}`,
		`<i><m:image><m:size>big</m:size></m:image><image href="a"/></i>`:        `{"Image":{"Href":"a"}}`,
		`<i><m:comments>many</m:comments><comments>2</comments></i>`:             `{"Comments":2}`,
		`<i><m:comments>many</m:comments><title/></i>`:                           `error: column 103, at "/r/i/m:comments": expected an integer`,
		`<i><m:comments>1</m:comments><comments>x</comments></i>`:                `error: at "/r/i/comments"`,
		`<i><tag>a</tag><m:tag>b</m:tag></i>`:                                    `{"Tags":["a","b"]}`,
		`<i><group><credit>a</credit></group><m:group><m:credit/></m:group></i>`: `{"Credit":"a"}`,
	})
}

func TestForeignAttributesGiveWay(t *testing.T) {
	reads[struct {
		Type  string `xml:"type,attr" json:",omitempty"`
		ID    int    `xml:"id,attr" json:",omitempty"`
		Other string `xml:"urn:atom type,attr" json:",omitempty"`
	}](t, map[string]string{
		`<i type="a" xsi:type="b"/>`:      `{"Type":"a"}`,
		`<i xsi:type="b" type="a"/>`:      `{"Type":"a"}`,
		`<i type="a" xmlns:type="urn:"/>`: `{"Type":"a"}`,
		`<i xsi:type="b"/>`:               `{"Type":"b"}`,
		`<i atom:type="b"/>`:              `{"Other":"b"}`,
		`<i xml:id="n1" id="1"/>`:         `{"ID":1}`,
		`<i xml:id="n1"/>`:                `error: at "/r/i/@xml:id"`,
	})
}

func TestPrefixedTags(t *testing.T) {
	type item struct {
		XMLName xml.Name `xml:"m:item" json:"-"`
		Lang    string   `xml:"xml:lang,attr,omitempty" json:",omitempty"`
		Title   string   `xml:"title,omitempty" json:",omitempty"`
		Media   string   `xml:"m:title,omitempty" json:",omitempty"`
		Credit  string   `xml:"m:group>dc:creator,omitempty" json:",omitempty"`
	}
	reads[item](t, map[string]string{
		`<m:item xml:lang="de" lang="x"><m:title>b</m:title><title>a</title></m:item>`: `{"Lang":"de","Title":"a","Media":"b"}`,
		`<item xmlns="urn:media"><title>b</title></item>`:                              `{"Media":"b"}`,
		`<m:item><m:group><dc:creator>c</dc:creator><creator/></m:group></m:item>`:     `{"Credit":"c"}`,
		`<item/>`: `error: expected <item> in the namespace "urn:media"`,
	})
	want := item{xml.Name{Space: "m", Local: "item"}, "de", "a", "b", "c"}
	out, _ := write("r", xmlstream.Config{}, want)
	if got, err := readAll[item](strings.NewReader(out), "/r/item", xmlstream.Config{}); err != nil || got[0] != want {
		t.Errorf("%s: read back %v, %v", out, got, err)
	}
}

func TestInlineMarkup(t *testing.T) {
	reads[string](t, map[string]string{
		`<t>Of <i>mice <b>&amp;</b></i> m<!-- c --><sup><![CDATA[2]]></sup></t>`: `"Of mice & m2"`,
		`<t><div xmlns="urn:xhtml">All of it</div></t>`:                          `"All of it"`,
	})
	reads[float64](t, map[string]string{
		`<n> <b>1.5</b> </n>`:     `1.5`,
		`<n>1<!-- c -->5<a/></n>`: `15`,
		`<n>10<sup>3</sup></n>`:   `error: markup splits the text "103"`,
		`<n>1<br/>2</n>`:          `error: markup splits`,
		"<n>\n</n>":               `0`,
	})
	reads[struct {
		Text string `xml:",chardata"`
	}](t, map[string]string{`<t><i>E. coli</i></t>`: `{"Text":"E. coli"}`})
	reads[struct {
		Text string `xml:",chardata"`
		Note string `xml:"note"`
	}](t, map[string]string{
		`<t>a <i>b</i><note>n</note> c</t>`: `{"Text":"a b c","Note":"n"}`,
		`<t><note>n</note><age>5</age></t>`: `{"Text":"","Note":"n"}`,
	})
	reads[struct {
		N int `xml:",chardata"`
	}](t, map[string]string{`<t>1<sup>2</sup></t>`: `error: markup splits`})
}

func TestNil(t *testing.T) {
	type amount struct {
		Unit  string `xml:"unit,attr"`
		Value int    `xml:",chardata"`
	}
	type aware struct {
		Nil bool `xml:"nil,attr"`
	}
	reads[struct {
		P *float64            `json:",omitempty"`
		T time.Time           `json:",omitzero"`
		L []*int              `json:",omitempty"`
		O brisk.Optional[int] `json:",omitzero"`
		A amount              `json:",omitzero"`
		B *amount             `json:",omitempty"`
		W *aware              `json:",omitempty"`
		M *tokens             `json:",omitempty"`
	}](t, map[string]string{
		`<i><P xsi:nil="true"/><T xsi:nil="1"/><B xsi:nil="true" unit="g"/><M xsi:nil="true"/></i>`: `{}`,
		`<i xmlns:i="http://www.w3.org/2001/XMLSchema-instance"><P i:nil="true"></P></i>`:           `{}`,
		`<i><P xsi:nil="false">1</P></i>`:            `{"P":1}`,
		`<i><P m:nil="true">1</P></i>`:               `{"P":1}`,
		`<i><L>1</L><L xsi:nil="true"/><L>3</L></i>`: `{"L":[1,null,3]}`,
		`<i><O xsi:nil="true"/></i>`:                 `{"O":null}`,
		`<i><O>0</O></i>`:                            `{"O":0}`,
		`<i><A xsi:nil="true" unit="g"/></i>`:        `{"A":{"Unit":"g","Value":0}}`,
		`<i><W xsi:nil="true"/></i>`:                 `{"W":{"Nil":true}}`,
		`<i><P xsi:nil="true">1</P></i>`:             `error: is nil, but has text`,
	})
}

func TestTimes(t *testing.T) {
	cases := map[string]string{}
	for text, want := range map[string]string{
		"\n 2024-03-05T08:15:00.5Z\n":      `"2024-03-05T08:15:00.5Z"`,
		"":                                 `"0001-01-01T00:00:00Z"`,
		"2024-03-05":                       `"2024-03-05T00:00:00Z"`,
		"2024-03-05+02:00":                 `"2024-03-05T00:00:00+02:00"`,
		"2024-03-05T08:15+01:00":           `"2024-03-05T08:15:00+01:00"`,
		"2024-03-05T08:15:00.25":           `"2024-03-05T08:15:00.25Z"`,
		"2024-03-05 08:15:00 -0330":        `"2024-03-05T08:15:00-03:30"`,
		"2024-03-05 08:15:00 CET":          `"2024-03-05T08:15:00+01:00"`,
		"Tue, 05 Mar 2024 08:15:00 GMT":    `"2024-03-05T08:15:00Z"`,
		"Tue, 5 Mar 2024 8:15:00 PST":      `"2024-03-05T08:15:00-08:00"`,
		"Tuesday, 5 March 24 08:15 +05:30": `"2024-03-05T08:15:00+05:30"`,
		"05 Mar 2024 08:15:00 UT":          `"2024-03-05T08:15:00Z"`,
		"Tue, 05 Mar 2024 08:15:00 IST":    `error: the time zone "IST"`,
		"2024-03-05 08:15:00 CST":          `error: the time zone "CST"`,
		"03/05/2024":                       `error: expected a time like`,
		"2024-02-30":                       `error: expected a time like`,
	} {
		cases["<t>"+text+"</t>"] = want
	}
	reads[time.Time](t, cases)
}

type formats struct {
	XMLName xml.Name      `xml:"f" json:"-"`
	Sent    *time.Time    `xml:"sent,attr,omitempty" json:",omitempty" brisk:"unixmilli"`
	Days    []time.Time   `xml:"days>day" json:",omitempty" brisk:"layout=02/01/2006 15h MST"`
	Price   float32       `xml:",omitempty" json:",omitempty" brisk:"precision=2"`
	Took    time.Duration `xml:",omitempty" json:",omitempty" brisk:"duration=s"`
	Wait    time.Duration `xml:",omitempty" json:",omitempty" brisk:"duration=string"`
}

func TestReadingFormatTags(t *testing.T) {
	reads[formats](t, map[string]string{
		`<f sent="1500"><Took>1.5</Took><Wait> 1ms </Wait></f>`: `{"Sent":"1970-01-01T00:00:01.5Z","Took":1500000000,"Wait":1000000}`,
		`<f sent="2024-03-05T08:15:00Z"><Wait>7</Wait></f>`:     `{"Sent":"2024-03-05T08:15:00Z","Wait":7}`,
		`<f><days><day>05/03/2024 08h EST</day></days></f>`:     `{"Days":["2024-03-05T08:00:00-05:00"]}`,
		`<f><days><day>05/03/2024 08h XYZ</day></days></f>`:     `error: the time zone "XYZ"`,
		`<f><days><day>soon</day></days></f>`:                   `error: expected a time in the layout`,
		`<f sent="1e40"/>`:                                      `error: expected a Unix time`,
		`<f><Took>1m</Took></f>`:                                `error: expected a duration like 90,`,
	})
	reads[struct {
		ID   int  `xml:"id,attr" brisk:"required"`
		Size int  `xml:"a>size" brisk:"required"`
		Note *int `xml:"note" brisk:"required"`
	}](t, map[string]string{
		`<i id="0"><a><size/></a><note xsi:nil="true"/></i>`: `{"ID":0,"Size":0,"Note":null}`,
		`<i><a><size/></a><note/></i>`:                       `error: at "/r/i": the required attribute id is missing`,
		`<i id="1"><a/><note/></i>`:                          `error: the required element <a><size> is missing`,
		`<i id="1"><a><size xsi:nil="true"/></a><note/></i>`: `error: a value is required`,
	})
	type misfit struct {
		N int `brisk:"unix"`
	}
	reads[misfit](t, map[string]string{"<i/>": "error: unix needs a time.Time"})
	if _, err := write("r", xmlstream.Config{}, misfit{}); err == nil || !strings.Contains(err.Error(), "unix needs a time.Time") {
		t.Errorf("writing with a bad tag: %v", err)
	}
}

func TestWritingFormatTags(t *testing.T) {
	at := time.Date(2024, 3, 5, 8, 0, 0, 0, time.UTC)
	value := formats{Sent: &at, Days: []time.Time{at}, Price: 2.5, Wait: time.Minute}
	const text = `<f sent="1709625600000"><days><day>05/03/2024 08h UTC</day></days><Price>2.50</Price><Wait>1m0s</Wait></f>`
	check := func(want, out string, err error) {
		t.Helper()
		if want = xml.Header + "<r>\n" + want + "\n</r>\n"; err != nil || out != want {
			t.Errorf("got %s, %v; want %s", out, err, want)
		}
	}
	out, err := write("r", xmlstream.Config{}, value)
	check(text, out, err)

	// These go through encoding/xml.
	out, err = write[any]("r", xmlstream.Config{}, value)
	check(text, out, err)
	type patch struct {
		*Attrs
		Note                  string `xml:",comment"`
		List                  []formats
		Method                wrapper
		Absent, Null, Present brisk.Optional[float64] `brisk:"precision=1"`
		Size                  brisk.Optional[int]     `xml:"size,attr"`
	}
	p := patch{Attrs: &Attrs{"y"}, Note: "n", List: []formats{value}, Null: brisk.Null[float64](), Present: brisk.Some(0.0), Size: brisk.Some(3)}
	out, err = write("r", xmlstream.Config{}, p)
	check(`<patch x="y" size="3"><!--n-->`+text+`<Method><N>0</N></Method>`+
		`<Null xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:nil="true"></Null><Present>0.0</Present></patch>`, out, err)
	got, err := readAll[patch](strings.NewReader(out), "/r/patch", xmlstream.Config{})
	if err != nil || got[0].Absent != p.Absent || got[0].Null != p.Null || got[0].Present != p.Present || got[0].Size != p.Size {
		t.Errorf("read back %+v, %v", got, err)
	}

	type link struct{ Next brisk.Optional[*link] }
	loop := new(link)
	loop.Next = brisk.Some(loop)
	if _, err := write("r", xmlstream.Config{}, loop); err == nil || !strings.Contains(err.Error(), "cyclic") {
		t.Errorf("a cycle through an Optional: %v", err)
	}
}

func TestOwnEntities(t *testing.T) {
	doubling := `<!ENTITY e0 "ha">`
	for i := range 40 {
		doubling += fmt.Sprintf(`<!ENTITY e%d "&e%d;&e%d;">`, i+1, i, i)
	}
	type word struct {
		Attr   string `xml:"a,attr" json:",omitempty"`
		Text   string `xml:",chardata" json:",omitempty"`
		Method *layer `xml:"m" json:",omitempty"`
	}
	cases := map[string]string{}
	for _, c := range [][3]string{
		{`<!ENTITY n "noun"><!ENTITY n "other">`, `<w a="&n;">&n;s</w>`, `{"Attr":"noun","Text":"nouns"}`},
		{`<!ENTITY a '"&b;"'><!ENTITY  b  "&#233;&amp;&#38;#60;>]">`, `<w>&a;</w>`, `{"Text":"\"é&<>]\""}`},
		{"<!ENTITY n 'a\r\nb'>", `<w><m><t>&n;</t></m></w>`, `{"Method":{"Inner":null,"Text":"a\nb"}}`},
		{`<!ENTITY % n "x"><!-- <!ENTITY n "y"> --><!ATTLIST w b CDATA "<!ENTITY n 'z'>">`, `<w>&n;</w>`, `error: &n; is not declared`},
		{`<!ENTITY n SYSTEM "words.txt">`, `<w>&n;</w>`, `error: &n; is external`},
		{`<!ENTITY n SYSTEM "words.txt"><!ENTITY m "<b/>">`, `<w/>`, `{}`},
		{`<!ENTITY n "<b/>">`, `<w>&n;</w>`, `error: holds markup`},
		{`<!ENTITY n "R&D">`, `<w>&n;</w>`, `error: & must be written`},
		{"<!ENTITY n 'caf\xe9'>", `<w>&n;</w>`, `error: not characters of XML`},
		{`<!ENTITY a "&b;"><!ENTITY b "&a;">`, `<w a="&a;"/>`, `error: refers to itself`},
		{doubling, `<w>&e40;</w>`, `error: take more than 1048576 bytes`},
		{strings.Replace(doubling, "ha", "", 1), `<w>&e40;</w>`, `{}`},
		{doubling, `<w>` + strings.Repeat("&e12;", 200) + `</w>`, `error: more than 16 times as long`},
	} {
		cases[`<!DOCTYPE r SYSTEM "r.dtd" [`+c[0]+`]><r>`+c[1]+`</r>`] = c[2]
	}
	reads[word](t, cases)

	// A dictionary's entities give far more than their room, little by little.
	head := `<!DOCTYPE r [<!ENTITY n "` + strings.Repeat("n", 100) + `">]><r>`
	got, err := readAll[word](repeated(head, `<w a="&n;">&n;</w>`, 20000, "</r>"), "/r/w", xmlstream.Config{})
	if err != nil || len(got) != 20000 {
		t.Errorf("got %d words, %v", len(got), err)
	}
	c := xmlstream.Config{}.WithLimits(brisk.Limits{MaxBytes: 50})
	if _, err := readAll[word](strings.NewReader(head+"<w>&n;</w></r>"), "/r/w", c); err == nil || !strings.Contains(err.Error(), "MaxBytes") {
		t.Errorf("an entity past MaxBytes: %v", err)
	}
	c = xmlstream.Config{}.WithEntities(map[string]string{"n": "mine"})
	if got, err := readAll[string](strings.NewReader(head+"<w>&n;</w></r>"), "/r/w", c); err != nil || got[0] != "mine" {
		t.Errorf("the caller's entity: %q, %v", got, err)
	}
}

func TestNearMisses(t *testing.T) {
	const empty = ""
	for _, c := range [][3]string{
		{"/l/item", "<l><Item/></l>", `Item at "/l/Item"`},
		{"/l/line-item", "<l><lineItem/></l>", `lineItem at`},
		{"/l/item", "<l><a><b/><c><item/></c></a></l>", `item at "/l/a/c/item"`},
		{"/l/{v1}item", "<l xmlns='v2'><item/></l>", `{v2}item at`},
		{"/l/{v1}*", "<l xmlns='v2'><item/></l>", `{v2}item at`},
		{"//item", "<l><a><ITEM/></a></l>", `ITEM at`},
		{"/l/channel/item", "<l><channel><title/></channel><item/></l>", `item at "/l/item"`},
		{"/l/channel/item", "<l><channel><title/></channel></l>", empty},
		{"/l/added/item", "<l><added><n/></added><gone><item/></gone></l>", empty},
		{"/l/archive/item", "<l><item/><archive/></l>", empty},
		{"/l/item//item", "<l><item><a/></item></l>", empty},
	} {
		got, err := readAll[string](strings.NewReader(c[1]), c[0], xmlstream.Config{})
		if got != nil || errors.Is(err, xmlstream.ErrNotFound) == (c[2] == empty) || !strings.Contains(fmt.Sprint(err), c[2]) {
			t.Errorf("%s in %s: got %q, %v; want %s", c[0], c[1], got, err, c[2])
		}
	}
}

func TestDeclaredCharacterSets(t *testing.T) {
	for _, c := range [][3]string{
		{"ISO-8859-15", "\xa4 \xbd", "€ œ"},
		{"windows-1251", "\xcc\xe8\xf0", "Мир"},
		{"KOI8-R", "\xed\xc9\xd2", "Мир"},
		{"Shift_JIS", "\x93\x8c\x8b\x9e", "東京"},
		{"ISO-2022-JP", "\x1b$BEl5~\x1b(B", "東京"},
		{"gb2312", "\xb1\xb1\xbe\xa9", "北京"},
		{"IBM850", "\x81", "ü"},
		{"Latin-1", "\x80\x81", "€\u0081"},
	} {
		document := `<?xml version="1.0" encoding="` + c[0] + `"?><a>` + c[1] + `</a>`
		got, err := readAll[string](iotest.OneByteReader(strings.NewReader(document)), "", xmlstream.Config{})
		if err != nil || !slices.Equal(got, c[2:]) {
			t.Errorf("%s: got %q, %v", c[0], got, err)
		}
	}
	for _, document := range []string{"<?xml encoding='Shift_JIS'?><a>\x93 </a>", "<?xml encoding='ISO-2022-JP'?><a>\xe9</a>"} {
		if got, err := readAll[string](strings.NewReader(document), "", xmlstream.Config{}); err == nil {
			t.Errorf("%q is read as %q", document, got)
		}
	}
}
