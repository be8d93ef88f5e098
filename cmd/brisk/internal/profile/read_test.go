package profile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"math"
	runtimepprof "runtime/pprof"
	"runtime/trace"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf8"

	pprof "github.com/google/pprof/profile"
)

func written(t testing.TB, write func(io.Writer) error) []byte {
	var data bytes.Buffer
	if err := write(&data); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func zipped(t testing.TB, data []byte) []byte {
	return written(t, func(w io.Writer) error {
		z := gzip.NewWriter(w)
		_, err := z.Write(data)
		return errors.Join(err, z.Close())
	})
}

type badInput struct {
	data []byte
	says string
}

func badInputs(t testing.TB) map[string]badInput {
	live := func(name string, debug int) []byte {
		return written(t, func(w io.Writer) error { return runtimepprof.Lookup(name).WriteTo(w, debug) })
	}
	changed := func(change func(*builder)) []byte {
		b := newBuilder().add(100, "main.main", "encoding/json.Marshal")
		change(b)
		return written(t, b.WriteUncompressed)
	}
	good := changed(func(*builder) {})
	corrupt := zipped(t, good)
	corrupt[len(corrupt)-6]++
	return map[string]badInput{
		"empty":         {nil, "empty"},
		"empty gzip":    {zipped(t, nil), "empty"},
		"cut gzip":      {zipped(t, good)[:40], "ends too soon"},
		"gzip header":   {[]byte("\x1f\x8b"), "ends too soon"},
		"corrupt gzip":  {corrupt, "damaged"},
		"cut":           {good[:len(good)/2], "damaged"},
		"gzip twice":    {zipped(t, zipped(t, good)), "not a pprof profile"},
		"executable":    {[]byte("\x7fELF\x02\x01\x01\x00"), "not a pprof profile"},
		"text":          {[]byte("404 page not found\n"), `text that starts with "404 page not found\n"`},
		"heap as text":  {live("heap", 1), "without ?debug"},
		"goroutine":     {live("goroutine", 0), "goroutine profile"},
		"mutex":         {live("mutex", 0), "mutex or block"},
		"block":         {live("block", 0), "mutex or block"},
		"threadcreate":  {live("threadcreate", 0), `measures "threadcreate"`},
		"trace":         {written(t, func(w io.Writer) error { defer trace.Stop(); return trace.Start(w) }), "execution trace"},
		"no samples":    {changed(func(b *builder) { b.Sample = nil }), "no samples"},
		"no types":      {changed(func(b *builder) { b.Sample, b.SampleType = nil, nil }), "what it measures"},
		"short sample":  {changed(func(b *builder) { b.Sample[0].Value = []int64{1} }), "damaged"},
		"difference":    {changed(func(b *builder) { b.add(-1, "main.main") }), "negative"},
		"overflow":      {changed(func(b *builder) { b.add(math.MaxInt64/10_000_000, "main.main") }), "overflows"},
		"unsymbolized":  {changed(func(b *builder) { b.Location[0].Line, b.Location[1].Line = nil, nil }), "no function names"},
		"lost location": {changed(func(b *builder) { b.Location = nil }), "damaged"},
		"not Go":        {written(t, newBuilder().add(100, "main=main.c").Write), "not of a Go program"},
	}
}

func TestBadInput(t *testing.T) {
	inputs := badInputs(t)
	inputs["tiny records"] = badInput{bytes.Repeat([]byte{0x12, 0}, 12<<20), "too many records"}
	inputs["tiny records after field 0"] = badInput{append([]byte{0, 0}, inputs["tiny records"].data...), "invalid field number"}
	b := newBuilder().add(1, "main.f")
	b.Location[0].Line = slices.Repeat(b.Location[0].Line, 10_000)
	b.Sample[0].Location = slices.Repeat([]*pprof.Location{b.Location[0]}, 10_000)
	inputs["inlining squared"] = badInput{encoded(t, &b.Profile), "too many records"}
	for name, input := range inputs {
		if _, err := Analyze(bytes.NewReader(input.data), nil); err == nil || !strings.Contains(err.Error(), input.says) {
			t.Errorf("%s: got %v, want an error with %q", name, err, input.says)
		}
	}
}

func TestGzipBombIsNotReadToItsEnd(t *testing.T) {
	bomb := bytes.NewReader(bytes.Repeat(zipped(t, make([]byte, 1<<20)), 1000))
	if _, err := parse(bomb, 2<<20); err == nil || !strings.Contains(err.Error(), "more than 2 MiB") || bomb.Len() < int(bomb.Size()/2) {
		t.Errorf("got %v, with %d bytes unread", err, bomb.Len())
	}
}

func TestReaderErrorSurfaces(t *testing.T) {
	failure := errors.New("the disk failed")
	for _, start := range []string{"", "\x0a\x04", "\x1f\x8b\x08"} {
		if _, err := Analyze(io.MultiReader(strings.NewReader(start), iotest.ErrReader(failure)), nil); !errors.Is(err, failure) {
			t.Errorf("after %q: got %v", start, err)
		}
	}
}

var hostileNames = []string{
	`</script><script>document.title="owned"</script>`, `"><img src=x onerror=alert(1)>`, "<!--<script>",
	"\x1b[2J\x1b]0;owned\a\r\n", "\u009b31m\u202e\u2028\xff\x00",
}

func hostileProfile() *builder {
	b := newBuilder()
	for _, name := range hostileNames {
		b.add(100, "net/http.HandlerFunc.ServeHTTP", "main.a", "main.b", "encoding/json.Marshal", "reflect.Value.Field")
		for _, f := range b.Function {
			if f.Name == "main.a" || f.Name == "main.b" {
				f.Name, f.Filename = f.Name+name, name
			}
		}
		clear(b.locations)
	}
	return b
}

func checkPrintable(t *testing.T, text string) {
	t.Helper()
	if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) {
		t.Fatalf("unprintable characters in %q", text)
	}
}

