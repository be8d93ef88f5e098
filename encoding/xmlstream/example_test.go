package xmlstream_test

import (
	"encoding/xml"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/encoding/xmlstream"
)

func ExampleReadElements() {
	type Book struct {
		ID    int    `xml:"id,attr"`
		Title string `xml:"title"`
	}
	catalog := strings.NewReader(`<catalog>
<book id="1"><title>Salt &amp; Stone</title></book>
<book id="two"/>
<book id="3"><title>Tides</title></book>
</catalog>`)
	for book, err := range xmlstream.ReadElements[Book](catalog, "/catalog/book", xmlstream.Config{}) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(book.ID, book.Title)
	}
	// Output:
	// 1 Salt & Stone
	// xmlstream: line 3, column 7, at "/catalog/book/@id": expected an integer, not "two"
	// 3 Tides
}

func ExampleWriteElements() {
	type URL struct {
		XMLName xml.Name `xml:"url"`
		Loc     string   `xml:"loc"`
	}
	urls := slices.Values([]URL{{Loc: "https://example.com/"}, {Loc: "https://example.com/about"}})
	err := xmlstream.WriteElements(os.Stdout, "{http://www.sitemaps.org/schemas/sitemap/0.9}urlset", urls, xmlstream.Config{})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
	// <url><loc>https://example.com/</loc></url>
	// <url><loc>https://example.com/about</loc></url>
	// </urlset>
}

func ExampleWriteElements2() {
	type price int
	cutShort := strings.NewReader("<list><p>3</p><p>5</p><p>")
	prices := xmlstream.ReadElements[price](cutShort, "/list/p", xmlstream.Config{})
	err := xmlstream.WriteElements2(os.Stdout, "prices", prices, xmlstream.Config{})
	fmt.Println(err)
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <prices>
	// <price>3</price>
	// <price>5</price>
	// xmlstream: line 1, column 26, at "/list/p": the document ends before </p>
}
