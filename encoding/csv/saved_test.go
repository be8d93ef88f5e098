package csv_test

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf16"

	"golang.org/x/text/encoding/charmap"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/csv"
	"github.com/brisk-go/brisk/internal/test/corpustest"
)

// These tests hold ReadRows to files as people and spreadsheets save them.

type sale struct {
	ID       int       `csv:"id"`
	FullName string    `json:"full_name"`
	Price    float64   `csv:"price" json:"cost"`
	Paid     bool      // named as the field is
	Day      time.Time `csv:"day"`
	Stock    *int      `csv:"stock"`
}

const clean = "id,full_name,price,Paid,day,stock\n" +
	"10,Zoë €,1234.5,true,2024-02-01,3000\n" +
	"8,\"Lee, \"\"Al\"\"\",0.25,false,2024-12-25,\n"

var sales = []sale{
	{10, "Zoë €", 1234.5, true, time.Date(2024, 2, 1, 0, 0, 0, 0, time.UTC), new(3000)},
	{8, `Lee, "Al"`, 0.25, false, time.Date(2024, 12, 25, 0, 0, 0, 0, time.UTC), nil},
}

func changed(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }

func separated(by string) string { return changed(", ", ", ", ",", by) }

func inUTF16(order binary.AppendByteOrder, s string) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		b = order.AppendUint16(b, unit)
	}
	return string(b)
}

func collect[T any](r io.Reader, c csv.Config) (rows []T, errs []error) {
	for row, err := range csv.ReadRows[T](r, c) {
		if err != nil {
			errs = append(errs, err)
		} else {
			rows = append(rows, row)
		}
	}
	return rows, errs
}

// wantRows reads file whole, and a byte at a time.
func wantRows[T any](t *testing.T, file string, c csv.Config, want ...T) {
	t.Helper()
	for _, r := range []io.Reader{strings.NewReader(file), iotest.OneByteReader(strings.NewReader(file))} {
		if got, errs := collect[T](r, c); errs != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%.300q:\n got %+v, %v\nwant %+v", file, got, errs, want)
		}
	}
}

// wantError checks the first error, and returns its Option.
func wantError[T any](t *testing.T, file string, c csv.Config, want string) (option string) {
	t.Helper()
	_, errs := collect[T](strings.NewReader(file), c)
	e, ok := errors.AsType[*csv.DecodeError](errors.Join(errs...))
	if !ok || !strings.Contains(e.Error(), want) {
		t.Fatalf("%.300q:\n got %v\nwant %s", file, errs, want)
	}
	if _, exists := reflect.TypeFor[csv.Config]().MethodByName(e.Option); !exists && e.Option != "" {
		t.Errorf("%v: no such option", e)
	}
	return e.Option
}

