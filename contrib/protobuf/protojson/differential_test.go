package protojson_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	official "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/brisk-go/brisk/contrib/protobuf/internal/pbtest"
	"github.com/brisk-go/brisk/contrib/protobuf/protojson"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

type resolver interface {
	protoregistry.MessageTypeResolver
	protoregistry.ExtensionTypeResolver
}

var dynamicTypes = dynamicpb.NewTypes(protoregistry.GlobalFiles)

// randomResolver returns the default, or one that knows nothing, or one whose types are all dynamic.
func randomResolver(r *rand.Rand) resolver {
	return pick[resolver](r, nil, nil, nil, nil, nil, protoregistry.GlobalTypes, new(protoregistry.Types), dynamicTypes)
}

func randomMarshalOptions(r *rand.Rand) protojson.MarshalOptions {
	oneIn := func(n int) bool { return r.IntN(n) == 0 }
	return protojson.MarshalOptions{
		Multiline: oneIn(8), Indent: pick(r, "", "", "", "", "", "", "\t", "   "),
		AllowPartial: oneIn(3), UseProtoNames: oneIn(3), UseEnumNumbers: oneIn(3),
		EmitUnpopulated: oneIn(8), EmitDefaultValues: oneIn(8), Resolver: randomResolver(r),
	}
}

func randomUnmarshalOptions(r *rand.Rand) protojson.UnmarshalOptions {
	return protojson.UnmarshalOptions{
		AllowPartial: r.IntN(2) == 0, DiscardUnknown: r.IntN(2) == 0, Resolver: randomResolver(r),
		RecursionLimit: pick(r, 0, 0, 0, 0, 0, r.IntN(12)-1, 1<<30),
	}
}

// randomType favours the types that have well-known ones within.
func randomType(r *rand.Rand) protoreflect.MessageType {
	if r.IntN(4) == 0 {
		return pbtest.Type(pick[protoreflect.FullName](r, pbtest.Known, pbtest.Conformance3, "google.protobuf.Any", "google.protobuf.Value"))
	}
	return pbtest.RandomType(r)
}

func checkMarshal(t *testing.T, seed uint64) {
	r := pbtest.NewRand(seed)
	m := pbtest.Random(r, randomType(r), pbtest.RandomFaults(r))
	if r.IntN(4) == 0 {
		pbtest.MakeOdd(r, m)
	}
	compareMarshal(t, m, randomMarshalOptions(r))
}

// randomDocument returns the official JSON of a random message.
func randomDocument(r *rand.Rand) ([]byte, protoreflect.MessageType) {
	for {
		mt, o := randomType(r), randomMarshalOptions(r)
		o.AllowPartial, o.Resolver = true, nil
		text, err := official.MarshalOptions(o).Marshal(pbtest.Random(r, mt, pbtest.Faults{MissingRequired: r.IntN(4) == 0}))
		if err == nil {
			return text, mt
		}
	}
}

// checkUnmarshal returns how many of three changed documents were accepted.
func checkUnmarshal(t *testing.T, seed uint64) (accepted int) {
	r := pbtest.NewRand(seed)
	text, mt := randomDocument(r)
	for _, valid := range [][]byte{text, respell(r, text, false)} {
		o := randomUnmarshalOptions(r)
		m := mt.New().Interface()
		if compareUnmarshal(t, valid, mt, o) && o.RecursionLimit == 0 && protojson.HasPlan(m) && !o.Decodes(valid, m) {
			t.Fatalf("%T with %+v: passed to the official package: %.2000s", m, o, valid)
		}
	}
	for _, changed := range [][]byte{respell(r, text, true), respell(r, text, true), jsontest.New(seed).Damage(text)} {
		if compareUnmarshal(t, changed, mt, randomUnmarshalOptions(r)) {
			accepted++
		}
	}
	return accepted
}

func TestMarshalRandomMessages(t *testing.T) {
	for seed := range rounds(2000) {
		checkMarshal(t, seed)
	}
}

func TestUnmarshalRandomDocuments(t *testing.T) {
	n, accepted := rounds(800), 0
	for seed := range n {
		accepted += checkUnmarshal(t, seed)
	}
	if accepted < int(n)/2 || accepted > 5*int(n)/2 {
		t.Errorf("%d of %d changed documents are accepted, so one verdict is hardly tested", accepted, 3*n)
	}
}

func TestEveryTypeWhenEmpty(t *testing.T) {
	for _, mt := range append(pbtest.Types(), pbtest.Type(pbtest.Irregular)) {
		for _, o := range []protojson.MarshalOptions{{}, {EmitUnpopulated: true}, {EmitDefaultValues: true, Multiline: true}} {
			compareMarshal(t, mt.New().Interface(), o)
			compareMarshal(t, mt.Zero().Interface(), o)
		}
		for _, text := range []string{"", " ", "{}", "{} x", "{}\x00", "null", "\ufeff{}", `{"[a]":1}`} {
			compareUnmarshal(t, []byte(text), mt, protojson.UnmarshalOptions{})
			compareUnmarshal(t, []byte(text), mt, protojson.UnmarshalOptions{DiscardUnknown: true})
		}
	}
}

