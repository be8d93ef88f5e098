package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// TestProfileAgreesWithPprof gives "brisk profile" and "go tool pprof" one profile of the service.
func TestProfileAgreesWithPprof(t *testing.T) {
	file := filepath.Join(t.TempDir(), "cpu.pprof")
	if err := os.WriteFile(file, profileUnderLoad(t), 0o600); err != nil {
		t.Fatal(err)
	}
	type place struct{ Function, File string }
	var report struct {
		Serialization   struct{ Percent float64 }
		Handlers, Sites []place
	}
	if err := json.Unmarshal(runGo(t, "-C", "../..", "run", "./cmd/brisk", "profile", "--json", file), &report); err != nil {
		t.Fatal(err)
	}

	// Reading the body and writing the response lie under the codec, but are not its work.
	top := runGo(t, "tool", "pprof", "-top", "-nodefraction=0", "-symbolize=none",
		`-focus=^encoding/json[./]`, `-ignore=\.\(\*(maxBytesReader|responseWriter)\)\.(Read|Write)$`, file)
	match := regexp.MustCompile(`accounting for \S+, ([\d.]+)% of`).FindSubmatch(top)
	if match == nil {
		t.Fatalf("pprof gave no share:\n%s", top)
	}
	want, err := strconv.ParseFloat(string(match[1]), 64)
	got := report.Serialization.Percent
	t.Logf("brisk profile: %.2f%%; go tool pprof: %.2f%%", got, want)
	if err != nil || want < 10 || math.Abs(got-want) > 1 {
		t.Errorf("brisk profile says %.2f%% and go tool pprof %.2f%% (%v)", got, want, err)
	}

	// The load leaves out two handlers, so they must not be named.
	loaded := []string{"main.api.createOrder", "main.api.exportDevices", "main.api.listDevices"}
	for name, places := range map[string][]place{"handlers": report.Handlers, "call sites": report.Sites} {
		var functions []string
		for _, p := range places {
			if filepath.Base(p.File) == "handlers.go" || name == "handlers" {
				functions = append(functions, p.Function)
			}
		}
		slices.Sort(functions)
		if !slices.Equal(slices.Compact(functions), loaded) {
			t.Errorf("the %s are %v, want %v", name, places, loaded)
		}
	}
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

// profileUnderLoad starts the service with encoding/json, and returns two seconds of its profile.
func profileUnderLoad(t *testing.T) []byte {
	program := filepath.Join(t.TempDir(), "service.exe")
	runGo(t, "build", "-o", program, ".")
	service := exec.Command(program, "-json", "std", "-addr", "127.0.0.1:0", "-debug", "0")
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

	profile := make(chan []byte, 1)
	go func() { profile <- fetch(t, http.MethodGet, debug+"/debug/pprof/profile?seconds=2", "") }()
	longOrder := orderWith(`"items":[`, `"items":[`+strings.Repeat(`{"sku":"a","title":"lamp","quantity":1,"price":10},`, 100))
	var clients sync.WaitGroup
	for range 2 {
		clients.Go(func() {
			for len(profile) == 0 && !t.Failed() {
				fetch(t, http.MethodGet, api+"/devices", "")
				fetch(t, http.MethodGet, api+"/devices?page=2", "")
				fetch(t, http.MethodGet, api+"/devices/export", "")
				fetch(t, http.MethodPost, api+"/orders", longOrder)
			}
		})
	}
	clients.Wait()
	return <-profile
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
