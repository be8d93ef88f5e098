package csv_test

import (
	"database/sql"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk/encoding/csv"
)

// These tests are about types and tags that were written for other libraries.

// cents has the methods that gocsv calls.
type cents int64

func (c cents) MarshalCSV() (string, error) { return fmt.Sprintf("%d.%02d", c/100, c%100), nil }

func (c *cents) UnmarshalCSV(s string) error {
	f, err := strconv.ParseFloat(s, 64)
	*c = cents(math.Round(f * 100))
	return err
}

// A month has the methods that csvutil calls, which come before those of its time.
type month struct{ time.Time }

func (m month) MarshalCSV() ([]byte, error) { return m.AppendFormat(nil, "Jan 2006"), nil }

func (m *month) UnmarshalCSV(text []byte) (err error) {
	if len(text) == 0 {
		text = []byte("Jan 1970")
	}
	m.Time, err = time.Parse("Jan 2006", string(text))
	return err
}

func TestMethodsOfOtherLibraries(t *testing.T) {
	type row struct {
		Price cents
		Due   month
	}
	var c csv.Config
	may, epoch := month{time.Date(2024, 5, 1, 0, 0, 0, 0, time.UTC)}, month{time.Unix(0, 0).UTC()}
	if got := written(t, c, row{1205, may}); got != "Price,Due\n12.05,May 2024\n" {
		t.Errorf("got %q", got)
	}
	wantRows(t, "price,due\n12.00,May 2024\n5,\n,May 2024\n", c, row{1200, may}, row{500, epoch}, row{0, may})
	wantRows(t, "price;due\n1.200;\n0,5;\n", c, row{120000, epoch}, row{50, epoch})
}

func TestTagsOfOtherLibraries(t *testing.T) {
	type row struct {
		SKU   string  `csv:"sku,article, item no"`
		Packs int     `csv:"packs,omitempty,default=1"`
		Rate  float64 `csv:"rate, default=1.125"`
		Unit  string  `csv:"unit,default=box"`
		Count int     `csv:"count, omitempty"`
		Extra `csv:",inline"`
	}
	var c csv.Config
	wantRows(t, "Item No;packs;rate;unit;rank\nA1;;;;2\nA2;3;0,5;tin;\n", c, row{"A1", 1, 1.125, "box", 0, Extra{Rank: 2}}, row{"A2", 3, 0.5, "tin", 0, Extra{}})
	if got := written(t, c, row{}); got != "sku,packs,rate,unit,count,Remark,Rank\n,0,0,\"\",,,0\n" {
		t.Errorf("got %q", got)
	}
	roundTrip(t, c, row{})
	wantError[struct {
		A string
		N int `csv:"n,default=x"`
	}](t, "a,n\nx,\n", c, "the field's default is wrong")
}

type byKey struct{ A int }

func (*byKey) UnmarshalCSVWithFields(_, _ string) error { return nil }

func TestWhatOtherLibrariesHaveIsRefused(t *testing.T) {
	for want, v := range map[string]any{
		`First has the name "phone" too`: struct {
			First  string `csv:"phone"`
			Second string `csv:"phone"`
		}{},
		"the option inline": struct {
			Extra `csv:"extra_,inline"`
		}{},
		"the option partial": struct {
			A int `csv:"a,partial"`
		}{},
		"the option required": struct {
			A int `csv:"a,required"`
		}{},
		"the tag csv[]": struct {
			A []byte `csv:"a" csv[]:"2"`
		}{},
		`write "-" alone`: struct {
			A, B int `csv:"-,omitempty"`
		}{},
		"UnmarshalCSVWithFields": byKey{},
	} {
		if err := csv.Prewarm(v); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%T: got %v, want %s", v, err, want)
		}
	}
}

func TestSQLNull(t *testing.T) {
	type row struct {
		ID    int
		Nick  sql.NullString
		Score sql.NullFloat64
		Seen  sql.NullTime
		Level sql.Null[shout]
		Flag  sql.NullByte
	}
	var c csv.Config
	rows := []row{
		{1, sql.NullString{String: "bo", Valid: true}, sql.NullFloat64{Valid: true}, sql.NullTime{Time: sales[0].Day, Valid: true},
			sql.Null[shout]{V: "hi", Valid: true}, sql.NullByte{Byte: 7, Valid: true}},
		{ID: 2, Nick: sql.NullString{Valid: true}},
		{ID: 3},
	}
	if got := written(t, c, rows...); got != "ID,Nick,Score,Seen,Level,Flag\n1,bo,0,2024-02-01T00:00:00Z,HI,7\n2,\"\",,,,\n3,,,,,\n" {
		t.Errorf("got %q", got)
	}
	roundTrip(t, c, rows...)
	wantRows(t, "id,score,seen\n3,NULL,\\N\n", c, rows[2])
}
