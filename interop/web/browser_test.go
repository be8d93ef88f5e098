//go:build unix

package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/brisk-go/brisk/web"
)

// A report is what testdata/events.html has seen.
type report struct {
	Coding, Type, ID string
	Row              reading
}

// Each event is sent only once the page has reported the one before, so none may wait in a buffer.
// Halfway the feed fails, and the browser must come back for the rest.
func TestEventSourceInABrowser(t *testing.T) {
	need(t, "chromium", "--version")
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	all, done := readings(10), make(chan bool, 3)
	reports := map[string]chan report{"identity": make(chan report, 1), "gzip": make(chan report, 1), "zstd": make(chan report, 1)}
	await := func(want report) {
		select {
		case got := <-reports[want.Coding]:
			if got != want {
				t.Errorf("the page has seen %+v; want %+v", got, want)
			}
		case <-ctx.Done():
			t.Errorf("the page has not seen %+v", want)
		}
	}

	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "testdata/events.html") })
	mux.HandleFunc("POST /seen", func(_ http.ResponseWriter, r *http.Request) {
		var got report
		must(0, json.NewDecoder(r.Body).Decode(&got))
		select {
		case reports[got.Coding] <- got:
		case <-ctx.Done():
		}
	})
	mux.HandleFunc("GET /events/{coding}", func(w http.ResponseWriter, r *http.Request) {
		coding, rows := r.PathValue("coding"), all[:len(all)/2]
		if offered := r.Header.Get("Accept-Encoding"); coding != "identity" && !strings.Contains(offered, coding) {
			t.Errorf("the browser takes only %s", offered)
		}
		r.Header.Set("Accept-Encoding", coding)
		lastID := r.Header.Get("Last-Event-ID")
		if lastID != "" {
			rows = all[must(strconv.Atoi(lastID))+1:]
		}
		web.Stream(w, r, func(yield func(reading, error) bool) {
			await(report{Coding: coding, Type: "open"})
			for _, row := range rows {
				time.Sleep(5 * time.Millisecond) // for a heartbeat to come between
				if !yield(row, nil) {
					return
				}
				await(report{coding, []string{"message", "odd"}[row.N%2], fmt.Sprint(row.N), row})
			}
			if lastID == "" {
				yield(reading{}, &web.Problem{Status: http.StatusConflict})
				return
			}
			done <- true
			<-ctx.Done()
		}, compressing.WithHeartbeat(3*time.Millisecond))
	})
	server := httptest.NewServer(mux)
	defer server.Close()

	log := openInBrowser(t, server.URL)
	for range cap(done) {
		select {
		case <-done:
		case <-ctx.Done():
			t.Fatalf("the feeds have not ended. The browser has logged:\n%s", must(os.ReadFile(log)))
		}
	}
	cancel()
}

// openInBrowser starts a Chromium that can reach only loopback, until the test ends. It returns the path of its log.
func openInBrowser(t *testing.T, url string) (log string) {
	folder := must(os.MkdirTemp("", "brisk-browser")) // the path of a socket in it must be short
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--disable-crash-reporter", "--disable-dev-shm-usage", "--no-proxy-server",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--user-data-dir=" + folder,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // without which it won't start as root
	}
	output := must(os.Create(folder + "/log"))
	browser := exec.Command("chromium", append(args, url)...)
	browser.Env = append(os.Environ(), "HOME="+folder, "TMPDIR="+folder)
	browser.Stderr, browser.SysProcAttr = output, &syscall.SysProcAttr{Setpgid: true}
	if err := browser.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-browser.Process.Pid, syscall.SIGKILL) // with its helper processes
		_ = browser.Wait()                                      // which reports the kill
		output.Close()
		_ = os.RemoveAll(folder) // one of those may still be writing
	})
	return output.Name()
}
