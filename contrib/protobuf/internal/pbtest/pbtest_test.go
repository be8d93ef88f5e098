package pbtest_test

import (
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk/contrib/protobuf/internal/pbtest"
)

func TestMain(m *testing.M) { pbtest.Main(m) }

func TestSeedDecidesTheMessage(t *testing.T) {
	for seed := range uint64(300) {
		var twins [2]proto.Message
		for i := range twins {
			r := pbtest.NewRand(seed)
			twins[i] = pbtest.Random(r, pbtest.RandomType(r), pbtest.RandomFaults(r))
			pbtest.MakeOdd(r, twins[i])
		}
		if diff := pbtest.Diff(twins[0], twins[1]); diff != "" {
			t.Fatalf("seed %d: %s", seed, diff)
		}
	}
}

func TestMessagesWithoutFaultsAreValid(t *testing.T) {
	r := pbtest.NewRand(1)
	for _, mt := range pbtest.MainTypes() {
		size := 0
		for range 20 {
			data, err := proto.Marshal(pbtest.Random(r, mt, pbtest.Faults{}))
			if err != nil {
				t.Fatalf("%s: %v", mt.Descriptor().FullName(), err)
			}
			size += len(data)
		}
		if size < 100 {
			t.Errorf("%s: 20 messages have only %d bytes", mt.Descriptor().FullName(), size)
		}
	}
}
