package proto_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	official "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/brisk-go/brisk/contrib/protobuf/internal/pbtest"
	"github.com/brisk-go/brisk/contrib/protobuf/proto"
)

func TestMain(m *testing.M) { pbtest.Main(m) }

func rounds() uint64 {
	if testing.Short() {
		return 300
	}
	return 1500
}

// diffErrors is "" if got is the error that the official runtime gives.
func diffErrors(got, want error) string {
	if fmt.Sprint(got) != fmt.Sprint(want) || errors.Is(got, proto.Error) != errors.Is(want, official.Error) {
		return fmt.Sprintf("got the error %v, want %v", got, want)
	}
	return ""
}

func lacksField(err error) bool { return err != nil && strings.Contains(err.Error(), "required field") }

// compareEncoding holds each call that encodes m to the official runtime's, under each option.
func compareEncoding(t *testing.T, m proto.Message) {
	t.Helper()
	name := proto.MessageName(m)
	if got, want := proto.Size(m), official.Size(m); got != want {
		t.Fatalf("%s: Size is %d, want %d", name, got, want)
	}
	for _, partial := range []bool{false, true} {
		ours := proto.MarshalOptions{AllowPartial: partial, Deterministic: true, UseCachedSize: partial}
		theirs := official.MarshalOptions{AllowPartial: partial, Deterministic: true}
		got, gotErr := ours.Marshal(m)
		want, wantErr := theirs.Marshal(m)
		// Of several missing fields, a map's order decides which is named.
		if (gotErr == nil) != (wantErr == nil) || errors.Is(gotErr, proto.Error) != errors.Is(wantErr, proto.Error) {
			t.Fatalf("%s: got the error %v, want %v", name, gotErr, wantErr)
		}
		if diff := pbtest.DiffBytes(got, want); diff != "" || (got == nil) != (want == nil) {
			t.Fatalf("%s, %+v: nil: %v and %v; %s", name, ours, got == nil, want == nil, diff)
		}
		for _, prefix := range [][]byte{nil, []byte("full"), append(make([]byte, 0, 1<<12), "roomy"...)} {
			want, _ := theirs.MarshalAppend(slices.Clone(prefix), m)
			got, err := ours.MarshalAppend(prefix, m)
			if diff := pbtest.DiffBytes(got, want); diff != "" || (got == nil) != (want == nil) || (err == nil) != (wantErr == nil) {
				t.Fatalf("%s: MarshalAppend to %q: %v; %s", name, prefix, err, diff)
			}
		}

		ours.Deterministic = false
		unsorted, err := ours.Marshal(m)
		if (err == nil) != (wantErr == nil) {
			t.Fatalf("%s, unsorted: got the error %v, want %v", name, err, wantErr)
		}
		if err == nil {
			compareMeanings(t, m.ProtoReflect().Type(), unsorted, want)
		}
	}
}

// compareMeanings checks that got and want differ at most in the order of their maps.
func compareMeanings(t *testing.T, mt protoreflect.MessageType, got, want []byte) {
	t.Helper()
	a, b := mt.New().Interface(), mt.New().Interface()
	lenient := official.UnmarshalOptions{AllowPartial: true}
	diff := diffErrors(lenient.Unmarshal(got, a), lenient.Unmarshal(want, b)) + pbtest.Diff(a, b)
	if diff != "" || len(got) != len(want) {
		t.Fatalf("%s, unsorted: %d bytes, want %d; %s", proto.MessageName(a), len(got), len(want), diff)
	}
}

// A failingResolver has an error for every odd number.
type failingResolver struct{ *protoregistry.Types }

func (r failingResolver) FindExtensionByNumber(m protoreflect.FullName, n protoreflect.FieldNumber) (protoreflect.ExtensionType, error) {
	if n%2 == 1 {
		return nil, errors.New("odd")
	}
	return r.Types.FindExtensionByNumber(m, n)
}

func randomOptions(r *rand.Rand) proto.UnmarshalOptions {
	o := proto.UnmarshalOptions{
		Merge: r.IntN(4) == 0, AllowPartial: r.IntN(2) == 0, DiscardUnknown: r.IntN(4) == 0,
		NoLazyDecoding: r.IntN(2) == 0, SharedBlocks: r.IntN(3) == 0,
	}
	if r.IntN(5) == 0 {
		o.RecursionLimit = r.IntN(10) - 1
	}
	switch r.IntN(10) {
	case 0:
		o.Resolver = new(protoregistry.Types)
	case 1:
		o.Resolver = failingResolver{protoregistry.GlobalTypes}
	}
	return o
}