// checkPage checks that a page has only its own two scripts, and nothing that it would fetch.
func checkPage(t *testing.T, r *Report, title string) {
	t.Helper()
	page, err := r.HTML(title)
	if err != nil {
		t.Fatal(err)
	}
	checkPrintable(t, page)
	for tag, want := range map[string]int{"<script": 2, "</script": 2, "<style": 1, "<link": 1, "<img": 0, "<!--": 0} {
		if got := strings.Count(page, tag); got != want {
			t.Fatalf("the page has %d of %s, want %d", got, tag, want)
		}
	}
	// The policy blocks the script and the style unless they arrive unchanged.
	for _, part := range []string{"<script>" + pageJS + "</script>", "<style>" + pageCSS + "</style>", "default-src &#39;none&#39;"} {
		if !strings.Contains(page, strings.ReplaceAll(part, "\r\n", "\n")) {
			t.Fatalf("the page lacks %.40q", part)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	r := hostileProfile().report(t)
	checkPrintable(t, r.Text())
	checkPage(t, r, strings.Join(hostileNames, ""))
	if want := `  \x1b[2J\x1b]0;owned\x07\x0d\x0a`; !strings.Contains(r.Text(), want) {
		t.Errorf("the text lacks %s:\n%s", want, r.Text())
	}
}

func FuzzAnalyze(f *testing.F) {
	for _, input := range badInputs(f) {
		f.Add(input.data[:min(len(input.data), 2000)])
	}
	f.Add(written(f, hostileProfile().WriteUncompressed))
	f.Add(written(f, randomProfile(1, 30, 8).WriteUncompressed))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := Analyze(bytes.NewReader(data), nil)
		if err != nil {
			checkPrintable(t, err.Error())
			return
		}
		checkSums(t, r)
		checkPrintable(t, r.Text())
		checkPage(t, r, "fuzz")
	})
}
