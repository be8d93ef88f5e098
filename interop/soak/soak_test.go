package main

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/brisk-go/brisk/internal/test/servertest"
)

const faultVariable = "BRISK_SOAK_FAULT"

func TestMain(m *testing.M) {
	if os.Getenv(serveVariable) == "" {
		os.Exit(m.Run())
	}
	handler := newWebHandler()
	if f, ok := faultyServers[os.Getenv(faultVariable)]; ok {
		sound := handler
		handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { f.serve(w, r, sound) })
	}
	serve(handler)
}

func TestRealServers(t *testing.T) {
	t.Parallel()
	program, err := servertest.BuildService(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	targets := func(t *testing.T, timeout time.Duration) []*target {
		targets, err := newTargets(program, t.TempDir(), timeout)
		if err != nil {
			t.Fatal(err)
		}
		return targets
	}
	t.Run("stay sound", func(t *testing.T) {
		t.Parallel()
		// The timeout is out of reach, since on a busy machine an honest client could meet a short one.
		p := plan{periods: 2, period: 200 * time.Millisecond, timeout: time.Hour, rest: patience, idleCodings: allCodings}
		var out lockedBuffer
		if err := soakAll(t.Context(), targets(t, p.timeout), p, &out); err != nil {
			t.Fatalf("%v\n%s", err, &out.Buffer)
		}
		t.Log(strings.Join(regexp.MustCompile(`.* idle subscriber, .*`).FindAllString(out.String(), -1), "\n"))
		for _, a := range slices.Concat(malformedActs, oversizedActs, disconnectingActs, slowActs) {
			if strings.Count(out.String(), "  "+a.name+"\n") != 2 {
				t.Errorf("%q was not done to both servers:\n%s", a.name, &out.Buffer)
			}
		}
	})
	t.Run("drop stalled clients", func(t *testing.T) {
		t.Parallel()
		for _, target := range targets(t, 100*time.Millisecond) {
			process, err := servertest.Start(target.command)
			if err != nil {
				t.Fatal(err)
			}
			for _, a := range stallingActs {
				// On a busy machine the server may give up before it has answered. A fault shows every time.
				got := performOnce(t, target, process.Address, patience/10, a)
				for deadline := time.Now().Add(patience); got.faults[unanswered] > 0 && time.Now().Before(deadline); {
					got = performOnce(t, target, process.Address, patience/10, a)
				}
				if len(got.faults) > 0 {
					t.Errorf("%s: %v", target.name, got.examples)
				}
			}
			if log, err := process.Stop(); log != "" || err != nil {
				t.Errorf("%s ended with %v and the log %q", target.name, err, log)
			}
		}
	})
}

func performOnce(t *testing.T, target *target, address string, timeout time.Duration, a act) *tally {
	s := &site{target: target, address: address, timeout: timeout, tally: newTally()}
	c := s.newClient(t.Context())
	defer c.hangUp()
	c.perform(a)
	return s.tally
}

type lockedBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(p)
}

// rewriting returns a server that changes the sound one's responses to POST.
func rewriting(change func(*httptest.ResponseRecorder)) func(http.ResponseWriter, *http.Request, http.Handler) {
	return func(w http.ResponseWriter, r *http.Request, sound http.Handler) {
		if r.Method != http.MethodPost {
			sound.ServeHTTP(w, r)
			return
		}
		r.Header.Del("Accept-Encoding") // a change is to be of the text
		response := httptest.NewRecorder()
		sound.ServeHTTP(response, r)
		change(response)
		w.WriteHeader(response.Code)
		_, _ = response.Body.WriteTo(w)
	}
}

// besides returns a server that answers as the sound one does, but does something else first.
func besides(do func()) func(http.ResponseWriter, *http.Request, http.Handler) {
	return func(w http.ResponseWriter, r *http.Request, sound http.Handler) {
		do()
		sound.ServeHTTP(w, r)
	}
}

var (
	mu   sync.Mutex
	kept [][]byte
)

// keep holds on to n bytes, which it doesn't touch, but stops short of harming the machine.
func keep(n int) {
	mu.Lock()
	defer mu.Unlock()
	if len(kept)*n < maxHeld {
		kept = append(kept, make([]byte, n))
	}
}