func TestOrdinaryFiles(t *testing.T) {
	for name, file := range map[string]string{
		"clean":              clean,
		"no last newline":    strings.TrimSuffix(clean, "\n"),
		"BOM":                "\ufeff" + clean,
		"BOM and a quote":    "\ufeff" + changed("id,f", `"id",f`),
		"Excel Unicode":      inUTF16(binary.LittleEndian, "\ufeff"+strings.ReplaceAll(separated("\t"), "\n", "\r\n")),
		"UTF-16BE":           inUTF16(binary.BigEndian, "\ufeff"+clean),
		"UTF-16 and no BOM":  inUTF16(binary.LittleEndian, clean),
		"CR":                 changed("\n", "\r"),
		"CRLF":               changed("\n", "\r\n"),
		"CR CRLF":            changed("\n", "\r\r\n"),
		"Ctrl-Z":             clean + "\x1a",
		"semicolons":         separated(";"),
		"tabs":               separated("\t"),
		"bars":               separated(" | "),
		"sep=":               "sep=^\r\n" + separated("^"),
		"sep= saved again":   "\ufeff\"sep=;\";;;;;\n" + separated(";"),
		"header's spelling":  changed("id,full_name,price,Paid", " ID ,Full Name,\"PRICE \",paid"),
		"order":              "stock,day,paid,price,FullName,id\n3000,2024-02-01,true,1234.5,Zoë €,10\n,2024-12-25,false,0.25,\"Lee, \"\"Al\"\"\",8\n",
		"extra columns":      changed("id,f", ",a;b;c,id,f", "\n10", "\n0,x,10", "\n8", "\n1,5\" nail,8"),
		"trailing columns":   changed("\n", ",,\n"),
		"ragged commas":      changed("3000\n", "3000,, ,\n"),
		"note at the side":   changed("stock\n", "stock,,\n", "3000\n", "3000,,check this\n"),
		"blank rows":         "\n,,,\n" + changed("\n", "\n\n,,,,,\n \t\n"),
		"blank semicolons":   ";;;;;\n" + separated(";") + ";;;;;\n",
		"padding":            changed(", ", ", ", ",", " \t, ", "\n", "\u00a0\n"),
		"all quoted":         changed(",\n", ",\"\"\n", "10,", `"10",`, "1234.5", `" 1234.5 "`, "true", `"true"`, "2024-02-01", `"2024-02-01"`),
		"TRUE":               changed("true", "TRUE", "false", "FALSE"),
		"yes":                changed("true", "Yes", "false", "0"),
		"leading zeros":      changed("10,", "010,", "\n8", "\n0008", "1234.5", "01234.50"),
		"formatted numbers":  changed("10,", "+10,", "3000", "3000.00", "1234.5", "1.2345E+03", "0.25", ".25"),
		"month names":        changed("2024-02-01", "01-Feb-2024", "2024-12-25", `"December 25, 2024"`),
		"AM":                 changed("2024-02-01", "2024-02-01 12:00 AM", "2024-12-25", "25 Dec 2024 12:00:00 AM"),
		"title":              "Sales, by day\n\n" + clean,
		"title with a quote": "\"Sales\" Q1;;;;;\n" + separated(";"),
		"title with a name":  "Price,,,,,\n,,,,,\n" + clean,
		"title of one name":  "Price\n" + clean,
		"details":            "# Exported: 2015-01-09\n# Source: shop\n" + clean,
		"account's details":  "\"Konto:\";\"DE12\"\nDay;01.03.2024\n\n" + separated(";"),
		"group names":        "Who,,Sale,,,\n" + clean,
		"joined":             "\ufeff" + changed("\n8", "\n\ufeffid,full_name,price,Paid,day,stock\n8"),
		"punctuation":        changed("id,full_name,price,Paid", "#id,Full/Name,Pricé ($),Paid?"),
		"decimal comma":      changed("1234.5", `"1234,5"`, "0.25", `"0,25"`),
		"thousands commas":   changed("1234.5", `"1,234.5"`, "3000", `"3,000"`),
		"thousands points":   strings.NewReplacer("1234.5", "1.234,5", "0.25", "0,25", "3000", "3.000").Replace(separated(";")),
		"thousands spaces":   changed("1234.5", "\"1\u202f234,5\"", "0.25", `"0,25"`, "3000", "3\u00a0000"),
		"Swiss thousands":    changed("1234.5", "1'234.5", "3000", "3’000"),
		"currency":           changed("1234.5", `"$1,234.50 "`, "0.25", "$0.25"),
		"day first":          changed("2024-02-01", "01/02/2024", "2024-12-25", "25/12/2024"),
		"month first":        changed("2024-02-01", "2/1/24", "2024-12-25", "12/25/24 12:00 am"),
		"dotted dates":       changed("2024-02-01", "1.2.2024", "2024-12-25", "25.12.2024"),
		"word for null":      changed(",\n", ",NA\n"),
		"times":              changed("2024-02-01", "2024/2/1 0:00", "2024-12-25", "2024-12-25 00:00:00.000 UTC"),
	} {
		t.Run(name, func(t *testing.T) { wantRows(t, file, csv.Config{}, sales...) })
	}
	type dated struct {
		Day time.Time `brisk:"layout=02.01.2006"`
	}
	wantRows(t, "day\n\" 01.02.2024 \"\n", csv.Config{}, dated{sales[0].Day})
	wantRows(t, "day\n1 Feb 2024\n", csv.Config{}, dated{sales[0].Day})
	wantRows[sale](t, "", csv.Config{})
	wantRows[sale](t, "\ufeff\r\n", csv.Config{})
	wantRows[sale](t, "id,price", csv.Config{})
}

