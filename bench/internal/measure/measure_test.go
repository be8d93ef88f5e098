package measure

import (
	"errors"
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
