package csv_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"

	"github.com/brisk-go/brisk/encoding/csv"
)

// These tests hold ReadRows to what it makes of cells that only the rest of the file can settle.

// readings returns each row of file as fmt prints it, or the option that its error names.
func readings[T any](file string, c csv.Config) string {
	var all []string
	for row, err := range csv.ReadRows[T](strings.NewReader(file), c) {
		if e, ok := errors.AsType[*csv.DecodeError](err); ok {
			all = append(all, "!"+e.Option)
		} else if err != nil {
			all = append(all, err.Error())
		} else {
			all = append(all, strings.Trim(fmt.Sprint(row), "{}"))
		}
	}
	return strings.Join(all, "; ")
}

func wantReadings[T any](t *testing.T, c csv.Config, want map[string]string) {
	t.Helper()
	for file, want := range want {
		if got := readings[T](file, c); got != want {
			t.Errorf("%.200q:\n got %.200s\nwant %.200s", file, got, want)
		}
	}
}

const doubt = "!WithNumberFormat"

func TestDecimalMark(t *testing.T) {
	type one struct{ A float64 }
	type two struct{ A, B float64 }
	var c csv.Config
	wantReadings[one](t, c, map[string]string{
		// The column's own cells.
		"a;b\n1.234;x\n2,5;y\n":             "1234; 2.5",
		"a;b\n1.234;x\n.5;y\n":              "1.234; 0.5",
		"a|b\n1.234|x\n1.234.567|y\n":       "1234; 1.234567e+06",
		"a,b\n1.234,x\n\"2.345,50\",y\n":    "1234; 2345.5",
		"a,b\n\"-4,50\",x\n\"-3.000\",y\n":  "-4.5; -3000",
		"a,b\n\"1,234\",x\n0.5,y\n":         "1234; 0.5",
		"a,b\n\"12,34,567.5\",x\n":          "1.2345675e+06",
		"a;b\n2,5;x\n2.5;y\n1.234;z\n3,5;w": "2.5; " + doubt + "; " + doubt + "; 3.5",
		"a;b\n1.234;x\n2,5;y\n2.5;z\n":      doubt + "; 2.5; " + doubt,
		"a,b\n2.5,x\n\"2,5\",y\n1.234,z\n":  "2.5; " + doubt + "; " + doubt,
		// A column that the struct lacks.
		"a;b\n1.234;19,99 €\n":       "1234",
		"a\tb\n1.234\t19,99 €\n":     doubt,
		"a,b\n1.234,\"1,2\"\n":       doubt,
		"a,b\n1.234,\"1,2\"\n2,x\n":  "1.234; 2",
		"a,b\n1.234,192.168.100.200": "1.234",
		"a;b\n1.234;1.5\n":           doubt,
		// Nothing but the file's conventions.
		"a,b\n1.234,x\n":              "1.234",
		"a,b\n\"1,234\",x\n":          doubt,
		"a,b\n300,x\n\"1,200\",y\n":   "300; 1200",
		"a,b\n\"1,200\",x\n-5,y\n":    "1200; -5",
		"a;b\n1.234;x\n":              doubt,
		"a\tb\n1.234\tx\n":            doubt,
		"a;b\n\"1.234\";x\n":          "1.234",
		"a;b\n\"1.234\";\"x\"\n":      doubt,
		"\"a\";\"b\"\n\"1.234\";5\n":  doubt,
		"a,b\n1.234,x\n\"1,234\",y\n": doubt + "; " + doubt,
	})
	wantReadings[two](t, c, map[string]string{
		"a;b\n1.234;0,125\n":        "1234 0.125",
		"a;b\n1.234;0.125\n":        "1.234 0.125",
		"a;b\n1.234;0.5\n2,5;0.5\n": "1234 0.5; 2.5 0.5",
	})
	wantReadings[one](t, c.WithSeparator('\t'), map[string]string{"a\tb\n1.234\tx\n": "1.234", "a\tb\n1.230\tx\n987\ty\n": doubt + "; 987"})
	wantReadings[struct{ A int }](t, c, map[string]string{
		"a,b\n\"1,200\",x\n": "1200", "a;b\n1.000;x\n1.200;y\n": "1000; 1200",
		"a;b\n1.000;x\n": doubt, "a,b\n1.000,x\n": doubt, "a,b\n1.234,x\n": doubt, "a;b\n1.200;x\n2.00;y\n": "!; 2",
	})
	wantReadings[struct{ A json.Number }](t, c, map[string]string{"a;b\n1.234;x\n(2,50 €);y\n": "1234; -2.50"})

	german := c.WithNumberFormat(',', '.')
	wantRows(t, "a;b\n1.234;2.480,75 €\n", german, two{1234, 2480.75})
	wantRows(t, "a;b\n1.234;5\n", c.WithNumberFormat('.', 0), two{1.234, 5})
	for _, cell := range []string{"1.5", "1.23", "1.2345", ".234", "0.234", "1234.567", "1..234", "1 234"} {
		wantError[two](t, "a;b\n"+cell+";5\n", german, "row 2, column 1")
	}
}

