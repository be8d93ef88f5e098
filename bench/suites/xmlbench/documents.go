package xmlbench

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// An item is from a shop's RSS feed.
type item struct {
	XMLName     xml.Name `xml:"item"`
	Title       string   `xml:"title"`
	Link        string   `xml:"link"`
	Description string   `xml:"description"`
	Creator     string   `xml:"http://purl.org/dc/elements/1.1/ creator"`
	Categories  []string `xml:"category"`
	GUID        struct {
		IsLink bool   `xml:"isPermaLink,attr"`
		Text   string `xml:",chardata"`
	} `xml:"guid"`
	Updated   time.Time `xml:"updated"`
	Price     float64   `xml:"price"`
	Enclosure *struct {
		URL    string `xml:"url,attr"`
		Length int64  `xml:"length,attr"`
		Type   string `xml:"type,attr"`
	} `xml:"enclosure"`
}

// A datedItem has a field with an UnmarshalXML method, which runs on encoding/xml's decoder.
type datedItem struct {
	Title       string `xml:"title"`
	Link        string `xml:"link"`
	Description string `xml:"description"`
	Published   date   `xml:"pubDate"`
}

type date struct{ Unix int64 }

func (d *date) UnmarshalXML(dec *xml.Decoder, start xml.StartElement) error {
	var text string
	if err := dec.DecodeElement(&text, &start); err != nil {
		return err
	}
	t, err := time.Parse(time.RFC1123Z, text)
	d.Unix = t.Unix()
	return err
}

// A node is from a map, and is nearly all attributes.
type node struct {
	ID   int64   `xml:"id,attr"`
	Lat  float64 `xml:"lat,attr"`
	Lon  float64 `xml:"lon,attr"`
	User string  `xml:"user,attr"`
	Tags []struct {
		Key   string `xml:"k,attr"`
		Value string `xml:"v,attr"`
	} `xml:"tag"`
}

// A page is from a wiki's dump, and is nearly all text beyond ASCII.
type page struct {
	Title string `xml:"title"`
	Text  string `xml:"revision>text"`
}

var (
	english = strings.Fields("the of oak linen desk lamp chair with for small rooms brass finish and delivery café &amp; warranty")
	mixed   = strings.Fields("город река история население 年 東京 歴史 人口 の は [[ссылка]] &lt;ref&gt; 1984 &quot;имя&quot; πόλη")
)

func words(r *rand.Rand, from []string, n int) string {
	out := make([]string, 1+r.IntN(n))
	for i := range out {
		out[i] = from[r.IntN(len(from))]
	}
	return strings.Join(out, " ")
}

// A format writes one kind of document.
type format struct {
	head, tail, path string
	element          func(*bytes.Buffer, *rand.Rand)
}

func (f format) document(size int) []byte {
	b, r := bytes.NewBufferString(xml.Header+f.head), rand.New(rand.NewPCG(1, 2))
	for b.Len() < size {
		f.element(b, r)
	}
	return append(b.Bytes(), f.tail...)
}

var feed = format{
	`<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/">` + "\n  <channel>\n    <title>Shop</title>\n", "  </channel>\n</rss>\n", "/rss/channel/item",
	func(b *bytes.Buffer, r *rand.Rand) {
		id, when := r.Uint32(), time.Unix(1.7e9+r.Int64N(1e8), 0).UTC()
		fmt.Fprintf(b, `    <item>
      <title>%s</title>
      <link>https://shop.example/products/%d?from=feed&amp;lang=en</link>
      <description><![CDATA[<p>%s</p>]]></description>
      <dc:creator>%s</dc:creator>
`, words(r, english, 10), id, words(r, english, 80), words(r, english, 2))
		for range r.IntN(4) {
			fmt.Fprintf(b, "      <category>%s</category>\n", words(r, english, 2))
		}
		fmt.Fprintf(b, `      <guid isPermaLink="false">%x</guid>
      <pubDate>%s</pubDate>
      <updated>%s</updated>
      <price>%.2f</price>
`, r.Uint64(), when.Format(time.RFC1123Z), when.Format(time.RFC3339), 500*r.Float64())
		if r.IntN(2) == 0 {
			fmt.Fprintf(b, `      <enclosure url="https://shop.example/%d.jpg" length="%d" type="image/jpeg"/>`+"\n", id, r.IntN(1e6))
		}
		b.WriteString("    </item>\n")
	},
}

var streetMap = format{`<osm version="0.6">`, "</osm>", "/osm/node", func(b *bytes.Buffer, r *rand.Rand) {
	fmt.Fprintf(b, `<node id="%d" visible="true" version="%d" user="%s" lat="%.7f" lon="%.7f">`, r.Uint32(), r.IntN(20), words(r, english, 1), 90*r.Float64(), 180*r.Float64())
	for range r.IntN(3) {
		fmt.Fprintf(b, `<tag k="%s" v="%s"/>`, words(r, english, 1), words(r, english, 3))
	}
	b.WriteString("</node>")
}}

var wiki = format{`<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">`, "</mediawiki>", "/mediawiki/page", func(b *bytes.Buffer, r *rand.Rand) {
	fmt.Fprintf(b, "\r\n<page><title>%s</title><revision><id>%d</id><text>%s\r\n%s</text></revision></page>", words(r, mixed, 3), r.Uint32(), words(r, mixed, 300), words(r, mixed, 300))
}}
