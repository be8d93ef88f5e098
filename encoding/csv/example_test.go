package csv_test

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/brisk-go/brisk/encoding/csv"
)

func ExampleReader() {
	records, err := csv.NewReader(strings.NewReader("city,river\n\"Paris, France\",Seine\n")).ReadAll()
	fmt.Printf("%q %v\n", records, err)
	// Output: [["city" "river"] ["Paris, France" "Seine"]] <nil>
}

func ExampleReadRows() {
	type Item struct {
		Name  string  `csv:"item_name"`
		Price float64 `csv:"price"`
	}
	const file = "Item Name;Price\r\nlamp;12\r\n;\r\ndesk;1.299,50\r\n"
	for item, err := range csv.ReadRows[Item](strings.NewReader(file), csv.Config{}) {
		fmt.Println(item, err)
	}
	// Nothing here says what the point means.
	const short = "Item Name;Price\r\ndesk;1.299\r\n"
	for _, config := range []csv.Config{{}, csv.Config{}.WithNumberFormat(',', '.')} {
		for item, err := range csv.ReadRows[Item](strings.NewReader(short), config) {
			fmt.Println(item, err)
		}
	}
	// Output:
	// {lamp 12} <nil>
	// {desk 1299.5} <nil>
	// { 0} csv: row 2, column 2 ("Price"): the point in "1.299" may be a decimal mark or a thousands separator (see Config.WithNumberFormat)
	// {desk 1299} <nil>
}

func ExampleWriteRows() {
	type Order struct {
		ID    int       `csv:"id"`
		Total float64   `csv:"total" brisk:"precision=2"`
		Due   time.Time `csv:"due" brisk:"layout=2006-01-02"`
		Note  *string   `csv:"note"`
	}
	due := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	orders := []Order{{1, 12.5, due, nil}, {2, -3, due, new("=SUM(A1:A9)")}}
	if err := csv.WriteRows(os.Stdout, slices.Values(orders), csv.Config{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// id,total,due,note
	// 1,12.50,2026-03-01,
	// 2,-3.00,2026-03-01,'=SUM(A1:A9)
}
