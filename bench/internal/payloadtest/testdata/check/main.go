// Check runs the printed types, which the test adds to this package. It reads a list of samples,
// and writes a result for each.
package main

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"log"
	"maps"
	"math/big"
	"os"
	"reflect"
	"slices"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

// A subject is a printed type and its twin for Protobuf, with the functions that make their masks.
type subject struct {
	printed, twin     reflect.Type
	mask, maskForTwin func(string) (*brisk.Mask, error)
}

var subjects = map[int]subject{}

type sample struct {
	Messages [][]byte
	Masks    []string
}

type sizes struct{ JSON, Msgpack, Protobuf int }

type result struct {
	Fault  string
	Whole  sizes
	Masked []*sizes // nil for a mask that is refused
}

func main() {
	var samples []sample
	if err := json.NewDecoder(os.Stdin).Decode(&samples); err != nil {
		log.Fatal(err)
	}
	results := make([]result, len(samples))
	for i, s := range samples {
		results[i] = subjects[i].check(s)
	}
	if err := json.NewEncoder(os.Stdout).Encode(results); err != nil {
		log.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (s subject) check(in sample) (r result) {
	defer func() {
		if fault := recover(); fault != nil {
			r.Fault = fmt.Sprint(fault)
		}
	}()
	var values, twins []any
	for _, message := range in.Messages {
		_, proven := s.roundTrip("encoding/json", message, message, std.Unmarshal, std.Marshal)
		v, _ := s.roundTrip("brisk", message, proven, json.Unmarshal, json.Marshal)
		twin := reflect.New(s.twin)
		fill(twin.Elem(), v.Elem())
		values, twins = append(values, v.Interface()), append(twins, twin.Interface())
	}
	r.Whole = *measure(values, twins, nil, nil)
	for _, list := range in.Masks {
		var masked *sizes
		if mask, err := s.mask(list); err == nil {
			forTwin, _ := s.maskForTwin(list) // which fails if the path meets a wrapper
			masked = measure(values, twins, mask, forTwin)
		}
		r.Masked = append(r.Masked, masked)
	}
	return r
}

// roundTrip decodes and encodes a message. Output with the bytes of proven needs no closer look.
func (s subject) roundTrip(library string, message, proven []byte, unmarshal func([]byte, any) error, marshal func(any) ([]byte, error)) (reflect.Value, []byte) {
	v := reflect.New(s.printed)
	if err := unmarshal(message, v.Interface()); err != nil {
		panic(fmt.Sprintf("%s: %v", library, err))
	}
	again := must(marshal(v.Interface()))
	if !bytes.Equal(again, proven) && !equal(decode(again), decode(message)) {
		panic(fmt.Sprintf("%s turned %.500s into %.500s", library, message, again))
	}
	return v, again
}

// measure gives Protobuf a size of -1 if only the twin has no mask.
func measure(values, twins []any, mask, forTwin *brisk.Mask) *sizes {
	var sum sizes
	for i, v := range values {
		twin := twins[i]
		if mask != nil {
			v, twin = mask.Apply(v), forTwin.Apply(twin)
		}
		sum.JSON += len(must(json.Marshal(v)))
		sum.Msgpack += len(must(msgpack.Marshal(v)))
		if mask != nil && forTwin == nil {
			sum.Protobuf = -1
		} else {
			sum.Protobuf += len(must(protobuf.Marshal(twin)))
		}
	}
	return &sum
}

func decode(text []byte) any {
	var v any
	d := json.NewDecoder(bytes.NewReader(text))
	d.UseNumber()
	if err := d.Decode(&v); err != nil {
		panic(err)
	}
	return v
}

// equal compares decoded values, and numbers exactly, however they are spelled.
func equal(a, b any) bool {
	switch a := a.(type) {
	case json.Number:
		b, ok := b.(json.Number)
		return ok && (a == b || fraction(a).Cmp(fraction(b)) == 0)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, equal)
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, equal)
	}
	return a == b
}

func fraction(n json.Number) *big.Rat {
	r, _ := new(big.Rat).SetString(string(n))
	return r
}

// fill copies a value of a printed type to its twin, in which Optionals have become pointers.
func fill(dst, src reflect.Value) {
	switch t := dst.Type(); {
	case t == src.Type():
		dst.Set(src)
	case t.Kind() == reflect.Struct && t.Field(0).Tag == `proto:"1"`: // a wrapper
		fill(dst.Field(0), src)
	case src.Kind() == reflect.Struct && src.Type().PkgPath() == reflect.TypeFor[brisk.Mask]().PkgPath():
		if got := src.MethodByName("Get").Call(nil); got[1].Bool() {
			fill(dst, got[0])
		}
	case src.Kind() == reflect.Pointer:
		if !src.IsNil() {
			fill(dst, src.Elem())
		}
	case t.Kind() == reflect.Pointer:
		dst.Set(reflect.New(t.Elem()))
		fill(dst.Elem(), src)
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			fill(dst.Field(i), src.Field(i))
		}
	case t.Kind() == reflect.Slice:
		dst.Set(reflect.MakeSlice(t, src.Len(), src.Len()))
		for i := range src.Len() {
			fill(dst.Index(i), src.Index(i))
		}
	default:
		dst.Set(reflect.MakeMap(t))
		for key, value := range src.Seq2() {
			element := reflect.New(t.Elem()).Elem()
			fill(element, value)
			dst.SetMapIndex(key, element)
		}
	}
}
