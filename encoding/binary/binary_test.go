package binary_test

import (
	"bufio"
	"bytes"
	std "encoding/binary"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"testing"
	"testing/iotest"
	"unsafe"

	"github.com/brisk-go/brisk/encoding/binary"
)

var cases = flag.Int("cases", 1500, "how many random types to try")

// A library is the functions of one of the two packages.
type library struct {
	decode, encode func([]byte, std.ByteOrder, any) (int, error)
	append         func([]byte, std.ByteOrder, any) ([]byte, error)
	read           func(io.Reader, std.ByteOrder, any) error
	write          func(io.Writer, std.ByteOrder, any) error
	size           func(any) int
}

var (
	standard = library{std.Decode, std.Encode, std.Append, std.Read, std.Write, std.Size}
	ours     = library{binary.Decode, binary.Encode, binary.Append, binary.Read, binary.Write, binary.Size}
)

// middleEndian is an order that brisk can't know.
type middleEndian struct{ std.ByteOrder }

func (m middleEndian) Uint32(b []byte) uint32 {
	return uint32(m.Uint16(b))<<16 | uint32(m.Uint16(b[2:]))
}

func (m middleEndian) PutUint32(b []byte, v uint32) {
	m.PutUint16(b, uint16(v>>16))
	m.PutUint16(b[2:], uint16(v))
}

var orders = []std.ByteOrder{std.BigEndian, std.LittleEndian, std.NativeEndian, middleEndian{std.LittleEndian}, nil}

type (
	level    float32
	hidden   struct{ A, B uint16 }
	hiddenID [3]uint16
)

var leaves = typesOf(false, int8(0), uint8(0), int16(0), uint16(0), int32(0), uint32(0), int64(0), uint64(0),
	float32(0), float64(0), complex64(0), complex128(0), level(0), struct{}{},
	struct{ hidden }{})

// oddities are types that one or both directions refuse.
var oddities = typesOf(0, uint(0), uintptr(0), struct{ hiddenID }{}, struct{ A, b, C int16 }{}, struct{ _ int }{})

func typesOf(values ...any) (types []reflect.Type) {
	for _, v := range values {
		types = append(types, reflect.TypeOf(v))
	}
	return types
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func randomType(r *rand.Rand, depth int) reflect.Type {
	switch n := r.IntN(100); {
	case n == 0:
		return pick(r, oddities...)
	case n < 40 || depth == 0:
		return pick(r, leaves...)
	case n < 60:
		element := randomType(r, depth-1)
		if element.Size() > 64 {
			return reflect.ArrayOf(r.IntN(3), element)
		}
		return reflect.ArrayOf(pick(r, 0, 1, 2, 3, 5, 9, 40, 130), element)
	}
	fields := make([]reflect.StructField, r.IntN(7))
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: randomType(r, depth-1)}
		if r.IntN(8) == 0 {
			fields[i].Name, fields[i].PkgPath = "_", "binary_test"
		}
	}
	return reflect.StructOf(fields)
}

// A shape is a way to pass n values of a type.
type shape func(values reflect.Value) any

var shapes = []shape{
	func(v reflect.Value) any { return v.Slice(0, 1).Index(0).Addr().Interface() },
	func(v reflect.Value) any { return v.Slice(0, 1).Index(0).Interface() },
	reflect.Value.Interface,
	func(v reflect.Value) any { return pointerTo(v).Interface() },
	func(v reflect.Value) any { return pointerTo(pointerTo(v)).Interface() },
	func(v reflect.Value) any { return reflect.Zero(reflect.PointerTo(v.Type().Elem())).Interface() },
	func(v reflect.Value) any { return reflect.Zero(v.Type()).Interface() },
	func(reflect.Value) any { return nil },
}

func pointerTo(v reflect.Value) reflect.Value {
	p := reflect.New(v.Type())
	p.Elem().Set(v)
	return p
}

// An outcome is all that a caller can see of a call.
type outcome struct {
	Result, Memory, Buffer string
	Err, Panic             any
}

// writes records each call.
type writes struct {
	calls []string
	err   error
}

func (w *writes) Write(b []byte) (int, error) {
	w.calls = append(w.calls, string(b))
	return len(b), w.err
}

var errBroken = errors.New("broken")