func TestAmbiguousFiles(t *testing.T) {
	var c csv.Config
	for _, test := range []struct {
		file, place, option string
		settled             csv.Config
	}{
		{"Day,Monday,a,b,c,d\n" + clean, "row 2: this row looks like the header", "WithHeaderLine", c.WithHeaderLine(2)},
		{strings.Repeat("Sales\n", 60) + clean, "row 1: no header has any of the expected names", "WithHeader", c.WithHeaderLine(61)},
		{clean[strings.Index(clean, "10,"):], "row 1: this row holds values", "WithHeader", c.WithHeader(false)},
		{changed("2024-02-01", "01/02/2024"), `row 2, column 5 ("day")`, "WithTimeLayouts", c.WithTimeLayouts("2/1/2006")},
		{changed("2024-02-01", "2/1/24"), "its day or its month first", "WithTimeLayouts", c.WithTimeLayouts("1/2/2006", "1/2/06")},
		{changed("ë €", "\xeb \x80"), `row 2, column 2 ("full_name")`, "WithCharset", c.WithLatin1(true)},
		{changed("ë €", "\xeb \xa4"), "is not UTF-8", "WithCharset", c.WithCharset(charmap.ISO8859_15)},
		{changed(`""Al""`, `\"Al\"`), "a backslash before each quote", "WithQuoting", c.WithQuoting(csv.BackslashQuotes)},
		{changed("25,\n", "25\n"), `row 3, column 6 ("stock")`, "WithShortRows", c.WithShortRows(true)},
	} {
		if option := wantError[sale](t, test.file, c, test.place); option != test.option {
			t.Errorf("%q: got the option %q, want %s", test.file, option, test.option)
		}
		wantRows(t, test.file, test.settled, sales...)
	}
	wantRows(t, "\ufeff"+clean, c.WithLatin1(true), sales...)
}

func TestCommaInOneColumn(t *testing.T) {
	type row struct{ Price float64 }
	const file = "price\n-1,5\n"
	c := csv.Config{}.WithNumberFormat(',', 0)
	if option := wantError[row](t, file, c, `row 2, column 1 ("price"): the header has one name, so the comma in "-1,5"`); option != "WithSeparator" {
		t.Errorf("got the option %q", option)
	}
	wantRows(t, file, c.WithSeparator(';'), row{-1.5})
}

func TestBrokenFiles(t *testing.T) {
	for file, want := range map[string]string{
		changed(`"Lee, ""Al"""`, "Lee, Al"):                  `row 3, column 3 ("price"): expected a number, found "Al"`,
		changed("3000", "3,000"):                             `row 2, column 7: "000" is under no name of the header`,
		changed("stock\n", "stock,\n", "3000", "3,000,"):     `row 2, column 7: "000" is under no name of the header`,
		changed("Zoë", `"Zoë`):                               `row 2, column 2 ("full_name"): a quote opens here, and text follows the one that closes it on line 3`,
		changed("0.25", `"0.25`):                             `row 3, column 3 ("price"): a quote opens here, and is never closed`,
		changed("Zoë €", "\"a\r\nb\rc\"", "true", "maybe"):   `row 2 (line 4), column 4 ("Paid"): expected true or false, found "maybe"`,
		changed("10,", "1.23457E+11,"):                       "may have rounded",
		changed("10,", "0x10,"):                              `expected a whole number, found "0x10"`,
		changed("0.25", "1_0"):                               `expected a number, found "1_0"`,
		changed("0.25", "25%"):                               `expected a number, found "25%"`,
		changed("0.25", "1e999"):                             "within range",
		changed("2024-02-01", "2024-02-30"):                  "expected a time",
		changed("2024-02-01", "45323"):                       "expected a time",
		changed("stock", "id"):                               `row 1, column 6 ("id"): column 1 is also "id"`,
		changed("full_name", "Full Name", "day", "FULLNAME"): `column 2 is also "full_name"`,
		"<!DOCTYPE html>\n<p>Sign in, please</p>\n":          "not CSV, but HTML",
		"```\n" + clean + "```\n":                            "Markdown fence",
		`[{"ID":1,"Cost":2}]`:                                "not CSV, but JSON",
		"PK\x03\x04\x14\x00":                                 "workbook",
		"\xff\xfe\x00\x00i\x00\x00\x00":                      "UTF-32",
		"\xff\xfei\x00d\x00\n\x00\x00\xd8\n\x00":             "row 2, column 1 (\"id\"): the text is not valid UTF-16",
		"\xff\xfei\x00d\x00\n\x001\x002":                     "not valid UTF-16",
	} {
		wantError[sale](t, file, csv.Config{}, want)
	}
	wantError[sale](t, clean, csv.Config{}.WithHeaderLine(9), "no header from line 9 on")
	wantError[sale](t, changed("day", "date"), csv.Config{}.WithRejectUnknownFields(true), `column 5 ("date"): unknown column`)
}

