package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	ginjson "github.com/gin-gonic/gin/codec/json"
)

func init() { gin.SetMode(gin.TestMode) }

// order is as the service writes it.
const order = `{"id":"o1","number":7,"status":"open","currency":"USD","subtotal":20.5,"tax":0.25,"discount":1,` +
	`"paid":true,"note":"\"fragile\"\n\u003chandle \u0026 care\u003e","created_at":"2026-01-02T03:04:05.678Z","shipped_at":null,` +
	`"customer":{"id":"c1","name":"Ada","email":"ada@example.com","age":36,"active":true,"balance":-3.75,"currency":"EUR",` +
	`"country":"DE","bio":"","created_at":"2025-01-01T00:00:00+01:00","labels":{"a":"1","b":"2"},"tags":["café"]},` +
	`"billing":{"street":"Porch 1","city":"Zürich","zip":"8001","country":"CH"},` +
	`"shipping":{"street":"Porch 2","city":"Kyoto","zip":"600","country":"JP"},` +
	`"items":[{"sku":"a","title":"lamp","quantity":1,"price":10},{"sku":"b","title":"cable","quantity":2,"price":5.25}],` +
	`"signature":"c2lnbmVk","gateway":{"ref":"x","attempts":1}}`

func orderWith(old, replacement string) string { return strings.Replace(order, old, replacement, 1) }

// exchanges run in order on one store. Each response has the status and contains the text.
var exchanges = []struct {
	request, body string
	status        int
	text          string
}{
	{"GET /devices", "", 200, `{"devices":[{"id":"d1","name":"kitchen light","type":"light","state":"off","attributes":{"brightness":0,`},
	{"GET /devices?page=3", "", 200, `{"devices":[{"id":"d101",`},
	{"GET /devices?page=4", "", 200, `{"devices":[],"total":120,"request_id":"r1"}`},
	{"GET /devices?page=9223372036854775807", "", 200, `{"devices":[],`},
	{"GET /devices?page=0", "", 400, "page must be"},
	{"GET /devices?page=x", "", 400, "page must be"},

	{"GET /orders/o1", "", 404, "nothing with this ID"},
	{"POST /orders", order, 201, order},
	{"POST /orders", orderWith(`"quantity":2`, `"quantity":0`), 422, "items[1].quantity must satisfy min=1"},
	{"POST /orders", orderWith(`"JP"`, `"XX"`), 422, "shipping.country must satisfy iso3166_1_alpha2"},
	{"POST /orders", orderWith(`ada@`, `ada`), 422, "customer.email must satisfy email"},
	{"POST /orders", orderWith(`"open"`, `"lost"`), 422, "status must satisfy oneof"},
	{"POST /orders", orderWith(`+01:00`, `+24:00`), 0, `{"error":`}, // 400 if the decoder is strict, or else 422
	{"POST /orders", `{}`, 422, "id must satisfy required"},
	{"POST /orders", orderWith(`7`, `"7"`), 400, "not JSON"},
	{"POST /orders", order[:200], 400, "not JSON"},
	{"POST /orders", "", 400, "not JSON"},
	{"POST /orders", orderWith("fragile", strings.Repeat("x", maxBodyBytes)), 413, "larger than 262144 bytes"},
	{"GET /orders/o1", "", 200, order},

	{"PATCH /devices/d2", `{"state":"on"}`, 200, `"name":"hallway sensor","type":"sensor","state":"on","attributes":{"brightness":1,`},
	{"PATCH /devices/d2", `{"name":"<b>","attributes":null}`, 200, `"name":"\u003cb\u003e","type":"sensor","state":"on","attributes":null`},
	{"PATCH /devices/d3", `{"attributes":{"z":[1.5],"a":null}}`, 200, `"attributes":{"a":null,"z":[1.5]}`},
	{"PATCH /devices/d2", `{"name":null,"state":"off"}`, 422, "name must satisfy required"},
	{"PATCH /devices/d2", `{"state":1}`, 400, "not JSON"},
	{"PATCH /devices/none", `{}`, 404, "nothing with this ID"},
	{"GET /devices/export", "", 200, "}\n" + `{"id":"d2","name":"\u003cb\u003e","type":"sensor","state":"on","attributes":null,`},
}

