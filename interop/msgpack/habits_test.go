package msgpack

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/tinylib/msgp/msgp"
	ugorji "github.com/ugorji/go/codec"
	vmihailenco "github.com/vmihailenco/msgpack/v5"

	"github.com/brisk-go/brisk/encoding/msgpack"
)

// This file has what each library does with tags and methods under its default settings.

var (
	own             = codec{msgpack.Marshal, msgpack.Unmarshal}
	fromVmihailenco = codec{vmihailenco.Marshal, msgpack.Unmarshal}
	toVmihailenco   = codec{msgpack.Marshal, vmihailenco.Unmarshal}

	handle     = &ugorji.MsgpackHandle{WriteExt: true}
	fromUgorji = codec{func(v any) (data []byte, err error) {
		err = ugorji.NewEncoderBytes(&data, handle).Encode(v)
		return data, err
	}, msgpack.Unmarshal}
	toUgorji = codec{msgpack.Marshal, func(data []byte, v any) error { return ugorji.NewDecoderBytes(data, handle).Decode(v) }}
)

// relay returns what c makes of the value that v points to.
func (c codec) relay(v any) (any, error) {
	got := reflect.New(reflect.TypeOf(v).Elem()).Interface()
	data, err := c.marshal(v)
	return got, errors.Join(err, c.unmarshal(data, got))
}

func wantRelayed(t *testing.T, v any, ways ...codec) {
	t.Helper()
	for i, c := range ways {
		if got, err := c.relay(v); err != nil || !reflect.DeepEqual(got, v) {
			t.Errorf("way %d: got %+v, %v; want %+v", i, got, err, v)
		}
	}
}

type Base struct {
	BaseID int `json:"base_id"`
}

type Place struct {
	ID int `msgpack:"id"`
}

// seconds is written by a method that only vmihailenco/msgpack can call.
type seconds time.Duration

func (s seconds) EncodeMsgpack(e *vmihailenco.Encoder) error { return e.EncodeInt(int64(s) / 1e9) }

func TestStructsOfVmihailenco(t *testing.T) {
	wantRelayed(t, &struct {
		Base
		UserID int    `json:"user_id"`
		Name   string `json:"title"`
		Label  string `json:"name"`
	}{Base{1}, 2, "a", "b"}, fromVmihailenco)
	wantRelayed(t, &struct {
		*Base `json:"base"`
	}{&Base{1}}, fromVmihailenco)
	for _, v := range []any{
		&struct {
			Place `msgpack:"place"`
		}{Place{1}},
		&struct {
			Place `msgpack:",noinline"`
		}{Place{1}},
		&struct {
			Place `msgpack:"place,inline"`
		}{Place{1}},
	} {
		wantRelayed(t, v, fromVmihailenco, toVmihailenco)
	}
	for want, v := range map[string]any{
		"EncodeMsgpack": &struct{ TTL seconds }{seconds(time.Minute)},
		"RawMessage":    &struct{ Raw vmihailenco.RawMessage }{vmihailenco.RawMessage{0x91, 1}},
		`json:"-"`: &struct {
			Hash string `json:"-"`
		}{"h"},
		"embedded struct": &struct {
			BaseID int `json:"base_id"`
			Base
		}{1, Base{2}},
	} {
		if got, err := fromVmihailenco.relay(v); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %+v, %v; want an error with %s", got, err, want)
		}
	}
}

func TestStructsOfUgorji(t *testing.T) {
	wantRelayed(t, &struct {
		Base
		UserID int       `codec:"uid" json:"user_id"`
		At     time.Time `codec:"at,omitempty"`
	}{Base{1}, 2, time.Unix(1e9, 1).UTC()}, fromUgorji, toUgorji)
	wantRelayed(t, &struct {
		_struct bool `codec:",toarray"`
		A, B    int
	}{A: 1, B: 2}, fromUgorji, toUgorji)
}

func TestTimesOfMsgp(t *testing.T) {
	for _, want := range []time.Time{{}, time.Unix(1700000000, 999999999).UTC(), time.Unix(-1, 1).UTC()} {
		var got time.Time
		if err := msgpack.Unmarshal(msgp.AppendTime(nil, want), &got); err != nil || !got.Equal(want) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}
}

func TestMethodsOfMsgp(t *testing.T) {
	want := &shipment{OrderID: 7, Size: size{3, 4}, Transit: transit(time.Minute)}
	wantRelayed(t, want, own,
		codec{msgpack.Marshal, func(data []byte, v any) error { return whole(v.(*shipment).UnmarshalMsg(data)) }},
		codec{func(v any) ([]byte, error) { return v.(*shipment).MarshalMsg(nil) }, msgpack.Unmarshal})

	// These were written by their fields: with a name that msgp doesn't know, and with a map for a tuple.
	for data, want := range map[string]shipment{
		"\x82\xa8order_id\x07\xa7Transit\x01": {OrderID: 7, Transit: 1},
		"\x81\xa4Size\x82\xa1W\x03\xa1H\x04":  {Size: size{3, 4}},
	} {
		var got shipment
		if err := msgpack.Unmarshal([]byte(data), &got); err != nil || got != want {
			t.Errorf("%q: got %+v, %v", data, got, err)
		}
	}
}

func TestANullUUIDComesBack(t *testing.T) {
	wantRelayed(t, &[]uuid.NullUUID{{}, {UUID: uuid.Max, Valid: true}}, own, fromVmihailenco)
}
