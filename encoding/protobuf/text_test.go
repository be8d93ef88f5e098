package protobuf_test

import (
	"bytes"
	"errors"
	"io"
	"math/big"
	"net"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

// A grade is an enum that starts at 1, so its zero has a text that can't be read.
type grade int32

var (
	grades   = []string{"none", "pass", "merit"}
	errGrade = errors.New("no such grade")
)

func (g grade) MarshalText() ([]byte, error) {
	if int(g) >= len(grades) {
		return nil, errGrade
	}
	return []byte(grades[g]), nil
}

func (g *grade) UnmarshalText(text []byte) error {
	if *g = grade(slices.Index(grades, string(text))); *g < 1 {
		return errGrade
	}
	return nil
}

type (
	shortID [2]byte
	words   []string
	host    struct{ netip.Addr }
	// A hostAndPort has methods that know nothing of its port.
	hostAndPort struct {
		netip.Addr
		Port int
	}
	// A numbered is a message, whatever its methods.
	numbered struct {
		N int32 `proto:"1"`
	}
	asText[T any] struct {
		V T `json:"v" proto:"1,text"`
	}
	atItsEnd struct{ _, a int }
)

func (id shortID) MarshalText() ([]byte, error)  { return []byte{id[0], '-', id[1]}, nil }
func (id *shortID) UnmarshalText(b []byte) error { *id = shortID{b[0], b[len(b)-1]}; return nil }
func (w words) MarshalText() ([]byte, error)     { return []byte(strings.Join(w, " ")), nil }
func (w *words) UnmarshalText(b []byte) error    { *w = strings.Fields(string(b)); return nil }
func (numbered) MarshalText() ([]byte, error)    { return []byte("n"), nil }
func (*numbered) UnmarshalText([]byte) error     { return nil }
func (a atItsEnd) MarshalText() ([]byte, error)  { return []byte{byte(a.a)}, nil }
func (*atItsEnd) UnmarshalText([]byte) error     { return io.EOF }

func TestTextForms(t *testing.T) {
	first, second := netip.MustParseAddr("10.0.0.1"), netip.MustParseAddr("9.0.0.1")
	long := new(big.Int).Lsh(big.NewInt(1), 1<<16)
	// Each value has the bytes of the plain one beside it.
	for _, c := range [][2]any{
		{one[netip.Addr]{first}, one[string]{"10.0.0.1"}},
		{one[netip.Addr]{}, one[string]{}},
		{one[*netip.Addr]{&netip.Addr{}}, one[*string]{new("")}},
		{one[host]{host{first}}, one[string]{"10.0.0.1"}},
		{one[big.Int]{*big.NewInt(-5)}, one[string]{"-5"}},
		{one[big.Int]{}, one[string]{"0"}},
		{one[*big.Int]{long}, one[string]{long.String()}},
		{one[*big.Int]{}, one[string]{}},
		{one[brisk.Optional[netip.Addr]]{brisk.Some(first)}, one[string]{"10.0.0.1"}},
		{one[[]netip.Addr]{[]netip.Addr{first, {}}}, one[[]string]{[]string{"10.0.0.1", ""}}},
		{
			one[map[netip.Addr]big.Int]{map[netip.Addr]big.Int{first: *big.NewInt(1), second: *big.NewInt(2)}},
			one[map[string]string]{map[string]string{"10.0.0.1": "1", "9.0.0.1": "2"}},
		},
		{one[map[shortID]bool]{map[shortID]bool{{'a', 'b'}: true}}, one[map[string]bool]{map[string]bool{"a-b": true}}},

		// What has a form without its methods keeps that, unless the tag asks for text.
		{one[grade]{2}, one[int32]{2}},
		{one[shortID]{shortID{'a', 'b'}}, one[string]{"ab"}},
		{one[net.IP]{net.IP{1, 2, 3, 4}}, one[string]{"\x01\x02\x03\x04"}},
		{one[words]{words{"a", "b"}}, one[[]string]{[]string{"a", "b"}}},
		{one[numbered]{numbered{1}}, one[one[int32]]{one[int32]{1}}},
		{asText[grade]{2}, one[string]{"merit"}},
		{asText[grade]{}, one[string]{}},
		{asText[[]grade]{[]grade{1, 0}}, one[[]string]{[]string{"pass", ""}}},
		{asText[shortID]{shortID{'a', 'b'}}, one[string]{"a-b"}},
		{asText[words]{words{"a", "b"}}, one[string]{"a b"}},
		{struct {
			V map[grade]int32 `proto:"1,key=text"`
		}{map[grade]int32{1: 1, 2: 2}}, one[map[string]int32]{map[string]int32{"pass": 1, "merit": 2}}},
	} {
		want := must(sorted.Marshal(c[1]))
		if got, err := sorted.Marshal(c[0]); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%T: wrote %.80q, %v; want %.80q", c[0], got, err, want)
		}
		got := fresh(c[0])
		err := protobuf.Unmarshal(want, got)
		if again := must(sorted.Marshal(got)); err != nil || !bytes.Equal(again, want) {
			t.Errorf("%T: read %.80v, %v", c[0], reflect.ValueOf(got).Elem(), err)
		}
	}
}

func TestTextThatFails(t *testing.T) {
	err := protobuf.Unmarshal(wire("0a04 70617373 0a01 78"), new(asText[[]grade]))
	if fault := decodeError(t, err); fault.Pointer != "/v/1" || fault.Reason != "invalid value" || !errors.Is(err, errGrade) {
		t.Errorf("got %#v", fault)
	}
	wantError(t, err, "no such grade")
	wantError(t, protobuf.Unmarshal(wire("0a01 ff"), new(one[netip.Addr])), "UTF-8")
	wantError(t, protobuf.Unmarshal(wire("0a08 0a03 3a3a31 1201 78"), new(one[map[netip.Addr]big.Int])), `"/v/::1"`)
	if err := protobuf.Unmarshal(wire("0a01 78"), new(one[atItsEnd])); err == nil || errors.Is(err, io.EOF) {
		t.Errorf("got %v, which would end a stream", err)
	}
	for want, v := range map[string]any{
		"no such grade": asText[grade]{3}, "UTF-8": one[atItsEnd]{atItsEnd{a: 0xff}},
		"text needs a type": asText[int]{}, "needs a number": one[hostAndPort]{},
	} {
		_, err := protobuf.Marshal(v)
		wantError(t, err, want)
	}
}

func TestMergingReplacesAText(t *testing.T) {
	shared := big.NewInt(7)
	target := one[big.Int]{*shared}
	if err := protobuf.Merge(wire("0a01 39"), &target); err != nil || target.V.Int64() != 9 || shared.Int64() != 7 {
		t.Errorf("got %v and %v, %v", &target.V, shared, err)
	}
}