func send(router http.Handler, request, body string, headers ...string) *httptest.ResponseRecorder {
	method, target, _ := strings.Cut(request, " ")
	r := httptest.NewRequest(method, target, strings.NewReader(body))
	r.Header.Set("X-Request-Id", "r1")
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Set(name, value)
	}
	w := httptest.NewRecorder()
	router.ServeHTTP(w, r)
	return w
}

func TestLibrariesGiveTheSameAnswers(t *testing.T) {
	clock := regexp.MustCompile(`"last_updated":"[^"]+"`)
	reference := make([]string, len(exchanges))
	inUse := map[reflect.Type]bool{}
	for _, library := range libraries {
		if err := useLibrary(library); err != nil {
			t.Fatal(err)
		}
		inUse[reflect.TypeOf(ginjson.API)] = true
		router := newRouter(newStore(sampleDevices(120)))
		for i, e := range exchanges {
			w := send(router, e.request, e.body)
			if e.status != 0 && w.Code != e.status || !strings.Contains(w.Body.String(), e.text) {
				t.Errorf("%s: exchange %d, %s: got %d %.300s, want %d with %s", library, i, e.request, w.Code, w.Body, e.status, e.text)
			}
			answer := fmt.Sprint(w.Code, w.Header(), clock.ReplaceAllString(w.Body.String(), ""))
			if library == "std" {
				reference[i] = answer
			} else if answer != reference[i] {
				t.Errorf("%s: exchange %d, %s: got %.300s, but std gives %.300s", library, i, e.request, answer, reference[i])
			}
		}
	}
	if len(inUse) != len(libraries) || useLibrary("other") == nil {
		t.Errorf("the flag picked %v, or took an unknown name", inUse)
	}
}

func TestExportCanBeLoaded(t *testing.T) {
	export := send(newRouter(newStore(sampleDevices(120))), "GET /devices/export", "").Body.String()
	load := func(text string) ([]Device, error) {
		path := filepath.Join(t.TempDir(), "devices.ndjson")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return initialDevices(path)
	}
	devices, err := load(export)
	if err != nil || len(devices) != 120 || send(newRouter(newStore(devices)), "GET /devices/export", "").Body.String() != export {
		t.Errorf("loaded %d devices, which export differently: %v", len(devices), err)
	}
	for _, bad := range []string{"{", "{}"} {
		if _, err := load(export + bad); err == nil || !strings.Contains(err.Error(), "device 121") {
			t.Errorf("after %s: got %v, want an error about device 121", bad, err)
		}
	}
}

func TestFailedExportIsCutOff(t *testing.T) {
	devices := sampleDevices(120)
	devices[100].Attributes["brightness"] = math.NaN()
	router := newRouter(newStore(devices))
	for _, library := range libraries {
		if err := useLibrary(library); err != nil {
			t.Fatal(err)
		}
		server := httptest.NewServer(router)
		response, err := server.Client().Get(server.URL + "/devices/export")
		if err != nil {
			t.Fatal(err)
		}
		if body, err := io.ReadAll(response.Body); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%s: got %d bytes and %v, want a body that is cut off", library, len(body), err)
		}
		response.Body.Close()
		server.Close()
	}
}

func TestPanicIsAnswered(t *testing.T) {
	defer func(log io.Writer) { gin.DefaultErrorWriter = log }(gin.DefaultErrorWriter)
	var log strings.Builder
	gin.DefaultErrorWriter = &log
	if w := send(newRouter(nil), "GET /devices", ""); w.Code != http.StatusInternalServerError || !strings.Contains(log.String(), "panic") {
		t.Errorf("without a store: got %d and the log %q, want 500 and a report of the panic", w.Code, &log)
	}
}

func TestStoreKeepsTheLatestOrders(t *testing.T) {
	s := newStore(nil)
	for i := range 2 * (maxOrders + 10) {
		s.putOrder(&Order{ID: fmt.Sprint(i / 2)})
	}
	if len(s.orders) != maxOrders || s.orders["9"] != nil || s.orders["10"] == nil {
		t.Errorf("the store has %d orders, want the last %d", len(s.orders), maxOrders)
	}
}