func TestEveryOddValueInEveryField(t *testing.T) {
	names := []protoreflect.FullName{pbtest.Known, "pb3.Proto3Optional", "pb3.Maps", pbtest.Conformance3}
	if testing.Short() {
		names = names[:3]
	}
	for _, name := range names {
		mt := pbtest.Type(name)
		fields := mt.Descriptor().Fields()
		for i := range fields.Len() {
			form := `{%q:%s}`
			if fields.Get(i).IsList() && i%4 > 0 {
				form = `{%q:[%s]}`
			}
			for _, value := range oddValues {
				text := fmt.Appendf(nil, form, fields.Get(i).JSONName(), value)
				compareUnmarshal(t, text, mt, protojson.UnmarshalOptions{})
				compareUnmarshal(t, text, mt, protojson.UnmarshalOptions{DiscardUnknown: true})
			}
		}
	}
}

func TestEveryNameOfEveryField(t *testing.T) {
	for _, mt := range pbtest.Types() {
		fields := mt.Descriptor().Fields()
		for i := range fields.Len() {
			f := fields.Get(i)
			for _, name := range []string{f.TextName(), string(f.Name()), strings.ToLower(f.JSONName()), f.JSONName() + "\x00"} {
				text := fmt.Appendf(nil, `{%q:null,%q:null}`, name, f.JSONName())
				text = []byte(strings.ReplaceAll(string(text), `\x00`, `\u0000`))
				compareUnmarshal(t, text, mt, protojson.UnmarshalOptions{AllowPartial: true, DiscardUnknown: true})
			}
		}
	}
}

func TestEveryRecursionLimit(t *testing.T) {
	const known = `"@type":"` + pbtest.Known + `"`
	for _, text := range []string{
		`{"optDuration":"1s","optInt32":1e0}`,
		`{"optValue":[[{"a":[{}]}]]}`,
		`{"unknown":[[[{"a":[]}]]]}`,
		`{"optAny":{` + known + `}}`,
		`{"optAny":{` + known + `,"optAny":{` + known + `,"optBool":true}}}`,
		`{"optAny":{"unknown":[[[]]],` + known + `}}`,
		`{"optAny":{` + known + `,"unknown":[[[]]]}}`,
		`{"optAny":{"@type":"google.protobuf.ListValue","value":[[[]]]}}`,
		`{"optAny":{"@type":"` + pbtest.Proto3 + `","repeatedNestedMessage":[{"corecursive":{"repeatedInt32":[1e0]}}]}}`,
		`{"optAny":{"@type":"` + pbtest.Opaque + `","repeatedNestedMessage":[{"corecursive":{}}]}}`,
		`{"optAny":{"@type":"` + pbtest.Extensions + `","[goproto.proto.test.repeated_nested_message]":[{"corecursive":{}}]}}`,
	} {
		accepted := false
		for limit := -1; limit < 20; limit++ {
			o := protojson.UnmarshalOptions{RecursionLimit: limit, DiscardUnknown: true}
			accepted = compareUnmarshal(t, []byte(text), pbtest.Type(pbtest.Known), o)
		}
		if !accepted {
			t.Errorf("no limit accepts %s", text)
		}
	}
}

func FuzzMarshal(f *testing.F) {
	f.Add(uint64(0))
	f.Fuzz(checkMarshal)
}

func FuzzRespelled(f *testing.F) {
	f.Add(uint64(0))
	f.Fuzz(func(t *testing.T, seed uint64) { checkUnmarshal(t, seed) })
}

// FuzzUnmarshal takes any text. The seed chooses the type and the options.
func FuzzUnmarshal(f *testing.F) {
	for seed := range uint64(100) {
		r := pbtest.NewRand(seed)
		text, err := official.Marshal(pbtest.Random(r, randomType(r), pbtest.Faults{}))
		if err == nil && len(text) < 2000 {
			f.Add(seed, text)
		}
	}
	f.Fuzz(func(t *testing.T, seed uint64, text []byte) {
		r := pbtest.NewRand(seed)
		mt, o := randomType(r), randomUnmarshalOptions(r)
		if compareUnmarshal(t, text, mt, o) {
			compareMarshal(t, mustUnmarshal(t, text, mt, o), randomMarshalOptions(r))
		}
	})
}

func mustUnmarshal(t *testing.T, text []byte, mt protoreflect.MessageType, o protojson.UnmarshalOptions) proto.Message {
	t.Helper()
	m := mt.New().Interface()
	err := o.Unmarshal(text, m)
	if err != nil {
		t.Fatal(err)
	}
	return m
}