func TestLookingAheadIsBounded(t *testing.T) {
	type row struct{ A float64 }
	filler := "1;" + strings.Repeat("x", 1000) + "\n"
	for rows, want := range map[int]string{1: "1234; ", 200: "1234; ", 1100: doubt} {
		if got := readings[row]("a;b\n1.234;x\n"+strings.Repeat(filler, rows)+"2,5;y\n", csv.Config{}); !strings.HasPrefix(got, want) || !strings.HasSuffix(got, "; 2.5") {
			t.Errorf("with %d rows between: got %.40s", rows, got)
		}
	}
}

func TestAmounts(t *testing.T) {
	type row struct{ A float64 }
	for cell, want := range map[string]string{
		"(45.1)": "-45.1", "45.1-": "-45.1", "−45,1": "-45.1", "-£3.00": "-3", "£-3.00": "-3", "($1,234.50)": "-1234.5", "$(5)": "-5",
		"R$ 1.234,56": "1234.56", "12,50 kr": "12.5", "CHF 1'234.50": "1234.5", "5 €-": "-5", "12,-": "12", "$ -": "0", "1,5E+03": "1500",
		"-": "!", "(5": "!", "(-5)": "!", "--5": "!", "18+": "!", "5%": "!", "5 kg": "!", "5 CR": "!", "CAD12": "!", "$5 €": "!",
		"1,23,4": "!", "1.234,567.8": "!", "1 23": "!", "1-2": "!", "n/a": "!WithNullWords",
	} {
		wantReadings[row](t, csv.Config{}, map[string]string{"a;b\n" + cell + ";x\n": want})
	}
	wantError[row](t, "a\n$5\n€5\n", csv.Config{}, `"€5" is in another currency than the column's $`)
}

// Whatever the locale, a file is read right or refused.
func TestAmountsOfAnyLocale(t *testing.T) {
	type row struct {
		Whole int
		Cents float64
	}
	r := rand.New(rand.NewPCG(11, 12))
	for range rounds(2000) {
		marks := pick(r, []string{".", ","}, []string{",", "."}, []string{",", "\u00a0"}, []string{".", "'"}, []string{",", ""})
		negative, money := pick(r, "-%s", "(%s)", "%s-"), pick(r, "%s", "$%s", "%s €")
		spell := func(n int, fraction string) string {
			text := strconv.Itoa(max(n, -n))
			for i := len(text) - 3; i > 0; i -= 3 {
				text = text[:i] + marks[1] + text[i:]
			}
			if text = fmt.Sprintf(money, text+fraction); n < 0 {
				text = fmt.Sprintf(negative, text)
			}
			return `"` + text + `"`
		}
		separator := pick(r, ",", ";", "\t")
		file, want := "whole"+separator+"cents\n", []row{}
		for range 1 + r.IntN(4) {
			whole, units := r.IntN(2e7)>>r.IntN(24)*pick(r, 1, -1), 1+r.IntN(2e7)>>r.IntN(24)
			file += spell(whole, "") + separator + spell(-units, marks[0]+"25") + "\n"
			want = append(want, row{whole, -float64(units) - 0.25})
		}
		wantRows(t, file, csv.Config{}, want...)
	}
}

// A version has points, and is no number.
type version struct{ Major, Minor int }

func (v *version) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "%d.%d", &v.Major, &v.Minor)
	return err
}

// A scaled is a decimal that keeps its places.
type scaled struct{ text string }

func (s scaled) MarshalText() ([]byte, error) { return []byte(s.text), nil }

func (s *scaled) UnmarshalText(text []byte) error {
	s.text = string(text)
	_, err := strconv.ParseFloat(s.text, 64)
	return err
}

