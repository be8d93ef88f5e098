package msgpack

import (
	"bytes"
	"encoding"
	"errors"
	"fmt"
	"reflect"

	"github.com/brisk-go/brisk/internal/msgpack/msgpackdec"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// An Extender is written as an extension, whose payload is its binary form.
// To be decoded, it must also be an [encoding.BinaryUnmarshaler].
type Extender interface {
	// MsgpackExtension returns the extension type, from 0 to 127. It must not depend on the value.
	MsgpackExtension() int8
	encoding.BinaryMarshaler
}

// An Extension is an extension of any type, with its payload as it is.
type Extension struct {
	Type int8
	Data []byte
}

// MarshalMsgpack returns the encoding of x.
func (x Extension) MarshalMsgpack() ([]byte, error) {
	if uint64(len(x.Data)) > wire.MaxLength {
		return nil, errors.New("the payload is longer than 2^32 - 1 bytes")
	}
	if x.Type == wire.Timestamp && !wire.IsTimestamp(x.Data) {
		return nil, errors.New("the type -1 is for timestamps, and the payload is none")
	}
	return wire.AppendPayload(make([]byte, 0, 6+len(x.Data)), wire.Ext8, x.Type, x.Data), nil
}

// UnmarshalMsgpack sets *x to a copy of the extension in data, or to zero for a nil.
func (x *Extension) UnmarshalMsgpack(data []byte) error {
	switch token := wire.Next(data, 0); token.Kind {
	case wire.Nil:
		*x = Extension{}
	case wire.Ext:
		*x = Extension{token.ExtType(data), bytes.Clone(token.Payload(data))}
	default:
		return fmt.Errorf("expected an extension, found %v", token.Kind)
	}
	return nil
}

type extensionMaker = func(code int8, payload []byte) (any, error)

func rawExtension(code int8, payload []byte) (any, error) {
	return Extension{code, bytes.Clone(payload)}, nil
}

// registered makes values like the samples, and leaves other extension types to others.
func registered(samples []Extender, others extensionMaker) extensionMaker {
	types := map[int8]reflect.Type{}
	for _, sample := range samples {
		t := reflect.TypeOf(sample)
		if t == nil {
			continue
		} else if t.Kind() == reflect.Pointer { // it may be nil
			sample = reflect.New(t.Elem()).Interface().(Extender)
		}
		types[sample.MsgpackExtension()] = t
	}
	return func(code int8, payload []byte) (any, error) {
		t := types[code]
		if t == nil {
			return others(code, payload)
		}
		v := reflect.New(t).Elem()
		target := v.Addr()
		if t.Kind() == reflect.Pointer {
			target = reflect.New(t.Elem())
			v = target
		}
		u, ok := target.Interface().(encoding.BinaryUnmarshaler)
		if !ok {
			return nil, fmt.Errorf("unsupported type %v: %w", t, msgpackdec.ErrNoReader)
		}
		err := u.UnmarshalBinary(payload)
		return v.Interface(), err
	}
}