var operations = map[string]func(l library, buf []byte, order std.ByteOrder, data any) (any, error){
	"Decode": func(l library, buf []byte, order std.ByteOrder, data any) (any, error) {
		return l.decode(buf, order, data)
	},
	"Encode": func(l library, buf []byte, order std.ByteOrder, data any) (any, error) {
		return l.encode(buf, order, data)
	},
	"Append": func(l library, buf []byte, order std.ByteOrder, data any) (any, error) {
		out, err := l.append(buf[:len(buf)%3], order, data)
		return []any{string(out), out == nil}, err
	},
	"Read": func(l library, buf []byte, order std.ByteOrder, data any) (any, error) {
		r := bytes.NewReader(buf)
		err := l.read(iotest.HalfReader(r), order, data)
		return r.Len(), err
	},
	"Read, failing": func(l library, buf []byte, order std.ByteOrder, data any) (any, error) {
		return nil, l.read(io.MultiReader(bytes.NewReader(buf), iotest.ErrReader(errBroken)), order, data)
	},
	"Write": func(l library, buf []byte, order std.ByteOrder, data any) (any, error) {
		w := writes{err: []error{nil, errBroken}[len(buf)%2]}
		err := l.write(&w, order, data)
		return w.calls, err
	},
	"Read, from buffers": func(l library, buf []byte, order std.ByteOrder, data any) (any, error) {
		buffered := bufio.NewReader(bytes.NewReader(buf))
		_, _ = buffered.Peek(1)
		var results []any
		for _, r := range []interface {
			io.Reader
			io.ByteScanner
		}{bytes.NewReader(buf), bytes.NewBuffer(buf), buffered} {
			readErr, unreadErr := l.read(r, order, data), r.UnreadByte()
			rest, _ := io.ReadAll(r)
			results = append(results, readErr, unreadErr, string(rest))
		}
		return results, nil
	},
	"Write, to buffers": func(l library, _ []byte, order std.ByteOrder, data any) (any, error) {
		out := bytes.NewBuffer(bytes.Repeat([]byte{0xee}, 200)[:3])
		buffered := bufio.NewWriterSize(out, 100)
		err := errors.Join(l.write(out, order, data), l.write(buffered, order, data), l.write(buffered, order, data))
		return []any{buffered.Buffered(), buffered.Flush(), out.String()}, err
	},
	"Size": func(l library, _ []byte, _ std.ByteOrder, data any) (any, error) { return l.size(data), nil },
}

// noise repeats pattern, and adds what random bytes seldom have: zeros and NaNs of both orders.
func noise(r *rand.Rand, pattern []byte, n int) []byte {
	b := make([]byte, n)
	for i := range b {
		if i < len(pattern) {
			b[i] = pattern[i]
		} else {
			b[i] = pick(r, byte(r.Uint32()), byte(r.Uint32()), 0, 0x7f, 0xff, 0x81)
		}
	}
	return b
}

func memoryOf(values reflect.Value) []byte {
	return unsafe.Slice((*byte)(values.UnsafePointer()), values.Cap()*int(values.Type().Elem().Size()))
}

func compare(t *testing.T, seed uint64, pattern []byte) {
	r := rand.New(rand.NewPCG(seed, 0))
	element, order := randomType(r, 3), pick(r, orders[:pick(r, 2, 3, len(orders))]...)
	pass, n := pick(r, shapes[:pick(r, 3, 4, len(shapes))]...), pick(r, 0, 1, 2, 7, 1+4096/int(element.Size()+8))
	values := reflect.MakeSlice(reflect.SliceOf(element), n, n+1)
	memory := memoryOf(values)
	before := noise(r, nil, len(memory))
	validBools(element, before)
	size := max(0, std.Size(pass(values)))
	input := noise(r, pattern, pick(r, size, size, size+5, r.IntN(size+1)))
	for name, operation := range operations {
		attempt := func(l library) (o outcome) {
			buf := bytes.Clone(input)
			copy(memory, before)
			defer func() {
				if p := recover(); p != nil {
					o.Panic = fmt.Sprint(p)
				}
				o.Memory, o.Buffer = string(memory), string(buf)
			}()
			data := pass(values)
			switch data.(type) {
			case []bool, []int8: // see TestDecodeOfBytesFromALongerBuffer
				buf = buf[:min(len(buf), size)]
			}
			result, err := operation(l, buf, order, data)
			return outcome{Result: fmt.Sprint(result), Err: err}
		}
		attempt(standard) // its answer for some invalid types depends on what it has seen
		if got, want := attempt(ours), attempt(standard); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: %s of %T in %v:\n got %.60q\nwant %.60q", seed, name, pass(values), order, got, want)
		}
	}
}

// validBools makes each bool 0 or 1 in memory that holds values of type t.
func validBools(t reflect.Type, memory []byte) {
	for size := int(t.Size()); size > 0 && len(memory) > 0; memory = memory[size:] {
		switch t.Kind() {
		case reflect.Bool:
			memory[0] &= 1
		case reflect.Array:
			validBools(t.Elem(), memory[:size])
		case reflect.Struct:
			for f := range t.Fields() {
				validBools(f.Type, memory[f.Offset:][:f.Type.Size()])
			}
		}
	}
}