func TestDecimalTypes(t *testing.T) {
	var c csv.Config
	wantReadings[struct{ A *big.Rat }](t, c, map[string]string{
		"a;b\n-3.000;x\n-12;y\n":     doubt + "; -12/1",
		"a;b\n-3.000;x\n-4,50 €;y":   "-3000/1; -9/2",
		"a;b\n2.5;x\n-3.000;y\n1/3;": "5/2; -3/1; 1/3",
		"a,b\n-3.000,x\n(2),y\nNA,":  "-3/1; -2/1; <nil>",
	})
	wantReadings[struct{ A *big.Rat }](t, c.WithNumberFormat(',', '.'), map[string]string{"a;b\n-3.000;x\n2.5;y\n": "-3000/1; 5/2"})
	wantReadings[struct{ A version }](t, c, map[string]string{"a;b\n1.200;x\n": "1 200"})
	wantReadings[struct{ A netip.Addr }](t, c, map[string]string{"a;b\n1.200;x\n": "!"})
	type row struct {
		A scaled
		B string
	}
	wantRows(t, "a;b\n1.200;x\n1,50;y\n", c, row{scaled{"1200"}, "x"}, row{scaled{"1.50"}, "y"})
	for _, c := range []csv.Config{c, c.WithSeparator(';'), c.WithSeparator('\t'), c.WithNumberFormat(',', '.')} {
		roundTrip(t, c, row{scaled{"-3.000"}, "x"}, row{scaled{"7"}, "y"})
	}
}

func TestWrittenDecimalsAreNotInDoubt(t *testing.T) {
	type mixed struct {
		Text  string
		Short float64
		Fixed float32 `brisk:"precision=3"`
		Exact json.Number
	}
	var c csv.Config
	rows := []mixed{{"1,5", 5, 2, "7"}, {"a;b", -1.234, 1.5, "1.230"}}
	for _, c := range []csv.Config{c, c.WithSeparator('\t'), c.WithSeparator(';')} {
		roundTrip(t, c, rows...)
	}
	wantRows(t, written(t, c.WithSeparator(';'), rows...), c, rows...)
}

// A stamp prints as RFC 3339.
type stamp struct{ A time.Time }

func (s stamp) String() string {
	return strings.TrimSuffix(s.A.Format(time.RFC3339Nano), "T00:00:00Z")
}

func TestOrderOfDates(t *testing.T) {
	const unclear = "!WithTimeLayouts"
	var c csv.Config
	wantReadings[stamp](t, c, map[string]string{
		"a\n04/03/2024\n25/12/2024\n":             "2024-03-04; 2024-12-25",
		"a\n3/4/2024\n12/25/2024\n":               "2024-03-04; 2024-12-25",
		"a\n25-12-2024\n04-03-2024\n":             "2024-12-25; 2024-03-04",
		"a\n05/05/2024\n04/03/2024\n":             "2024-05-05; " + unclear,
		"a\n04/03/2024\n25/12/2024\n12/25/2024\n": unclear + "; 2024-12-25; " + unclear,
		"a\n04/03/2024\n2024-12-25\n25 Dec 2024":  unclear + "; 2024-12-25; 2024-12-25",
		"a\n25/12/24\n":                           unclear,
		"a\n12/25/99\n12/25/55\n":                 "1999-12-25; " + unclear,
		"a,b\n04.03.2024,x\n":                     unclear,
		"a;b\n04.03.24;x\n":                       "2024-03-04",
		"a;b\n04.03.2024;x\n12.25.2024;y\n":       "2024-04-03; 2024-12-25",
	})
	wantReadings[stamp](t, c.WithTimeLayouts("02/01/2006"), map[string]string{
		"a\n04/03/2024\n25.12.2024\n": "2024-03-04; 2024-12-25",
		"a\n04/03/2024\n12/25/2024\n": "2024-03-04; " + unclear,
	})
	type period struct{ From, To time.Time }
	day := func(month time.Month, d int) time.Time { return time.Date(2024, month, d, 0, 0, 0, 0, time.UTC) }
	wantRows(t, "from,to\n04/03/2024,25/12/2024\n", c, period{day(3, 4), day(12, 25)})
}

