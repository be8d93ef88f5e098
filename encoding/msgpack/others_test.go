package msgpack_test

import (
	"reflect"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktest"
)

// This file has the data that other libraries write, and the tags and methods that they read.

func TestTimesOfOtherLibraries(t *testing.T) {
	type entry struct {
		At     time.Time `brisk:"unix"`
		Record map[string]string
	}
	type millis struct {
		At []*time.Time `brisk:"unixmilli"`
	}
	whole := time.Unix(1700000000, 0).UTC()
	half, record := whole.Add(time.Second/2), map[string]string{"log": "up"}
	checkDecoding(t, sorted, []pair{
		{half, "c70c05 000000006553f100 1dcd6500"}, {time.Time{}, "c70c05 fffffff1886e0900 00000000"}, // msgp
		{half, "d700 6553f100 1dcd6500"}, {half, "c70800 6553f100 1dcd6500"}, // Fluent
		{whole, "d700 0000018bcfe56800"}, {half, "c7090d cb4278bcfe569f4000"}, // notepack and msgpack-lite
		{entry{whole, record}, "92 ce6553f100 81'log''up'"}, {entry{half, record}, "92 cb41d954fc40200000 81'log''up'"},
		{struct {
			At     time.Time
			Record map[string]string
		}{half, record}, "92 d700 6553f100 1dcd6500 81'log''up'"},
		{millis{[]*time.Time{&whole, new(time.UnixMilli(-1).UTC())}}, "91 92 cf0000018bcfe56800 ff"},
	})
	for _, input := range []string{"91 cfffffffffffffffff", "91 cf7fffffffffffffff", "91 cb7ff8000000000000"} {
		wantError(t, msgpack.Unmarshal(wire(input), new(entry)), "too far from 1970")
	}
}

func TestTablesOfPHPAndLua(t *testing.T) {
	checkDecoding(t, sorted, []pair{
		{map[string]string{}, "90"}, {map[string]any{}, "dc0000"}, {box[map[int]bool]{map[int]bool{}}, "81'V'90"},
		{[]int{}, "80"}, {box[[]string]{[]string{}}, "81'V'80"}, {box[int]{}, "90"},
		{map[string]string{"a": "x", "2024": "y"}, "82 'a''x' cd07e8'y'"},
		{map[string]any{"a": true, "-1": nil, "b": false}, "83 'a'c3 ffc0 'b'c2"},
		{map[string]int{"18446744073709551615": 1}, "81 cfffffffffffffffff 01"},
		{map[int8]int{-3: 1, 0: 2, 4: 3}, "83 '-3'01 '0'02 0403"},
		{struct {
			Year int `json:"2024"`
		}{1}, "81 cd07e8 01"},
	})
}

func TestUndefinedOfJavaScript(t *testing.T) {
	type profile struct {
		Name string
		Nick *string
		Age  brisk.Optional[int]
		At   box[int]
	}
	for _, input := range []string{"84 'Name'd40000 'nick'd40000 'Age'd40000 'At'd40000", "94 d40000 d40000 d40000 d40000"} {
		got := profile{Name: "kept"}
		if err := msgpack.Unmarshal(wire(input), &got); err != nil || got != (profile{Name: "kept"}) {
			t.Errorf("%s: got %+v, %v", input, got, err)
		}
	}
	checkDecoding(t, sorted, []pair{
		{[]*int{nil}, "91 d40000"}, {[][]int{nil}, "91 d40000"}, {[]box[int]{{}}, "91 d40000"}, {[]map[int]int{nil}, "91 d40000"},
		{map[string]string{"a": ""}, "81'a'd40000"},
	})
	extension := msgpack.Extension{Data: []byte{0}}
	checkBothWays(t, sorted, []pair{{box[*msgpack.Extension]{&extension}, "81'V'd40000"}, {box[any]{extension}, "81'V'd40000"}})
	wantError(t, msgpack.Unmarshal(wire("81'V'd40000"), new(needed[*int])), `"V" is missing`)
}

func TestTagsOfOtherLibraries(t *testing.T) {
	type Base struct{ ID int }
	type user struct {
		A int `msg:"a" codec:"x" json:"y"`
		B int `codec:"b,omitempty"`
		C int `msgpack:"c,alias:old"`
		D int `msg:"-"`
	}
	type nested struct {
		Base `msgpack:",noinline"`
	}
	type inlined struct {
		Base `msgpack:"base,inline"`
	}
	type named struct {
		*Base `json:"base"`
	}
	type sparse struct {
		_struct bool `codec:",omitempty"`
		A, B    int
	}
	type tuple struct {
		_struct bool `codec:",toarray"`
		A, B    int
	}
	type account struct {
		UserID int `json:"user_id" brisk:"required"`
	}
	checkBothWays(t, sorted, []pair{
		{user{A: 1, C: 3}, "82 'a'01 'c'03"}, {nested{Base{1}}, "81'Base'81'ID'01"}, {inlined{Base{1}}, "81'ID'01"},
		{sparse{B: 1}, "81'B'01"}, {tuple{A: 1}, "920100"},
	})
	checkDecoding(t, sorted.WithRejectUnknownFields(true), []pair{
		{user{1, 2, 3, 0}, "83 'x'01 'B'02 'old'03"}, {user{A: 1}, "81'y'01"}, {user{A: 1}, "81'A'01"}, {account{7}, "81'UserID'07"},
		{nested{Base{1}}, "81'ID'01"}, {inlined{Base{1}}, "81'base'81'ID'01"}, {named{&Base{1}}, "81'ID'01"}, {named{&Base{1}}, "81'Base'81'ID'01"},
		{embedder{Extra: &Extra{Note: "a"}, Name: "n"}, "82 'Extra'81'Note''a' 'Name''n'"},
	})
}