var faultyServers = map[string]struct {
	want  kind
	serve func(w http.ResponseWriter, r *http.Request, sound http.Handler)
}{
	"panics after a whole response": {panicked, func(w http.ResponseWriter, r *http.Request, sound http.Handler) {
		sound.ServeHTTP(w, r)
		if w.Header().Get("Content-Type") == "application/problem+json" {
			w.(http.Flusher).Flush()
			panic("on purpose") // net/http recovers, and no client can tell
		}
	}},
	"crashes": {panicked, besides(func() { go panic("on purpose") })},
	"exits":   {unanswered, besides(func() { os.Exit(0) })},
	"logs":    {logged, besides(sync.OnceFunc(func() { println("something is amiss") }))},
	"blames itself": {serverError, rewriting(func(r *httptest.ResponseRecorder) {
		if r.Code >= 400 {
			r.Code = http.StatusInternalServerError
		}
	})},
	"accepts anything": {wrongStatus, rewriting(func(r *httptest.ResponseRecorder) { r.Code = http.StatusOK })},
	"changes a bit":    {wrongBody, rewriting(func(r *httptest.ResponseRecorder) { r.Body.Bytes()[r.Body.Len()-1] ^= 1 })},
	"leaks into a response": {foreignBytes, rewriting(func(r *httptest.ResponseRecorder) {
		if r.Code == http.StatusOK {
			copy(r.Body.Bytes()[r.Body.Len()/2:], tokenOf(0))
		}
	})},
	"leaks into an error": {foreignBytes, rewriting(func(r *httptest.ResponseRecorder) {
		if r.Code >= 400 {
			r.Body.WriteString(tokenOf(0))
		}
	})},
	"leaks into a header": {foreignBytes, func(w http.ResponseWriter, r *http.Request, sound http.Handler) {
		w.Header().Set("X-Request-Id", tokenOf(0))
		sound.ServeHTTP(w, r)
	}},
	"leaks memory": {heapGrows, besides(func() { keep(100 << 10) })},
	"takes much":   {holdsTooMuch, besides(func() { keep(maxHeld) })},
	"keeps a buffer for each subscriber": {subscriberCostsTooMuch, func(w http.ResponseWriter, r *http.Request, sound http.Handler) {
		buffer := make([]byte, 2*maxPerSubscriber)
		sound.ServeHTTP(w, r)
		runtime.KeepAlive(buffer)
	}},
	"leaks goroutines": {goroutinesGrow, besides(func() { go time.Sleep(time.Hour) })},
}

func TestFaultsAreFound(t *testing.T) {
	t.Parallel()
	for name, f := range faultyServers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			faulty, err := webTarget(time.Hour)
			if err != nil {
				t.Fatal(err)
			}
			faulty.command.Env = append(faulty.command.Env, faultVariable+"="+name)
			faulty.warmRounds = 0
			p := plan{periods: 1, timeout: time.Hour, rest: 200 * time.Millisecond} // each act once
			if f.want == heapGrows {
				p.periods = 2
			}
			if f.want == subscriberCostsTooMuch {
				p.idleCodings = allCodings[:1]
			}
			wantFault(t, soak(t.Context(), faulty, p, io.Discard), f.want)
		})
	}
}

func TestServerWithoutTimeoutsIsFound(t *testing.T) {
	t.Parallel()
	endless := httptest.NewServer(newWebHandler())
	defer endless.Close()
	target, err := webTarget(0)
	if err != nil {
		t.Fatal(err)
	}
	for _, a := range stallingActs {
		wantFault(t, performOnce(t, target, endless.Listener.Addr().String(), 10*time.Millisecond, a), neverDropped)
	}
}

func wantFault(t *testing.T, got *tally, want kind) {
	t.Helper()
	if got.faults[want] == 0 {
		var out strings.Builder
		got.print(&out, "the server")
		t.Errorf("found no fault %q:\n%s", want, &out)
	}
}

func TestFlatness(t *testing.T) {
	for _, test := range []struct {
		megabytes []uint64
		flat      bool
	}{
		{[]uint64{5, 5, 6, 5, 5, 5, 5, 6, 5, 5, 5, 5}, true},
		{[]uint64{5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 9}, true},
		{[]uint64{9, 5, 5, 5, 5, 6, 6, 7, 7, 8, 8, 8}, false},
		{[]uint64{5, 7}, true},
		{[]uint64{5, 8}, false},
	} {
		var samples []sample
		for _, n := range test.megabytes {
			samples = append(samples, sample{live: n * 1e6})
		}
		if faults := checkFlat(samples, 0); (faults == nil) != test.flat {
			t.Errorf("%v: got %v", test.megabytes, faults)
		}
	}
}

func TestGarbledTokenIsNotForeign(t *testing.T) {
	own := tokenOf(16)
	for i := range own {
		garbled := []byte(own)
		garbled[i] ^= 1
		if found := foreignToken(append(garbled, own...), own, nil); found != "" {
			t.Errorf("%s was taken for a token", found)
		}
	}
}
