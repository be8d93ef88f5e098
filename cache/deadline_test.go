package cache_test

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/encoding/json"
)

// overdue is a context whose deadline has passed, and whose timer has yet to fire.
type overdue struct{ context.Context }

func (overdue) Deadline() (time.Time, bool) { return time.Unix(1, 0), true }

// A connection that is given a context's deadline may notice it before the context does.
func TestOneCallersDeadlineIsNotShared(t *testing.T) {
	c, waited := cache.NewEncoded[int](cache.Options{}), make(chan error)
	_, err := c.Get(overdue{t.Context()}, 1, json.Config{}, func(context.Context) (any, error) {
		waiting := make(chan struct{}, 1)
		go func() {
			_, err := c.Get(watched{t.Context(), waiting}, 1, json.Config{}, constant(1))
			waited <- err
		}()
		<-waiting
		return nil, os.ErrDeadlineExceeded
	})
	if other := <-waited; err != os.ErrDeadlineExceeded || other != nil {
		t.Errorf("the caller got %v, and the one that waited %v", err, other)
	}
}

// watched says when a call begins to wait for it.
type watched struct {
	context.Context
	waiting chan struct{}
}

func (w watched) Done() <-chan struct{} {
	w.waiting <- struct{}{}
	return w.Context.Done()
}
