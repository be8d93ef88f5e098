package protobuf_test

import (
	"bytes"
	"testing"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/protobuf/prototest"
)

func TestMasks(t *testing.T) {
	type all = prototest.All
	name := leaf{Name: "apple"}
	tests := map[string]all{
		"Far,written_by":                  {Far: 1, Stamp: golden().Stamp},
		"Scalars.Bool,Tree":               {Scalars: scalars{Bool: true}, Tree: golden().Tree},
		"Tree.Named.Name,Tree.Next.Name":  {Tree: &tree{Next: &tree{}, Named: map[string]tree{"n": {Name: "named"}}}},
		"Lists.Leaves.name,Lists.Loose":   {Lists: &lists{Leaves: []leaf{{}, name}, Loose: []int64{0, 1}}},
		"Maps.Pointers.name":              {Maps: &prototest.Maps{Pointers: map[uint64]*leaf{1 << 63: &name, 1: {}}}},
		"Choice.Leaf.name,Choice.Text":    {Choice: &choice{Leaf: &name}},
		"Presence.Leaf.name,Known.Values": {Presence: &prototest.Presence{Leaf: brisk.Some(leaf{})}, Known: &prototest.Known{Values: []any{nil}}},
	}
	for fields, want := range tests {
		mask := must(brisk.NewMask[all](fields))
		for _, v := range []any{mask.Apply(golden()), new(mask.Apply(*golden())), mask.Apply(golden())} {
			if got, err := sorted.Marshal(v); err != nil || !bytes.Equal(got, must(sorted.Marshal(want))) {
				t.Errorf("%s: got %x, %v", fields, got, err)
			}
		}
	}
	var whole all
	if err := protobuf.Unmarshal(must(protobuf.Marshal(golden())), &whole); err != nil || prototest.Diff(&whole, golden()) != "" {
		t.Errorf("a mask has changed the ordinary plan: %v %s", err, prototest.Diff(&whole, golden()))
	}
}

func TestMaskedFields(t *testing.T) {
	mask, full, part := must(brisk.NewMask[leaf]("count")), leaf{Name: "secret", Count: 1}, leaf{Count: 1}
	type holder = one[brisk.Masked]
	tests := []struct{ value, want any }{
		{holder{}, struct{}{}},
		{holder{mask.Apply(full)}, one[leaf]{part}},
		{holder{mask.Apply(&full)}, one[leaf]{part}},
		{holder{mask.Apply([]*leaf{&full, &full})}, one[[]leaf]{[]leaf{part, part}}},
		{holder{mask.Apply(map[string]leaf{"k": full})}, one[map[string]leaf]{map[string]leaf{"k": part}}},
		{holder{must(brisk.NewMask[any]("*")).Apply([]leaf{full})}, one[[]leaf]{[]leaf{full}}},
		{one[[]brisk.Masked]{[]brisk.Masked{mask.Apply(full), {}}}, one[[]leaf]{[]leaf{part, {}}}},
	}
	for i, test := range tests {
		if got, err := protobuf.Marshal(test.value); err != nil || !bytes.Equal(got, must(protobuf.Marshal(test.want))) {
			t.Errorf("%d: got %x, %v", i, got, err)
		}
	}
}

func TestAMaskIsNeverDropped(t *testing.T) {
	mask, none := must(brisk.NewMask[leaf]("count")), must(brisk.NewMask[any]("*"))
	for i, v := range []any{
		mask.Apply(tree{}), mask.Apply([]leaf{}), mask.Apply(mask.Apply(leaf{})), none.Apply(mask.Apply(leaf{})),
		one[brisk.Masked]{mask.Apply(tree{})}, one[brisk.Masked]{mask.Apply([][]leaf{})}, one[brisk.Masked]{mask.Apply([]any{leaf{}})},
		one[any]{mask.Apply(leaf{})},
	} {
		if got, err := protobuf.Marshal(v); err == nil {
			t.Errorf("%d: got %x and no error", i, got)
		}
	}
	wantError(t, protobuf.Prewarm(mask.Apply(tree{})), "can't be applied")
}
