package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/web"
)

// A reading is what the clients are sent. testdata/reading.proto has it too.
type reading struct {
	N    int64  `json:"n" proto:"1"`
	Text string `json:"text" proto:"2"`
}

func (r reading) EventID() string   { return fmt.Sprint(r.N) }
func (r reading) EventName() string { return []string{"", "odd"}[r.N%2] }

// readings are of every size up to several writes, and try to pass for events.
func readings(count int) (list []reading) {
	for n := range count {
		list = append(list, reading{int64(n), strings.Repeat(fmt.Sprint("é\n\nid: 99\rdata: ", n, "\u2028"), n*n%2000)})
	}
	return list
}

var compressing = web.Config{}.WithCompression(true)

// need skips a test whose tool is missing, other than in CI.
func need(t *testing.T, program string, args ...string) {
	t.Helper()
	if err := exec.Command(program, args...).Run(); err != nil && os.Getenv("CI") == "true" {
		t.Fatalf("%s %q: %v", program, args, err)
	} else if err != nil {
		t.Skipf("%s %q: %v", program, args, err)
	}
}

func run(t *testing.T, stdin []byte, program string, args ...string) (stdout, stderr string) {
	t.Helper()
	var log strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stdin, command.Stderr = bytes.NewReader(stdin), &log
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, &log)
	}
	return string(out), log.String()
}

func serveReadings(t *testing.T, all []reading) (url string) {
	store, mux := cache.NewEncoded[int](cache.Options{}), http.NewServeMux()
	mux.HandleFunc("POST /echo", func(w http.ResponseWriter, r *http.Request) {
		if list, ok := web.Bind[[]reading](w, r, compressing); ok {
			web.Respond(w, r, http.StatusOK, list, compressing)
		}
	})
	mux.HandleFunc("GET /cached", func(w http.ResponseWriter, r *http.Request) {
		web.RespondCached(w, r, store, 0, func(context.Context) ([]reading, error) { return all, nil }, compressing)
	})
	mux.HandleFunc("GET /stream", func(w http.ResponseWriter, r *http.Request) {
		web.Stream(w, r, func(yield func(reading, error) bool) {
			for _, row := range all {
				if !yield(row, nil) {
					return
				}
			}
			if r.URL.Query().Has("fail") {
				yield(reading{}, &web.Problem{Status: http.StatusConflict})
			}
		}, compressing)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

var curlFlags = []string{"--disable", "--noproxy", "*", "--silent", "--show-error", "--fail", "--compressed", "--dump-header", "/dev/stderr"}

func TestCurl(t *testing.T) {
	need(t, "curl", "--version")
	need(t, "zstd", "--version")
	all := readings(100)
	url, text := serveReadings(t, all), must(json.Marshal(all))
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	must(z.Write(text))
	must(0, z.Close())
	framed, _ := run(t, text, "zstd", "-19") // whose window is the largest that is allowed

	for coding, body := range map[string][]byte{"gzip": zipped.Bytes(), "zstd": []byte(framed)} {
		curl := func(args ...string) (string, string) {
			return run(t, body, "curl", append(append(args, "-H", "Accept-Encoding: "+coding), curlFlags...)...)
		}
		for _, args := range [][]string{
			{url + "/cached"}, {url + "/cached"}, {url + "/stream"},
			{url + "/echo", "--json", "@-", "-H", "Content-Encoding: " + coding},
		} {
			got, headers := curl(args...)
			if strings.TrimSpace(got) != string(text) || !strings.Contains(headers, "Content-Encoding: "+coding) {
				t.Errorf("%s, %q: got %d bytes for %d, and\n%s", coding, args, len(got), len(text), headers)
			}
		}
		tagFile := t.TempDir() + "/etag"
		curl(url+"/cached", "--etag-save", tagFile)
		if _, headers := curl(url+"/cached", "--etag-compare", tagFile); !strings.Contains(headers, " 304 ") {
			t.Errorf("%s, with the ETag: got\n%s", coding, headers)
		}
		cutOff := exec.CommandContext(t.Context(), "curl", append([]string{url + "/stream?fail", "-H", "Accept-Encoding: " + coding}, curlFlags...)...)
		cutOff.Stdout = io.Discard
		if err := cutOff.Run(); err == nil {
			t.Errorf("%s: a stream that was cut off has passed for whole", coding)
		}
	}
}

// python is Debian's, which has the packages python3-msgpack and python3-protobuf.
const python = "/usr/bin/python3"

func TestPythonReadsBinaryStreams(t *testing.T) {
	need(t, python, "-c", "import msgpack, google.protobuf")
	need(t, "protoc", "--version")
	all, folder := readings(100), t.TempDir()
	run(t, nil, "protoc", "-Itestdata", "--python_out="+folder, "reading.proto")
	run(t, must(json.Marshal(all)), python, "-B", "testdata/streams.py", serveReadings(t, all)+"/stream", folder)
}
