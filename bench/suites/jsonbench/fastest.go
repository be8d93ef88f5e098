package jsonbench

import (
	"bytes"
	"errors"
	"io"
	"sync"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"
	jsoniter "github.com/json-iterator/go"

	briskjson "github.com/brisk-go/brisk/encoding/json"
)

// fastest has each library with every option that makes it faster, whatever that gives up:
// jsoniter rounds floats to six decimals, sonic checks neither skipped values nor what marshalers
// return, and goccy stops reading an object once its struct is full. The strings of goccy-alias
// also point into the input, which every other library leaves free for reuse.
var fastest = []library{
	{"jsoniter", fastestIter.Marshal, fastestIter.Unmarshal, fastestIter.Valid, readWithIterator, writeWithStream},
	{
		"sonic", sonic.ConfigFastest.Marshal, sonic.ConfigFastest.Unmarshal, sonic.ConfigFastest.Valid,
		viaBuffer(sonic.ConfigFastest.Unmarshal),
		func(w io.Writer, v any) error { return sonic.ConfigFastest.NewEncoder(w).Encode(v) },
	},
	fastestGoccy("goccy", goccy.DecodeFieldPriorityFirstWin()),
	fastestGoccy("goccy-alias", goccy.DecodeFieldPriorityFirstWin(), goccy.DecodeNoCopyString()),
	configured(brisk.name, briskjson.Fastest),
}

// fastestTasks compares output as values, since order and escaping differ.
func fastestTasks() ([]task, error) {
	tasks, err := coreTasks()
	for i := range tasks {
		tasks[i].operation.same = sameValue
	}
	return tasks, err
}

// fastestIter's Marshal and Unmarshal borrow a pooled Stream or Iterator themselves.
var fastestIter = jsoniter.ConfigFastest

// iterators have buffers to read into, which those in jsoniter's own pool lack.
var iterators = sync.Pool{New: func() any { return jsoniter.Parse(fastestIter, nil, 16<<10) }}

func readWithIterator(r io.Reader, v any) error {
	iterator := iterators.Get().(*jsoniter.Iterator)
	defer iterators.Put(iterator)
	iterator.Reset(r).Error = nil
	if iterator.ReadVal(v); errors.Is(iterator.Error, io.EOF) {
		return nil
	}
	return iterator.Error
}

// writeWithStream doesn't give the Stream the writer, as it would then lose its buffer bit by bit.
func writeWithStream(w io.Writer, v any) error {
	stream := fastestIter.BorrowStream(nil)
	defer fastestIter.ReturnStream(stream)
	stream.WriteVal(v)
	stream.WriteRaw("\n")
	if stream.Error != nil {
		return stream.Error
	}
	_, err := w.Write(stream.Buffer())
	return err
}

func fastestGoccy(name string, decoding ...goccy.DecodeOptionFunc) library {
	encoding := []goccy.EncodeOptionFunc{
		goccy.UnorderedMap(), goccy.OptimizeFieldOrder(), goccy.DisableHTMLEscape(), goccy.DisableNormalizeUTF8(),
	}
	unmarshal := func(data []byte, v any) error { return goccy.UnmarshalWithOption(data, v, decoding...) }
	return library{
		name, func(v any) ([]byte, error) { return goccy.MarshalWithOption(v, encoding...) },
		unmarshal, goccy.Valid, viaBuffer(unmarshal),
		func(w io.Writer, v any) error { return goccy.NewEncoder(w).EncodeWithOption(v, encoding...) },
	}
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// viaBuffer reads a whole body into a pooled buffer, which is faster than these libraries' Decoders.
func viaBuffer(unmarshal func([]byte, any) error) func(io.Reader, any) error {
	return func(r io.Reader, v any) error {
		buffer := buffers.Get().(*bytes.Buffer)
		defer buffers.Put(buffer)
		buffer.Reset()
		if _, err := buffer.ReadFrom(r); err != nil {
			return err
		}
		return unmarshal(buffer.Bytes(), v)
	}
}