// endless repeats its text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), len(p)/len(e)+1)), nil
}

func TestLimits(t *testing.T) {
	small := csv.Config{}.WithLimits(brisk.Limits{MaxBytes: 1000, MaxElements: 50})
	for _, test := range []struct {
		c           csv.Config
		start, then string
		want        brisk.LimitError
	}{
		{csv.Config{}, "id,price\n1,\"2\n", "3,4\n", brisk.LimitError{Limit: "MaxBytes", Max: 8 << 20}},
		{small, "id,price\n\"", `""`, brisk.LimitError{Limit: "MaxBytes", Max: 1000}},
		{small, "", "x", brisk.LimitError{Limit: "MaxBytes", Max: 1000}},
		{small, "", " ", brisk.LimitError{Limit: "MaxBytes", Max: 1000}},
		{small, "id,price\n", ",", brisk.LimitError{Limit: "MaxElements", Max: 50}},
	} {
		_, errs := collect[sale](io.MultiReader(strings.NewReader(test.start), endless(test.then)), test.c)
		if got, ok := errors.AsType[*brisk.LimitError](errors.Join(errs...)); len(errs) != 1 || !ok || *got != test.want {
			t.Errorf("%q and then %q: got %v, want %v", test.start, test.then, errs, test.want)
		}
	}
}

// TestSpectrum reads Max Ogden's csv-spectrum.
func TestSpectrum(t *testing.T) {
	dir := corpustest.Files(t, "csv-spectrum")[0]
	files, err := os.ReadDir(filepath.Join(dir, "csvs"))
	if len(files) != 11 {
		t.Fatalf("%s has %d files, want 11 (%v)", dir, len(files), err)
	}
	type row struct{ A, B, C, First, Last, Address, City, Zip, Key, Val string } // every column of the set
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(dir, "csvs", file.Name()))
		answer, answerErr := os.ReadFile(filepath.Join(dir, "json", strings.TrimSuffix(file.Name(), "csv")+"json"))
		var rows []row
		var objects []map[string]string
		if err := errors.Join(err, answerErr, json.Unmarshal(answer, &rows), json.Unmarshal(answer, &objects)); err != nil {
			t.Fatal(err)
		}
		wantRows(t, string(data), csv.Config{}.WithRejectUnknownFields(true), rows...)

		records, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
		if err != nil || len(records) != 1+len(objects) {
			t.Fatalf("%s: got %q, %v", file.Name(), records, err)
		}
		for i, object := range objects {
			for k, name := range records[0] {
				// The drop-in turns a quoted CRLF into an LF, as the standard one does.
				if got, want := records[1+i][k], strings.ReplaceAll(object[name], "\r\n", "\n"); got != want || len(object) != len(records[0]) {
					t.Errorf("%s: record %d has %q for %s, want %q", file.Name(), i, got, name, want)
				}
			}
		}
	}
}
