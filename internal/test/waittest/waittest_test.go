package waittest

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/ascii85"
	"github.com/brisk-go/brisk/encoding/base32"
	"github.com/brisk-go/brisk/encoding/base64"
	"github.com/brisk-go/brisk/encoding/binary"
	"github.com/brisk-go/brisk/encoding/hex"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/slogjson"
	"github.com/brisk-go/brisk/web"
)

// A message uses the encoder's buffer, and each kind of its scratch space.
type message struct {
	Text   string
	Quoted string `json:",string"`
	Raw    json.RawMessage
	Counts map[int]int
	Extras map[string]any
}

func newMessage(text string) *message {
	m := &message{text, text, json.RawMessage(`["` + text + `"]`), map[int]int{}, map[string]any{}}
	for i := range len(text) / 128 {
		m.Counts[i], m.Extras[strconv.Itoa(i)] = i, nil
	}
	return m
}

// The modest message outgrows an encoder's first buffer.
var giant, modest = newMessage(Large), newMessage(Large[:4<<10])

func request(body io.Reader, accept string) *http.Request {
	r := httptest.NewRequest(http.MethodPost, "/", body)
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Accept", accept)
	return r
}

func TestBlockedWriters(t *testing.T) {
	for name, write := range map[string]func(*Peer, *message){
		"Encoder": func(p *Peer, m *message) { _ = json.NewEncoder(p).Encode(m) },
		"indenting Encoder": func(p *Peer, m *message) {
			e := json.NewEncoder(p)
			e.SetIndent("", " ")
			_ = e.Encode(m)
		},
		"Write":      func(p *Peer, m *message) { _ = json.Write(p, m) },
		"WriteArray": func(p *Peer, m *message) { _ = json.WriteArray(p, slices.Values([]*message{m, m, m}), json.Config{}) },
		"Respond":    func(p *Peer, m *message) { web.Respond(p, request(nil, "*/*"), http.StatusOK, m, web.Config{}) },
		"Stream": func(p *Peer, m *message) {
			web.Stream(p, request(nil, "*/*"), func(yield func(*message, error) bool) { yield(m, nil) }, web.Config{})
		},
		"slog":         func(p *Peer, m *message) { slog.New(slogjson.NewHandler(p, nil)).Info("", "m", m) },
		"binary.Write": func(p *Peer, m *message) { _ = binary.Write(p, binary.BigEndian, make([]uint32, len(m.Text)/4)) },
		"ascii85":      func(p *Peer, m *message) { _, _ = io.WriteString(ascii85.NewEncoder(p), m.Text) },
		"base32":       func(p *Peer, m *message) { _, _ = io.WriteString(base32.NewEncoder(base32.StdEncoding, p), m.Text) },
		"base64":       func(p *Peer, m *message) { _, _ = io.WriteString(base64.NewEncoder(base64.StdEncoding, p), m.Text) },
		"hex":          func(p *Peer, m *message) { _, _ = io.WriteString(hex.NewEncoder(p), m.Text) },
	} {
		t.Run(name, func(t *testing.T) {
			Check(t, func(p *Peer) {
				write(p, giant)
				_, _ = json.Marshal(giant)
			}, func(p *Peer) { write(p, modest) })
		})
	}
}

func TestBlockedReaders(t *testing.T) {
	text := `"` + Large + `"`
	roomy := web.Config{}.WithLimits(brisk.Limits{MaxBytes: 8 << 20})
	for name, read := range map[string]func(r io.Reader, size int){
		"Bind":        func(r io.Reader, _ int) { _, _ = web.Bind[string](new(Peer), request(r, "*/*"), roomy) },
		"binary.Read": func(r io.Reader, size int) { _ = binary.Read(r, binary.BigEndian, make([]uint32, size/4)) },
		"ascii85":     func(r io.Reader, _ int) { _, _ = io.Copy(io.Discard, ascii85.NewDecoder(r)) },
		"base32":      func(r io.Reader, _ int) { _, _ = io.Copy(io.Discard, base32.NewDecoder(base32.StdEncoding, r)) },
		"base64":      func(r io.Reader, _ int) { _, _ = io.Copy(io.Discard, base64.NewDecoder(base64.StdEncoding, r)) },
		"hex":         func(r io.Reader, _ int) { _, _ = io.Copy(io.Discard, hex.NewDecoder(r)) },
	} {
		t.Run(name, func(t *testing.T) {
			Check(t, func(*Peer) { read(strings.NewReader(text), len(text)) }, func(p *Peer) { read(p, 1<<10) })
		})
	}
}

// Each stream has sent a giant row of its own, and then a modest one.
func TestBlockedIterators(t *testing.T) {
	rows := func(p *Peer) func(func(*message, error) bool) {
		return func(yield func(*message, error) bool) {
			_ = yield(modest, nil) && yield(giant, nil) && yield(modest, nil)
			p.Wait()
		}
	}
	for name, stream := range map[string]func(*Peer){
		"WriteArray": func(p *Peer) { _ = json.WriteArray2(io.Discard, rows(p), json.Config{}) },
		"WriteLines": func(p *Peer) { _ = json.WriteLines2(io.Discard, rows(p), json.Config{}) },
		"Stream":     func(p *Peer) { web.Stream(new(Peer), request(nil, "application/x-ndjson"), rows(p), web.Config{}) },
		"no row yet": func(p *Peer) { _ = json.WriteLines(io.Discard, func(func(int) bool) { p.Wait() }, json.Config{}) },
	} {
		t.Run(name, func(t *testing.T) {
			// The clock stands still there, so no timer flushes the last row before the heap is measured.
			synctest.Test(t, func(t *testing.T) {
				Check(t, func(p *Peer) { web.Respond(p, request(nil, "*/*"), http.StatusOK, giant, web.Config{}) }, stream)
			})
		})
	}
}