func TestSpellingsOfTimes(t *testing.T) {
	for want, cells := range map[string][]string{
		"2024-12-25": {
			"25.12.2024", "2024.12.25", "Dec 25 2024", "2024-12-25 12:00 am", "20241225", "25-Dec-24", "25DEC2024", "25. 12. 2024",
			"2024. 12. 25.", "2024年12月25日", "Wednesday, December 25th, 2024", "Dec. 25, 2024, 12:00\u202fAM",
		},
		"2024-07-01T09:00:00-07:00": {
			"2024-07-01 09:00 PDT", "Mon, 01 Jul 2024 09:00:00 -0700", "2024-07-01 09:00:00 -0700 PDT", "2024-07-01 9:00 a.m. GMT-7",
		},
		"2024-07-01T21:00:00.5Z": {"2024-07-01 9:00:00,5 PM", "2024-07-01T21:00:00.5"},
		"!WithLocation":          {"2024-07-01 09:00 CST", "2024-07-01 09:00 IST"},
		"!WithTimeLayouts":       {"2024-02-30", "2024-12-25 24:00", "2024-12-25 13:00 PM", "2024-12-25 9:60", "2024-12-25x", "2024-12-25 9:00 +25", "Dec 2024"},
		"!":                      {"45323"},
	} {
		for _, cell := range cells {
			wantReadings[stamp](t, csv.Config{}, map[string]string{"a\n\"" + cell + "\"\n": want})
		}
	}
}

func TestZoneInALayout(t *testing.T) {
	type row struct {
		Paid time.Time `brisk:"layout=2006-01-02 15:04 MST"`
	}
	const file = "paid\n2024-07-01 09:00 PDT\n2024-07-01 09:00 CST\n"
	rows, errs := collect[row](strings.NewReader(file), csv.Config{})
	if len(rows) != 1 || rows[0].Paid.UTC().Hour() != 16 || len(errs) != 1 || !strings.Contains(errs[0].Error(), `"CST" has no offset`) {
		t.Errorf("got %v, %v", rows, errs)
	}
	rows, errs = collect[row](strings.NewReader(file), csv.Config{}.WithLocation(time.FixedZone("CST", 8*3600)))
	if errs != nil || rows[1].Paid.UTC().Hour() != 1 {
		t.Errorf("got %v, %v", rows, errs)
	}
}

func TestNames(t *testing.T) {
	type row struct {
		Name  string  `csv:"name"`
		Phone string  `csv:"téléphone"`
		Sum   float64 `csv:"amount"`
	}
	const near = "!WithRejectNearMisses"
	var c csv.Config
	wantReadings[row](t, c, map[string]string{
		"#name,te\u0301le\u0301phone,amount\na,5,1\n": "a 5 1",
		"NAME,Telephone,Amount ($)\na,5,1\n":          "a 5 1",
		"name,amount %,amount\na,5,1\n":               "a  1",
		"name,amount (EUR),amount\na,5,1\n":           "a  1",
		"name,rate,amount2\na,5,1\n":                  "a  0",
		"name,amount $,amount €\na,5,1\n":             "!",
		"name,Amount (EUR)\na,1\n":                    near,
		"name,totalAmount\na,1\n":                     near,
		"name,amuont\na,1\n":                          near,
		"name,amounts\na,1\n":                         near,
	})
	wantRows(t, "name,Amount (EUR)\na,1\n", c.WithRejectNearMisses(false), row{Name: "a"})
	// A value that is a name doesn't make its row the header.
	wantReadings[row](t, c, map[string]string{"key,value\namount,x\n": "!WithHeaderLine", "a,5,1\nname,téléphone,amount\nb,6,2\n": "!WithHeaderLine"})
}

func TestRepeatedHeader(t *testing.T) {
	type row struct{ Name, City string }
	var c csv.Config
	for _, again := range []string{"name,city", "\ufeffname,city", `"name","city"`, "\ufeff\"name\",\"city\""} {
		wantRows(t, "name,city\nIda,Oslo\n"+again+"\nBo,Lund\n", c, row{"Ida", "Oslo"}, row{"Bo", "Lund"})
	}
	roundTrip(t, c, row{"Name", "City"}, row{"Name", "x"})
	roundTrip(t, c, struct{ Name string }{"Name"})
	wantError[row](t, "name,city,land\nIda,Oslo,NO\ncity,name,land\nLund,Bo,SE\n", c, "row 3: this row is the header again")
}

