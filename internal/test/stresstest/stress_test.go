package stresstest

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/brisk-go/brisk/internal/protobuf/prototest"
)

var (
	duration  = flag.Duration("duration", 0, "how long TestStress runs; by default 1.5s, or 0.3s with -short")
	firstSeed = flag.Uint64("seed", 0, "the seed of TestStress's first round")
)

// A result is checked when it is made, and again after others have had the pools and blocks.
type result struct {
	round           string
	got, want       any
	data, dataAgain []byte // an encoder's output, and a copy
}

func (r *result) check() error {
	if !bytes.Equal(r.data, r.dataAgain) {
		return errors.New("the encoded bytes have changed")
	}
	if !reflect.DeepEqual(r.got, r.want) {
		return fmt.Errorf("the result and its source differ at %.300q", prototest.Diff(r.got, r.want))
	}
	return nil
}

// roundTrip sends v through copies of p, and then overwrites the decoder's input.
func (f *format) roundTrip(v any, p pipe) (*result, error) {
	out, in := p, p
	if err := f.encode(&out, v); err != nil {
		return nil, fmt.Errorf("encoding: %w", err)
	}
	r := &result{got: reflect.New(f.typ).Interface(), want: v, data: out.data, dataAgain: bytes.Clone(out.data)}
	in.data = bytes.Clone(out.data)
	if err := f.decode(&in, r.got); err != nil {
		return nil, fmt.Errorf("decoding: %w", err)
	}
	if !bytes.Equal(in.data, out.data) {
		return nil, errors.New("decoding wrote to its input")
	}
	scribble(in.data, '#')
	return r, r.check()
}

// A round is one step with one format. Its seed decides both, and all that they do.
type round struct {
	*format
	*rand.Rand
	seed   uint64
	doomed atomic.Bool // user code may have been told to fail
}

var steps = []struct {
	name string
	run  func(*round) (*result, error)
}{
	{"methods and pipes that act", (*round).interrupted},
	{"a failing method", (*round).failingMethod},
	{"a changed result", (*round).changed},
	{"a failing pipe", (*round).failingPipe},
	{"a reused target", (*round).reused},
	{"damaged input", (*round).damaged},
}

func (r *round) interrupted() (*result, error) {
	act := func() error { return harmless(r.Rand).carryOut(r.Uint32()) }
	return r.roundTrip(r.build(r.seed, harmless), pipe{piece: 200 + r.IntN(4000), act: act})
}

// changed tampers with a decoded value and with the value that it came from, which shares nothing.
func (r *round) changed() (*result, error) {
	res, err := r.roundTrip(r.build(r.seed, alwaysIdle), pipe{})
	if err != nil {
		return nil, err
	}
	tamper(reflect.ValueOf(res.got), new(uint64))
	tamper(reflect.ValueOf(res.want), new(uint64))
	scribble(res.data, '!')
	res.dataAgain = bytes.Clone(res.data)
	return res, res.check()
}

func (r *round) reused() (*result, error) {
	res, err := r.roundTrip(r.build(r.seed, alwaysIdle), pipe{})
	if err == nil {
		err = r.decode(&pipe{data: res.data}, res.got)
	}
	if err != nil {
		return nil, err
	}
	return res, res.check()
}

func (r *round) failingMethod() (*result, error) {
	bad := failure(r.Rand) + inEncoding*order(r.IntN(2))
	return r.failing(r.build(r.seed, func(rng *rand.Rand) order {
		if rng.IntN(3) > 0 {
			return idle
		}
		r.doomed.Store(true)
		return bad
	}), pipe{})
}

func (r *round) failingPipe() (*result, error) {
	bad, calls := failure(r.Rand), r.IntN(6)
	return r.failing(r.build(r.seed, alwaysIdle), pipe{piece: 1 + r.IntN(500), act: func() error {
		if calls--; calls >= 0 {
			return nil
		}
		r.doomed.Store(true)
		return bad.carryOut(0)
	}})
}

// failing checks that a failure of user code comes back, and no other.
func (r *round) failing(v any, p pipe) (*result, error) {
	res, err := r.roundTrip(v, p)
	switch {
	case !r.doomed.Load():
		return res, err
	case errors.Is(err, errPlanned):
		return nil, nil
	}
	return nil, fmt.Errorf("user code failed, but the error is %w", err)
}

// damaged may or may not give an error. What it leaves in the target is the caller's all the same.
func (r *round) damaged() (*result, error) {
	var p pipe
	if err := r.encode(&p, r.build(r.seed, alwaysIdle)); err != nil {
		return nil, err
	}
	if at := r.IntN(len(p.data)); r.IntN(2) == 0 {
		p.data = p.data[:at]
	} else {
		p.data[at] ^= 1 << r.IntN(8)
	}
	r.doomed.Store(true) // the damage may turn a hook's order into any other
	target := reflect.New(r.typ)
	_ = r.decode(&p, target.Interface())
	tamper(target, new(uint64))
	return nil, nil
}

// planned reports whether p is what recover gives after user code has panicked or ended its goroutine.
func planned(p any) bool {
	return p == nil || p == errPlanned || p == "json: a method ended its goroutine in ReadLinesParallel"
}

// play runs a round on a new goroutine, part of the way down its small stack, so that the stack
// moves at another point of the engines each time.
func play(seed uint64) (res *result, err error) {
	n := uint64(len(formats))
	r := &round{format: &formats[seed%n], Rand: rand.New(rand.NewPCG(seed, 0)), seed: seed}
	step := steps[seed/n%uint64(len(steps))]
	done := make(chan struct{})
	go func() {
		returned := false
		defer func() {
			if p := recover(); !returned && (!r.doomed.Load() || !planned(p)) {
				err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
			}
			close(done)
		}()
		atDepth(r.IntN(60), func() { res, err = step.run(r) })
		returned = true
	}()
	<-done
	name := fmt.Sprintf("-seed %d (%s, %s)", seed, r.name, step.name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if res != nil {
		res.round = name
	}
	return res, nil
}

// Many goroutines play rounds at once, so each meets the pools as the others' failures left them.
func TestStress(t *testing.T) {
	const workers, keptResults = 16, 4
	length := 1500 * time.Millisecond
	if *duration > 0 {
		length = *duration
	} else if testing.Short() {
		length = 300 * time.Millisecond
	}
	// However slow the machine, every format takes every step.
	deadline, least := time.Now().Add(length), uint64(len(formats)*len(steps))
	var started atomic.Uint64
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			var kept []*result
			checkAgain := func(leave int) {
				for ; len(kept) > leave; kept = kept[1:] {
					if err := kept[0].check(); err != nil {
						t.Errorf("%s, some rounds later: %v", kept[0].round, err)
					}
				}
			}
			defer checkAgain(0)
			for !t.Failed() && (started.Load() < least || time.Now().Before(deadline)) {
				if res, err := play(*firstSeed + started.Add(1) - 1); err != nil {
					t.Error(err)
				} else if res != nil {
					kept = append(kept, res)
				}
				checkAgain(keptResults)
			}
		})
	}
	group.Wait()
	t.Logf("%d rounds", started.Load())
}
