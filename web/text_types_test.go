package web_test

import (
	"fmt"
	"math/big"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/brisk-go/brisk"
)

// These have text methods, and are made as the usual business types are.
type (
	textEnum     int
	textNamed    int // is only ever written
	textCurrency string
	textID       [4]byte
	textCard     int64 // shows its last digits
	textMoney    struct {
		Cents int64 `proto:"1"`
		Cost  int64 `proto:"2"` // which its text leaves out
	}
	textPair struct{ a, b string } // has no methods, and is registered
)

var enumNames = []string{"", "open", "paid"}

func (e textEnum) MarshalText() ([]byte, error)  { return []byte(enumNames[e]), nil }
func (n textNamed) MarshalText() ([]byte, error) { return []byte(enumNames[n]), nil }
func (id textID) MarshalText() ([]byte, error)   { return fmt.Appendf(nil, "%x", id[:]), nil }
func (c textCard) MarshalText() ([]byte, error)  { return fmt.Appendf(nil, "%04d", c%10000), nil }
func (m textMoney) MarshalText() ([]byte, error) { return fmt.Append(nil, m.Cents), nil }

func (e *textEnum) UnmarshalText(text []byte) error {
	if *e = textEnum(slices.Index(enumNames, string(text))); *e < 0 {
		return errSource
	}
	return nil
}

func (c *textCurrency) UnmarshalText(text []byte) error {
	if *c = textCurrency(text); len(text) != 3 {
		return errSource
	}
	return nil
}

func (id *textID) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "%02x%02x%02x%02x", &id[0], &id[1], &id[2], &id[3])
	return err
}

func (c *textCard) UnmarshalText(text []byte) error {
	n, err := strconv.ParseInt(string(text), 10, 64)
	*c = textCard(n)
	return err
}

func (m *textMoney) UnmarshalText(text []byte) (err error) {
	m.Cents, err = strconv.ParseInt(string(text), 10, 64)
	return err
}

func init() {
	brisk.RegisterText((*url.URL).String, url.Parse)
	brisk.RegisterText(func(p textPair) string { return p.a + ":" + p.b }, func(text string) (p textPair, _ error) {
		p.a, p.b, _ = strings.Cut(text, ":")
		return p, nil
	})
}

type textOrder struct {
	Status   textEnum                   `json:"status" proto:"1"`
	History  []textEnum                 `json:"history" proto:"2"`
	Currency textCurrency               `json:"currency" proto:"3"`
	ID       textID                     `json:"id" proto:"4"`
	Total    *big.Int                   `json:"total" proto:"5"`
	Price    brisk.Optional[textMoney]  `json:"price" proto:"6"`
	Rates    map[textCurrency]textMoney `json:"rates" proto:"7"`
	Site     *url.URL                   `json:"site" proto:"8"`
	Pair     textPair                   `json:"pair" proto:"9"`
	Next     textEnum                   `json:"next" proto:"10,text"`
}

func TestTextTypesHaveEveryFormat(t *testing.T) {
	order := textOrder{
		2, []textEnum{1, 2}, "EUR", textID{1, 2, 3, 4}, big.NewInt(5), brisk.Some(textMoney{Cents: 150}),
		map[textCurrency]textMoney{"USD": {Cents: 1}}, &url.URL{Path: "a"}, textPair{"a", "b"}, 1,
	}
	for _, codec := range codecs {
		body := encoded(t, codec, order)
		wantBody(t, respond(get("/", "Accept: "+codec.ContentType()), order, quiet), codec.ContentType(), body)
		if got, w := bind[textOrder](post(codec.ContentType(), body), quiet); !reflect.DeepEqual(got, order) {
			t.Errorf("%s: got %v, %s", codec.ContentType(), got, w.Body)
		}
		w := respond(get("/", "Accept: "+codec.ContentType()), secretField[textNamed]{2}, quiet)
		wantHeader(t, w, "Content-Type", codec.ContentType())
	}
}

func TestProtobufShowsNoMoreThanTheText(t *testing.T) {
	for _, v := range []any{
		secretField[textCard]{4111111111111111},
		secretField[map[textCard]bool]{map[textCard]bool{4111111111111111: true}},
		textOrder{Price: brisk.Some(textMoney{Cents: 150, Cost: 90})},
	} {
		wantProblem(t, respond(get("/", "Accept: "+typeProtobuf), v, quiet), 406)
	}
}

func TestProtobufTakesNoMoreThanTheText(t *testing.T) {
	for pointer, order := range map[string]textOrder{
		"/status":    {Status: 9},
		"/history/1": {History: []textEnum{1, -1}},
		"/currency":  {Currency: "EURO"},
		"/price":     {Price: brisk.Some(textMoney{Cost: 1})},
		"/rates":     {Rates: map[textCurrency]textMoney{"$": {}}},
	} {
		_, w := bind[textOrder](post(typeProtobuf, encoded(t, codecs[2], order)), quiet)
		if wantProblem(t, w, 400); !strings.Contains(w.Body.String(), pointer+`"`) {
			t.Errorf("got %s; want %s", w.Body, pointer)
		}
	}
}
