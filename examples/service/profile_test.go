package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	pprof "github.com/google/pprof/profile"
)

var withTool = flag.Bool("pprof", false, `also run "go tool pprof" itself, which Go must first build`)

// The load leaves out two handlers, so they must not be named.
var loaded = []string{"main.api.createOrder", "main.api.exportDevices", "main.api.listDevices"}

// Reading the body and writing the response lie under the codec, but are not its work.
var (
	codec     = regexp.MustCompile(`^encoding/json[./]`)
	transfers = regexp.MustCompile(`\.\(\*(maxBytesReader|responseWriter)\)\.(Read|Write)$`)
)

// TestProfileAgreesWithPprof gives "brisk profile" and pprof one profile of the service.
func TestProfileAgreesWithPprof(t *testing.T) {
	p := profileUnderLoad(t)
	var data bytes.Buffer
	if err := p.Write(&data); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "cpu.pprof")
	if err := os.WriteFile(file, data.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	var report struct {
		Serialization   struct{ Percent float64 }
		Handlers, Sites []struct{ Function, File string }
	}
	output := runGo(t, "-C", "../..", "run", "./cmd/brisk", "profile", "--json", file)
	if err := json.Unmarshal(output, &report); err != nil {
		t.Fatal(err)
	}
	got, want := report.Serialization.Percent, 100*float64(samples(inCodec(p)))/float64(samples(p))
	if *withTool {
		want = shareByTool(t, file)
	}
	t.Logf("brisk profile: %.2f%%; pprof: %.2f%%; %d samples", got, want, samples(p))
	if math.Abs(got-want) > 1 {
		t.Error("the shares differ by more than a point")
	}

	var handlers, sites []string
	for _, h := range report.Handlers {
		handlers = append(handlers, h.Function)
	}
	for _, s := range report.Sites {
		if filepath.Base(s.File) == "handlers.go" {
			sites = append(sites, strings.TrimSuffix(s.Function, "-range1")) // the body of a loop over an iterator
		}
	}
	for name, functions := range map[string][]string{"handlers": handlers, "call sites": sites} {
		if slices.Sort(functions); !slices.Equal(slices.Compact(functions), loaded) {
			t.Errorf("the %s are not %v:\n%s", name, loaded, output)
		}
	}
}

// inCodec applies the filter that "go tool pprof" has for -focus and -ignore.
func inCodec(p *pprof.Profile) *pprof.Profile {
	p = p.Copy()
	p.FilterSamplesByName(codec, transfers, nil, nil)
	return p
}

func samples(p *pprof.Profile) (n int64) {
	for _, s := range p.Sample {
		n += s.Value[0]
	}
	return n
}

// hasEnough reports whether p has caught each handler in the codec, and has so many samples that
// a stray one or two are within a point.
func hasEnough(p *pprof.Profile) bool {
	return samples(p) >= 200 && !slices.ContainsFunc(loaded, func(handler string) bool {
		part := inCodec(p)
		part.FilterSamplesByName(regexp.MustCompile("^"+regexp.QuoteMeta(handler)+"$"), nil, nil, nil)
		return samples(part) < 3
	})
}

func shareByTool(t *testing.T, file string) (percent float64) {
	top := runGo(t, "tool", "pprof", "-top", "-nodefraction=0", "-symbolize=none", "-focus="+codec.String(), "-ignore="+transfers.String(), file)
	_, share, _ := strings.Cut(string(top), "accounting for ")
	if _, err := fmt.Sscanf(share, "%s %f%%", new(string), &percent); err != nil {
		t.Fatalf("pprof gave no share: %v\n%s", err, top)
	}
	return percent
}

func runGo(t *testing.T, args ...string) []byte {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &stderr)
	}
	return out
}

// profileUnderLoad starts the service with encoding/json, and profiles it until there is enough to
// judge. A busy machine gives fewer samples a second, and so only makes it take longer.
func profileUnderLoad(t *testing.T) *pprof.Profile {
	program := filepath.Join(t.TempDir(), "service.exe")
	runGo(t, "build", "-ldflags=-w", "-o", program, ".")
	service := exec.Command(program, "-json", "std", "-addr", "127.0.0.1:0", "-debug", "0", "-timeout", "5m")
	stdout, err := service.StdoutPipe()
	if err == nil {
		err = service.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		_ = service.Process.Kill()
		_ = service.Wait() // it reports the kill
	}()
	var debug, api string
	if _, err := fmt.Fscanf(bufio.NewReader(stdout), "debugging on %s\nlistening on %s\n", &debug, &api); err != nil {
		t.Fatal(err)
	}

	const mostSeconds = 120
	var parts []*pprof.Profile
	for range mostSeconds {
		part, err := pprof.ParseData(profileOneSecond(t, debug, api))
		if err != nil || t.Failed() {
			t.Fatal("no profile:", err)
		}
		parts = append(parts, part)
		if p, err := pprof.Merge(parts); err != nil {
			t.Fatal(err)
		} else if hasEnough(p) {
			return p
		}
	}
	t.Fatalf("%d seconds gave too few samples of %v in encoding/json", mostSeconds, loaded)
	return nil
}

func profileOneSecond(t *testing.T, debug, api string) []byte {
	result := make(chan []byte, 1)
	go func() { result <- fetch(t, http.MethodGet, debug+"/debug/pprof/profile?seconds=1", "") }()
	longOrder := orderWith(`"items":[`, `"items":[`+strings.Repeat(`{"sku":"a","title":"lamp","quantity":1,"price":10},`, 100))
	var clients sync.WaitGroup
	for range 2 {
		clients.Go(func() {
			for len(result) == 0 && !t.Failed() {
				fetch(t, http.MethodGet, api+"/devices", "")
				fetch(t, http.MethodGet, api+"/devices?page=2", "")
				fetch(t, http.MethodGet, api+"/devices/export", "")
				fetch(t, http.MethodPost, api+"/orders", longOrder)
			}
		})
	}
	clients.Wait()
	return <-result
}

func fetch(t *testing.T, method, url, body string) []byte {
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	if err != nil {
		t.Error(err)
		return nil
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Error(err)
		return nil
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= 300 {
		t.Errorf("%s %s: %s: %s (%v)", method, url, response.Status, data, err)
	}
	return data
}