func TestMatchesStandard(t *testing.T) {
	n := *cases
	if testing.Short() {
		n /= 10
	}
	for seed := range uint64(n) {
		compare(t, seed, nil)
	}
}

func FuzzMatchesStandard(f *testing.F) {
	f.Add(uint64(1), []byte("\x7f\x80\x00\x01\x01\x00\x80\x7f"))
	f.Fuzz(compare)
}

// The standard Decode runs off the end of these two types.
func TestDecodeOfBytesFromALongerBuffer(t *testing.T) {
	for want, data := range map[string]any{"[true false]": make([]bool, 2), "[-1 0]": make([]int8, 2)} {
		if n, err := binary.Decode([]byte{255, 0, 9}, binary.BigEndian, data); n != 2 || err != nil || fmt.Sprint(data) != want {
			t.Errorf("got %v, %d, %v; want %s", data, n, err, want)
		}
	}
}

func TestSignallingNaN(t *testing.T) {
	input := []byte{0x7f, 0x80, 0, 1}
	for _, newValue := range []func() any{
		func() any { return new(float32) }, func() any { return make([]float32, 1) },
		func() any { return new(level) }, func() any { return new([1]float32) }, func() any { return &[]float32{0} },
	} {
		var results [2][]byte
		for i, l := range []library{standard, ours} {
			v := newValue()
			if _, err := l.decode(input, std.BigEndian, v); err != nil {
				t.Fatal(err)
			}
			results[i], _ = l.append(nil, std.BigEndian, v)
		}
		if !bytes.Equal(results[0], results[1]) {
			t.Errorf("%T: got %x, want %x", newValue(), results[1], results[0])
		}
	}
}

func TestTypesWithPointersAreRefused(t *testing.T) {
	for _, v := range []any{"s", new(string), []string{"s"}, &struct{ P *int8 }{}, struct{ P *int8 }{}, [][]byte{{1}}, map[int8]int8{}, new(any), &[0]*int8{}} {
		for name, operation := range operations {
			got, gotErr := operation(ours, make([]byte, 64), std.BigEndian, v)
			want, wantErr := operation(standard, make([]byte, 64), std.BigEndian, v)
			if !reflect.DeepEqual([]any{got, gotErr}, []any{want, wantErr}) {
				t.Errorf("%s of %T: got %v, %v; want %v, %v", name, v, got, gotErr, want, wantErr)
			}
		}
	}
}

func compareVarints(t *testing.T, b []byte) {
	type functions struct {
		uvarint     func([]byte) (uint64, int)
		varint      func([]byte) (int64, int)
		readUvarint func(io.ByteReader) (uint64, error)
		readVarint  func(io.ByteReader) (int64, error)
		putUvarint  func([]byte, uint64) int
		putVarint   func([]byte, int64) int
		addUvarint  func([]byte, uint64) []byte
		addVarint   func([]byte, int64) []byte
	}
	results := func(f functions) []any {
		u, un := f.uvarint(b)
		s, sn := f.varint(b)
		ru, uerr := f.readUvarint(bytes.NewReader(b))
		rs, serr := f.readVarint(bytes.NewReader(b))
		var put [2][binary.MaxVarintLen64]byte
		return []any{u, un, s, sn, ru, uerr, rs, serr, f.putUvarint(put[0][:], u), f.putVarint(put[1][:], s), &put, f.addUvarint(nil, u), f.addVarint(nil, s)}
	}
	got := results(functions{binary.Uvarint, binary.Varint, binary.ReadUvarint, binary.ReadVarint, binary.PutUvarint, binary.PutVarint, binary.AppendUvarint, binary.AppendVarint})
	want := results(functions{std.Uvarint, std.Varint, std.ReadUvarint, std.ReadVarint, std.PutUvarint, std.PutVarint, std.AppendUvarint, std.AppendVarint})
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%x: got %v, want %v", b, got, want)
	}
}

func TestVarints(t *testing.T) {
	for n := range 13 {
		for _, more := range []byte{0x80, 0xd5, 0xff} {
			for _, last := range [][]byte{{}, {0}, {1}, {2}, {0x7f, 3}} {
				compareVarints(t, append(bytes.Repeat([]byte{more}, n), last...))
			}
		}
	}
}

func FuzzVarints(f *testing.F) {
	f.Add([]byte("\xac\x02"))
	f.Fuzz(compareVarints)
}