func TestMembersThatCannotBeGivenToTheirFields(t *testing.T) {
	type session struct {
		Token string `json:"-"`
		User  string
	}
	type masking struct {
		Extra
		Note struct{}
	}
	type crossed struct {
		ID    int `json:"id"`
		Other int `json:"ID"`
	}
	// Data from before msg and codec tags were read has these fields by their json tags.
	type cached struct {
		Sum   int `json:"sum" codec:"-"`
		Extra `msg:"-"`
		N     int
	}
	type revealed struct {
		Key int `json:"-" msg:"key"`
		N   int
	}
	type swapped struct {
		A int `json:"b" msg:"a"`
		B int `json:"a" msg:"b"`
	}
	for _, c := range []struct {
		target      any
		input, want string
	}{
		{session{}, "82 'Token''t' 'User''u'", `tag it msgpack:"Token"`}, {session{}, "92 't' 'u'", "may hold the fields"},
		{masking{}, "81 'Extra'81'Note''a'", "noinline"}, {crossed{}, "82 'ID'01 'Other'02", "stands for two fields"},
		{cached{}, "82 'sum'01 'N'02", `tag it msgpack:"sum"`}, {cached{}, "81 'Note''a'", `tag it msgpack:"Note"`},
		{cached{}, "94 01 'a' '' 02", "may hold the fields"}, {revealed{}, "91 02", "may hold the fields"},
		{swapped{}, "82 'b'01 'a'02", "to two fields"},
	} {
		_, err := decode(t, sorted, wire(c.input), reflect.TypeOf(c.target))
		wantError(t, err, c.want)
	}
	checkBothWays(t, sorted, []pair{{crossed{1, 2}, "82 'id'01 'ID'02"}})
	checkBothWays(t, arrays, []pair{{session{User: "u"}, "91'u'"}, {cached{N: 1}, "91 01"}, {revealed{1, 2}, "92 01 02"}})
}

type (
	forVmihailenco time.Duration
	forUgorji      struct{ A int }
	forBoth        struct{ ownForm }
)

func (forVmihailenco) EncodeMsgpack(any) error { return nil }
func (*forUgorji) CodecDecodeSelf(any)         {}
func (forBoth) EncodeMsgpack(any) error        { return nil }

func (forBoth) MarshalMsgpack() ([]byte, error) { return []byte{1}, nil }
func (*forBoth) UnmarshalMsgpack([]byte) error  { return nil }

func TestWhatOnlyAnotherLibraryHonoursIsRefused(t *testing.T) {
	for want, v := range map[string]any{
		"EncodeMsgpack": new(forVmihailenco), "CodecDecodeSelf": new(forUgorji), "gives the embedded": new(struct{ forUgorji }),
		"intern": new(struct {
			A string `msgpack:",intern"`
		}),
		"limit=9": new(struct {
			A []int `msg:"a,limit=9"`
		}),
		"keys that are numbers": new(struct {
			_struct bool `codec:",int"`
			A       int  `codec:"1"`
		}),
	} {
		_, err := msgpack.Marshal(v)
		wantError(t, err, want)
		wantError(t, msgpack.Unmarshal([]byte{1}, v), want)
	}
	checkBothWays(t, sorted, []pair{{forBoth{}, "01"}})
}

type (
	// A trip has methods as msgp generates them. To those, "id" is the name of a field of the leg alone.
	trip struct {
		ID  int `json:"id"`
		Leg leg
	}
	leg struct {
		Minutes int `msg:"id"`
	}
)

const tripOfMsgp = "82 'ID'01 'Leg'81'id'3c" // with a shim that writes seconds

func (trip) MarshalMsg(dst []byte) ([]byte, error)  { return append(dst, wire(tripOfMsgp)...), nil }
func (t *trip) UnmarshalMsg([]byte) ([]byte, error) { *t = trip{1, leg{1}}; return nil, nil }

func TestGeneratedCodeReadsItsOwnOutput(t *testing.T) {
	checkBothWays(t, sorted, []pair{{trip{1, leg{1}}, tripOfMsgp}})
	checkDecoding(t, sorted, []pair{{trip{ID: 2}, "81'id'02"}, {trip{Leg: leg{3}}, "81'Leg'81'Minutes'03"}})
}

type needed[T any] struct {
	V T `json:",omitempty" brisk:"required"`
}

func TestItReadsWhatItWrites(t *testing.T) {
	type change struct {
		ID   int
		Name brisk.Optional[string]
	}
	checkBothWays(t, sorted, []pair{{needed[int]{}, "81'V'00"}, {needed[*int]{}, "81'V'c0"}, {msgpacktest.Grade(0), "a100"}})
	checkEncoding(t, sorted, []pair{{needed[[]int]{}, "81'V'90"}, {needed[[]byte]{}, "81'V'c400"}, {needed[map[int]int]{}, "81'V'80"}})
	checkBothWays(t, arrays, []pair{{change{ID: 1}, "81'ID'01"}, {change{1, brisk.Null[string]()}, "9201c0"}})
	_, err := msgpack.Marshal(needed[brisk.Optional[int]]{})
	wantError(t, err, "field V", "required")
	wantError(t, msgpack.Unmarshal(wire("'a'"), new(msgpacktest.Grade)), "no grade")
}