// compareDecoding decodes data into two copies of start, which must then be alike, even after an error.
func compareDecoding(t *testing.T, o proto.UnmarshalOptions, data []byte, start proto.Message) proto.Message {
	t.Helper()
	theirs := official.UnmarshalOptions{
		Merge: o.Merge, AllowPartial: o.AllowPartial, DiscardUnknown: o.DiscardUnknown,
		Resolver: o.Resolver, RecursionLimit: o.RecursionLimit, NoLazyDecoding: o.NoLazyDecoding,
	}
	got, want, input := official.Clone(start), official.Clone(start), bytes.Clone(data)
	gotErr, wantErr := o.Unmarshal(input, got), theirs.Unmarshal(data, want)
	if !bytes.Equal(input, data) {
		t.Fatal("the input has changed")
	}
	clear(input) // the message must not refer to it
	diff := diffErrors(gotErr, wantErr)
	if lacksField(gotErr) && lacksField(wantErr) {
		diff = "" // of several missing fields, a map's order decides which is named
	}
	if wantErr != nil && !o.NoLazyDecoding {
		// The official runtime panics when it reads a lazy field that it has left half decoded.
		official.Reset(got)
		official.Reset(want)
	}
	if diff += pbtest.Diff(got, want); diff == "" {
		diff = diffNils(reflect.ValueOf(got), reflect.ValueOf(want))
	}
	if diff != "" {
		t.Fatalf("%s, %+v, input %.300x:\n%s", proto.MessageName(start), o, data, diff)
	}
	return got
}

// diffNils finds, in two equal messages, a slice or a pointer that is nil in just one. A program can see that.
func diffNils(got, want reflect.Value) (diff string) {
	switch kind := got.Kind(); {
	case kind == reflect.Struct:
		for field := range got.Type().Fields() {
			if !field.IsExported() || field.Tag.Get("protobuf")+field.Tag.Get("protobuf_oneof") == "" {
				continue
			}
			if diff := diffNils(got.FieldByIndex(field.Index), want.FieldByIndex(field.Index)); diff != "" {
				return "." + field.Name + diff
			}
		}
	case kind == reflect.Map:
		for key, value := range got.Seq2() {
			diff += diffNils(value, want.MapIndex(key))
		}
	case kind != reflect.Slice && kind != reflect.Pointer && kind != reflect.Interface:
	case got.IsNil() != want.IsNil():
		return fmt.Sprintf(" is nil: %v, want %v", got.IsNil(), want.IsNil())
	case kind != reflect.Slice:
		return diffNils(got.Elem(), want.Elem())
	case got.Type().Elem().Kind() != reflect.Uint8:
		for i := range got.Len() {
			diff += diffNils(got.Index(i), want.Index(i))
		}
	}
	return diff
}

// randomInput returns a message of mt, or two in a row, perhaps damaged.
func randomInput(r *rand.Rand, mt protoreflect.MessageType) (data []byte) {
	for range 1 + r.IntN(4)/3 {
		m := pbtest.Random(r, mt, pbtest.RandomFaults(r))
		// After an error the bytes are cut short, which is as good a test.
		more, _ := official.MarshalOptions{AllowPartial: true, Deterministic: true}.Marshal(m)
		data = append(data, more...)
	}
	for range r.IntN(6) - 2 {
		data = pbtest.Damage(r, data)
	}
	return data
}

func checkEncoding(t *testing.T, seed uint64) {
	r := pbtest.NewRand(seed)
	m := pbtest.Random(r, pbtest.RandomType(r), pbtest.RandomFaults(r))
	if r.IntN(3) == 0 {
		pbtest.MakeOdd(r, m)
	}
	compareEncoding(t, m)
}

func checkDecoding(t *testing.T, r *rand.Rand, mt protoreflect.MessageType, data []byte) proto.Message {
	start := mt.New().Interface()
	if r.IntN(4) == 0 {
		start = pbtest.Random(r, mt, pbtest.Faults{})
	}
	return compareDecoding(t, randomOptions(r), data, start)
}

func TestEncodingIsOfficial(t *testing.T) {
	for seed := range rounds() {
		checkEncoding(t, seed)
	}
}

func TestDecodingIsOfficial(t *testing.T) {
	for seed := range 2 * rounds() {
		r := pbtest.NewRand(seed)
		mt := pbtest.RandomType(r)
		checkDecoding(t, r, mt, randomInput(r, mt))
	}
}

func TestEveryTypeEmptyAndNil(t *testing.T) {
	for _, mt := range pbtest.Types() {
		compareEncoding(t, mt.New().Interface())
		compareEncoding(t, mt.Zero().Interface())
		compareDecoding(t, proto.UnmarshalOptions{}, nil, mt.New().Interface())
	}
}

func FuzzMarshal(f *testing.F) {
	f.Add(uint64(0))
	f.Fuzz(checkEncoding)
}

// The seed chooses the type, the options and what the target holds.
func FuzzUnmarshal(f *testing.F) {
	for seed := range uint64(40) {
		r := pbtest.NewRand(seed)
		f.Add(seed, randomInput(r, pbtest.RandomType(r)))
	}
	f.Fuzz(func(t *testing.T, seed uint64, data []byte) {
		r := pbtest.NewRand(seed)
		compareEncoding(t, checkDecoding(t, r, pbtest.RandomType(r), data))
	})
}
