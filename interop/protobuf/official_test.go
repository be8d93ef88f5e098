// Package protobuf_test holds brisk's encoding/protobuf to google.golang.org/protobuf and protoc.
package protobuf_test

import (
	"bufio"
	"bytes"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protodelim"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/protobuf/prototest"
	"github.com/brisk-go/brisk/interop/protobuf/pb"
)

var (
	rounds = flag.Int("rounds", 500, "how many random values each test tries")
	sorted = protobuf.Config{}.WithSortedKeys(true)
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestRandomValuesGoBothWays(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range *rounds {
		want, official := prototest.Random(r), new(pb.All)
		if err := proto.Unmarshal(must(protobuf.Marshal(want)), official); err != nil {
			t.Fatalf("value %d: the official runtime: %v", i, err)
		}
		if got, fits := plain(official); !fits || prototest.Diff(got, want) != "" {
			t.Fatalf("value %d: the official runtime reads another: %s", i, prototest.Diff(got, want))
		}
		var got prototest.All
		if err := protobuf.Unmarshal(must(proto.Marshal(official)), &got); err != nil || prototest.Diff(&got, want) != "" {
			t.Fatalf("value %d: brisk reads another: %v %s", i, err, prototest.Diff(&got, want))
		}
		theirs := must(proto.MarshalOptions{Deterministic: true}.Marshal(official))
		if ours := must(sorted.Marshal(want)); !bytes.Equal(ours, theirs) || must(protobuf.Size(want)) != proto.Size(official) {
			t.Fatalf("value %d: the bytes differ:\n%x\n%x", i, ours, theirs)
		}
	}
}

// yearOne is the seconds of the zero time.
var yearOne = protowire.AppendVarint(nil, uint64(time.Time{}.Unix()))

// agree checks that both refuse data, or both read the same. It reports whether they read it.
func agree(t *testing.T, data []byte) bool {
	var got prototest.All
	official := new(pb.All)
	err, officialErr := protobuf.Unmarshal(data, &got), proto.Unmarshal(data, official)
	var fault *protobuf.DecodeError
	if err != nil && (!errors.As(err, &fault) || fault.Offset < 0 || fault.Offset > int64(len(data))) {
		t.Fatalf("%x: the error has no place: %v", data, err)
	}
	if officialErr != nil {
		if err == nil {
			t.Fatalf("%x: only the official runtime fails: %v", data, officialErr)
		}
		return false
	}
	want, fits := plain(official)
	if err != nil {
		// A value that the Go type can't hold is an error even where a later one replaces it, so fits may be true.
		if !strings.Contains(fault.Reason, "out of range") {
			t.Fatalf("%x: only brisk fails: %v", data, err)
		}
		return false
	}
	if bytes.Contains(data, yearOne) && strings.HasPrefix(prototest.Diff(got.Known, want.Known), ".Time.") {
		return true // in a plain field the zero time is no time, so a later record has nothing to merge with
	}
	if got.Unknown = withShortestTags(got.Unknown); !fits || prototest.Diff(&got, want) != "" {
		t.Fatalf("%x: fits: %v; the values differ: %s", data, fits, prototest.Diff(&got, want))
	}
	return true
}

func TestDamagedInput(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	read, tried := 0, 0
	for range *rounds {
		data := must(sorted.Marshal(prototest.Random(r)))
		for range 8 {
			damaged := prototest.Damage(r, data)
			if tried++; agree(t, damaged) {
				read, data = read+1, damaged
			}
		}
	}
	if read < tried/5 || read > tried*4/5 {
		t.Errorf("%d of %d damaged messages were read, which leaves one outcome hardly tested", read, tried)
	}
}

func FuzzUnmarshal(f *testing.F) {
	r := rand.New(rand.NewPCG(5, 6))
	for seeds := 0; seeds < 100; {
		if data := must(sorted.Marshal(prototest.Random(r))); len(data) < 600 {
			f.Add(data, uint64(seeds%2*seeds))
			seeds++
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, damage uint64) {
		if damage != 0 {
			data = prototest.Damage(rand.New(rand.NewPCG(damage, 0)), data)
		}
		agree(t, data)
	})
}

func TestMerge(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for i := range *rounds {
		got, official := prototest.Random(r), new(pb.All)
		got.Known, got.Presence = nil, nil
		first, second := must(protobuf.Marshal(got)), must(protobuf.Marshal(prototest.Random(r)))
		err := errors.Join(protobuf.Merge(second, got), proto.Unmarshal(first, official), proto.UnmarshalOptions{Merge: true}.Unmarshal(second, official))
		if want, _ := plain(official); err != nil || prototest.Diff(got, want) != "" {
			t.Fatalf("value %d: %v %s", i, err, prototest.Diff(got, want))
		}
		if !agree(t, slices.Concat(first, second)) {
			t.Fatalf("value %d: two messages in a row were refused", i)
		}
		agree(t, slices.Concat(second, must(protobuf.Marshal(prototest.Random(r))))) // their durations may not add up
	}
}

func TestStreamsGoBothWays(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	var values []*prototest.All
	for range 100 {
		values = append(values, prototest.Random(r), new(prototest.All))
	}
	var ours, theirs bytes.Buffer
	if err := protobuf.WriteValues(&ours, slices.Values(values), protobuf.Config{}); err != nil {
		t.Fatal(err)
	}
	for in := bufio.NewReader(&ours); ; {
		official := new(pb.All)
		if protodelim.UnmarshalFrom(in, official) != nil {
			break
		}
		must(protodelim.MarshalTo(&theirs, official))
	}
	var got []*prototest.All
	for v, err := range protobuf.ReadValues[*prototest.All](&theirs, protobuf.Config{}) {
		got = append(got, must(v, err))
	}
	if d := prototest.Diff(got, values); d != "" {
		t.Error(d)
	}
}

func TestGoldenBytesAreOfficial(t *testing.T) {
	if !agree(t, must(os.ReadFile("../../encoding/protobuf/testdata/all.binpb"))) {
		t.Error("the golden message was refused")
	}
}

func TestGeneratedMessagesAreSentToTheOfficialRuntime(t *testing.T) {
	type holder struct {
		When *timestamppb.Timestamp `proto:"1"`
	}
	for _, v := range []any{new(pb.All), new(holder)} {
		_, err := protobuf.Marshal(v)
		for _, err := range []error{err, protobuf.Unmarshal(nil, v), protobuf.Prewarm(v)} {
			if err == nil || !strings.Contains(err.Error(), "google.golang.org/protobuf/proto") {
				t.Errorf("%T: got %v", v, err)
			}
		}
	}
}