func TestNoHeader(t *testing.T) {
	type row struct {
		Day    time.Time
		Text   string
		Amount float64
	}
	c := csv.Config{}.WithHeader(false)
	rows := []row{{sales[0].Day, "Day", -4.2}, {sales[1].Day, "a, b, c", 1800}}
	wantRows(t, "01.02.2024;Day;-4,20\n25.12.2024;a, b, c;1.800\n", c, rows...)
	roundTrip(t, c, rows...)
	if got := written(t, c, rows[0]); got != "2024-02-01T00:00:00Z,Day,-4.2\n" {
		t.Errorf("got %q", got)
	}
	wantRows[row](t, "", c)
	wantError[row](t, "2024-02-01,a,1,x\n", c, `row 1, column 4: "x" is past the last of 3 columns`)
	wantRows(t, "phone,phone\n1,2\n", c.WithHeaderLine(2), struct{ A, B int }{1, 2})
}

func TestQuotesAmongTabs(t *testing.T) {
	type row struct {
		ID   int
		Text string
	}
	var c csv.Config
	const stray = "id\ttext\n1\t\"Come in, she said.\n2\tIt rains.\n3\tThe shelf is 30\"\n"
	literal := []row{{1, `"Come in, she said.`}, {2, "It rains."}, {3, `The shelf is 30"`}}
	if option := wantError[row](t, stray, c, `row 2, column 2 ("text"): a quote opens here and one closes on line 4`); option != "WithQuoting" {
		t.Errorf("got the option %q", option)
	}
	wantRows(t, stray, c.WithQuoting(csv.NoQuotes), literal...)
	wantRows(t, stray, c.WithQuoting(csv.DoubledQuotes), row{1, "Come in, she said.\n2\tIt rains.\n3\tThe shelf is 30"})
	wantRows(t, stray+"4\t\"Blue\" Harbour\n", c, append(slices.Clone(literal), row{4, `"Blue" Harbour`})...)
	wantRows(t, "id\ttext\n1\t\"Yes\"\n2\t\"Blue\" Harbour\n3\t\"open\n", c, row{1, `"Yes"`}, row{2, `"Blue" Harbour`}, row{3, `"open`})
	wantRows(t, "id\ttext\n1\t\"Yes\"\n2\t\"a\n\"\"b\"\"\"\n", c, row{1, "Yes"}, row{2, "a\n\"b\""})

	roundTrip(t, c.WithSeparator('\t'), row{1, "panic\n\tat main"}, row{2, "a\nb\tc"}, row{3, "\"a\"\n4\tb"})

	bare := c.WithSeparator('\t').WithQuoting(csv.NoQuotes)
	roundTrip(t, bare, literal...)
	if err := csv.WriteRows(new(strings.Builder), slices.Values([]row{{1, "a\tb"}}), bare); err == nil {
		t.Error("a tab is written without quotes")
	}
}

func TestBackslashes(t *testing.T) {
	type row struct {
		A string
		B *string
	}
	c := csv.Config{}.WithQuoting(csv.BackslashQuotes).WithNullWords(`\N`)
	wantRows(t, "a,b\n"+`"a \"new\" door\\",\N`+"\n"+`x\,y\n,"C:\Users ""z"""`+"\n", c, row{`a "new" door\`, nil}, row{"x,y\n", new(`C:\Users "z"`)})
	roundTrip(t, c, row{`\N`, new(`a\`)}, row{`\n"`, nil})
}

func TestNullWords(t *testing.T) {
	type row struct {
		Site  string
		Rain  *float64
		Count int
	}
	var c csv.Config
	wantRows(t, "\"site\",\"rain\"\n\"north\",2.5\nNA,NA\n", c, row{"north", new(2.5), 0}, row{"NA", nil, 0})
	const file = "site,rain,count\nNULL,-,NULL\n\"NULL\",1,2\n"
	wantReadings[row](t, c, map[string]string{"site,rain,count\nx,NULL,NULL\n": "!WithNullWords"})
	c = c.WithNullWords("NULL", "-")
	wantRows(t, file, c, row{}, row{"NULL", new(1.0), 2})
	roundTrip(t, c, row{Site: "NULL"}, row{Site: "-"})
}

func TestCharsets(t *testing.T) {
	type row struct{ A, B string }
	var c csv.Config
	wantRows(t, "a;b\n\xc8\xe1stka;M\xecna\n", c.WithCharset(charmap.Windows1250), row{"Částka", "Měna"})
	wantRows(t, "a,b\n\x95\x5c,\x83\x7c\n", c.WithCharset(japanese.ShiftJIS), row{"表", "ポ"})
	wantError[row](t, "a,b\n\x95,x\n", c.WithCharset(japanese.ShiftJIS), "not valid in the stated character set")
	roundTrip(t, c.WithCharset(charmap.KOI8R), row{"é", "я"})
}
