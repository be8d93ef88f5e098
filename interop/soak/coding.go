package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
)

var codings = []string{"gzip", "zstd"}

var (
	zippers = sync.Pool{New: func() any { return must(gzip.NewWriterLevel(nil, gzip.BestSpeed)) }}
	framer  = must(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest)))
)

func compress(coding string, data []byte) []byte {
	if coding == "zstd" {
		return framer.EncodeAll(data, nil)
	}
	var out bytes.Buffer
	zipper := zippers.Get().(*gzip.Writer)
	defer zippers.Put(zipper)
	zipper.Reset(&out)
	_, _ = zipper.Write(data) // a Buffer never fails
	_ = zipper.Close()
	return out.Bytes()
}

// compressed returns r with its body in either coding.
func (r request) compressed() request {
	coding := pick(codings...)
	r.body = compress(coding, r.body)
	return r.with("Content-Encoding: " + coding)
}

const acceptEncoding = "Accept-Encoding: "

// takingAnyCoding returns r asking for one of the codings, or for none.
func (r request) takingAnyCoding() request {
	return r.with(acceptEncoding + pick("identity", pick(codings...)))
}

// checkCoding demands that a long response be in the coding that was asked for.
func checkCoding(r request, got response) error {
	coding := got.header.Get("Content-Encoding")
	asked := slices.ContainsFunc(codings, func(c string) bool { return slices.Contains(r.headers, acceptEncoding+c) })
	if coding != "" && !slices.Contains(r.headers, acceptEncoding+coding) || coding == "" && asked && len(got.body) >= 1<<10 {
		return faultf(wrongBody, "the response to %s has the coding %q", strings.Join(r.headers, "; "), coding)
	}
	return nil
}

// expanded returns a response's body with its coding undone.
func expanded(raw *http.Response) (io.ReadCloser, error) {
	switch raw.Header.Get("Content-Encoding") {
	case "gzip":
		return gzip.NewReader(raw.Body)
	case "zstd":
		return must(zstd.NewReader(raw.Body, zstd.WithDecoderConcurrency(1))).IOReadCloser(), nil
	}
	return io.NopCloser(raw.Body), nil
}

func readExpanded(raw *http.Response) ([]byte, error) {
	body, err := expanded(raw)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	return io.ReadAll(body)
}

const bombBytes = 256 << 20

// bombs has, for each coding, at most some 300 kB that hold bombBytes of spaces.
var bombs = sync.OnceValue(func() map[string][]byte {
	const partBytes = 4 << 20
	bombs := map[string][]byte{}
	for _, coding := range codings {
		bombs[coding] = bytes.Repeat(compress(coding, bytes.Repeat([]byte(" "), partBytes)), bombBytes/partBytes)
	}
	return bombs
})

// hugeWindow is an empty frame of zstd that asks for a window of a gibibyte.
const hugeWindow = "\x28\xb5\x2f\xfd\x00\xa0\x01\x00\x00"
