package protojson

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// The values that write the most without a look at the limit meet it at every offset.
func TestNothingIsWrittenPastTheBuffer(t *testing.T) {
	growing := strings.Repeat("\x01", shortString)
	m := &descriptorpb.UninterpretedOption{
		IdentifierValue: &growing, AggregateValue: &growing, StringValue: []byte(growing),
		NegativeIntValue: new(int64(math.MinInt64)), DoubleValue: new(-math.MaxFloat64),
		Name: []*descriptorpb.UninterpretedOption_NamePart{nil, {NamePart: &growing}, nil},
	}
	want, _ := Marshal(m) // which lacks required fields
	for size := slack + 1; size < len(want)+slack; size++ {
		room := bytes.Repeat([]byte{0xee}, size+slack)
		e := new(encoder)
		e.use(room[:size])
		e.buffer = room[:0] // so that no pool gets it
		plan, p := planOf(m)
		end := e.message(mem.BytesData(room), p, plan)
		if bytes.Count(room[size:], []byte{0xee}) != len(room)-size {
			t.Fatalf("a buffer of %d bytes is overrun", size)
		}
		if got := e.buffer[:e.used(end)-1]; !bytes.Equal(got, want) {
			t.Fatalf("from a buffer of %d bytes: %s", size, got)
		}
	}
}
