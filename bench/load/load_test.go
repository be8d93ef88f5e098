//go:build linux

package main

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func needWrk(t *testing.T) {
	if _, err := exec.LookPath("wrk"); err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

// serveMix starts a server that calls answer with the index of the exchange that it is asked for.
func serveMix(t *testing.T, m *mix, answer func(int) exchange) (address string) {
	index := map[string]int{}
	key := func(r *http.Request) string {
		body, _ := io.ReadAll(r.Body) // wrk leaves in the middle of a request
		return r.RequestURI + string(body)
	}
	for i, e := range m.exchanges {
		r, err := http.ReadRequest(bufio.NewReader(bytes.NewReader(e.request)))
		if err != nil {
			t.Fatal(err)
		}
		index[key(r)] = i
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		e := answer(index[key(r)])
		w.WriteHeader(e.status)
		_, _ = w.Write(e.body)
	}))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

// onceConnected spares the request that newTransport makes, which is not one of vegeta's.
func onceConnected(m *mix, answer func(int) exchange) func(int) exchange {
	var connected atomic.Bool
	return func(i int) exchange {
		if connected.Swap(true) {
			return answer(i)
		}
		return m.exchanges[i]
	}
}

func testMix(t *testing.T) *mix {
	m, err := newMix(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// Each fault spoils every response, since a busy machine may have time for only one.
func TestGeneratorsCheckResponses(t *testing.T) {
	needWrk(t)
	m := testMix(t)
	for name, answer := range map[string]func(int) exchange{
		"":               func(i int) exchange { return m.exchanges[i] },
		"another status": func(i int) exchange { return exchange{status: http.StatusAccepted, body: m.exchanges[i].body} },
		"another's body": func(i int) exchange { return m.exchanges[(i+len(m.exchanges)/2)%len(m.exchanges)] },
		"another byte": func(i int) exchange {
			return exchange{status: m.exchanges[i].status, body: bytes.Replace(m.exchanges[i].body, []byte("1"), []byte("2"), 1)}
		},
	} {
		_, wrkErr := saturate(t.Context(), serveMix(t, m, answer), m, 50*time.Millisecond)
		_, vegetaErr := sendAtRate(serveMix(t, m, onceConnected(m, answer)), m, 1000, 10)
		for _, err := range []error{wrkErr, vegetaErr} {
			if name == "" && err != nil || name != "" && (err == nil || !strings.Contains(err.Error(), "wrong")) {
				t.Errorf("with the fault %q: got %v", name, err)
			}
		}
	}
}

// The requests are all due at once, and a stall holds back half of them. A slow machine only adds to their wait.
func TestLatencyCountsTheWaitToBeSent(t *testing.T) {
	const stall = 200 * time.Millisecond
	m := testMix(t)
	wait := sync.OnceFunc(func() { time.Sleep(stall) })
	address := serveMix(t, m, onceConnected(m, func(i int) exchange { wait(); return m.exchanges[i] }))
	got, err := sendAtRate(address, m, 1e12, 2*maxInFlight)
	if err != nil {
		t.Fatal(err)
	}
	if len(got.latencies) != 2*maxInFlight || got.latencies[0] < stall || got.delays[maxInFlight] < stall {
		t.Errorf("after a stall of %v the latencies are %v, and the delays %v", stall, got.latencies, got.delays)
	}
}

func TestFigures(t *testing.T) {
	var one turn
	for i := range 200 {
		one.latencies = append(one.latencies, time.Duration(i+1)*time.Millisecond)
	}
	if p50, p99 := percentile(50)(one), percentile(99)(one); p50 != 100 || p99 != 198 {
		t.Errorf("p50 and p99 of 1 to 200 are %v and %v", p50, p99)
	}
	var turns []turn
	for _, requests := range []int{900, 100, 300, 200} {
		turns = append(turns, turn{traffic{requests: requests}, usage{cpu: time.Second / 2}})
	}
	if even, odd := median(turns, turn.perCPUSecond), median(turns[:3], turn.perCPUSecond); even != 500 || odd != 600 {
		t.Errorf("the medians are %v and %v, want 500 and 600", even, odd)
	}
	r := results{names: []string{subject}}
	if mean := r.average("", "", map[string][]turn{subject: turns}, turn.perCPUSecond).Values[0]; mean != 750 {
		t.Errorf("the mean is %v, want 750", mean)
	}
}

// This test is last, since it leaves the process on one core.
func TestShortRun(t *testing.T) {
	needWrk(t)
	if runtime.NumCPU() < 2 {
		t.Skip(errOneCore)
	}
	r, err := run(t.Context(), options{rounds: 1, turn: 100 * time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	for _, library := range libraries {
		for _, got := range []turn{r.capacity[library][0], r.latency[library][0]} {
			if got.requests == 0 || got.cpu <= 0 || got.allocs() < 10 {
				t.Errorf("%s: %d requests used %+v", library, got.requests, got.usage)
			}
		}
	}
	// Unlike wrk's, these turns have the same requests, however busy the machine is.
	if own, std := r.latency[subject][0].allocs(), r.latency[baseline][0].allocs(); own >= std {
		t.Errorf("%.0f allocations a request, and %.0f with encoding/json", own, std)
	}
	if table := r.table(); strings.Contains(table, "NaN") || strings.Contains(table, "Inf") {
		t.Errorf("a figure is missing:\n%s", table)
	}
	var chart struct {
		Rects []struct{} `xml:"rect"`
	}
	if err := xml.Unmarshal(r.chart(), &chart); err != nil || len(chart.Rects) != 1+6*len(libraries) {
		t.Errorf("the chart has %d rectangles: %v", len(chart.Rects), err)
	}
}
