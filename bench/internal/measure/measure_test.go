package measure

import (
	"errors"
	"runtime"
	"testing"
	"time"
)

func TestRunKeepsFaultsApart(t *testing.T) {
	works := func(int) (any, error) { return nil, nil }
	agrees := func(int) bool { return true }
	scores := Run(Job{Messages: 3, Trials: []Trial{
		{"good", works, agrees},
		{"differs", works, func(i int) bool { return i != 2 }},
		{"fails", func(int) (any, error) { return nil, errors.New("unsupported") }, agrees},
		{"panics", func(int) (any, error) { panic("unsupported") }, agrees},
	}}, Plan{Rounds: 2, Slice: time.Millisecond})
	for _, s := range scores {
		wantErr := s.Library == "fails" || s.Library == "panics"
		if s.Differs != (s.Library == "differs") || (s.Err != nil) != wantErr {
			t.Errorf("wrong score %+v", s)
		}
	}
}

func TestRoundsPayForTheirGarbage(t *testing.T) {
	for name, size := range map[string]int{"little": 8, "much": 256 << 10} {
		runtime.GC()
		watch := watchHeap()
		_, unpaid := withCollections(0, func() bool {
			for range 200 {
				sink = make([]byte, size)
			}
			runtime.ReadMemStats(new(runtime.MemStats)) // which brings the count of bytes up to date
			return true
		})
		if ended, _ := watch.progress(); (ended == 0) == (unpaid == 0) {
			t.Errorf("%s garbage: %d collections have ended, and %g of one is charged", name, ended, unpaid)
		}
	}
}
