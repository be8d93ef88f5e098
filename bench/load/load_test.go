//go:build linux

package main

import (
	"bytes"
	"encoding/xml"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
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

func TestGeneratorsCheckResponses(t *testing.T) {
	needWrk(t)
	m, err := newMix(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name, spoil := range map[string]func(*exchange){
		"":               func(*exchange) {},
		"another status": func(e *exchange) { e.status = http.StatusAccepted },
		"another byte":   func(e *exchange) { e.body = bytes.Replace(e.body, []byte("1"), []byte("2"), 1) },
		"another's body": func(e *exchange) { *e = m.exchanges[2] },
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			answer := exchange{status: http.StatusCreated}
			answer.body, _ = io.ReadAll(r.Body)
			if page, err := strconv.Atoi(r.URL.Query().Get("page")); err == nil {
				answer = m.exchanges[2*(page-1)]
				spoil(&answer)
			}
			w.WriteHeader(answer.status)
			_, _ = w.Write(answer.body)
		}))
		address := server.Listener.Addr().String()
		_, wrkErr := saturate(t.Context(), address, m, 50*time.Millisecond)
		_, vegetaErr := sendAtRate(address, m, 1000, 10)
		for _, err := range []error{wrkErr, vegetaErr} {
			if name == "" && err != nil || name != "" && (err == nil || !strings.Contains(err.Error(), "wrong")) {
				t.Errorf("with the fault %q: got %v", name, err)
			}
		}
		server.Close()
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
	if own, std := r.capacity[subject][0].allocs(), r.capacity[baseline][0].allocs(); own >= std {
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
