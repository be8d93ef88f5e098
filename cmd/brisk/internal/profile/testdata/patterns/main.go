// Patterns profiles each slow pattern, and a near miss of it, under the label "scenario".
//
//	patterns cpu|allocs FILE
//
// An allocation profile has no labels, but each scenario is a function of that name.
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/binary"
	"encoding/gob"
	"encoding/json"
	"encoding/pem"
	"encoding/xml"
	"fmt"
	"io"
	"log"
	"math"
	"net/http"
	"os"
	"reflect"
	"runtime"
	"runtime/pprof"
	"strconv"
	"strings"
	"time"

	briskjson "github.com/brisk-go/brisk/encoding/json"
)

type item struct {
	ID    int
	Name  string
	Ready bool
}

type loose struct{ Items any }

type tree struct{ Child *tree }

type printed int

func (p printed) MarshalJSON() ([]byte, error) { return []byte(fmt.Sprintf(`"%08d-%x"`, p, p)), nil }

type appended int

func (a appended) MarshalJSON() ([]byte, error) { return strconv.AppendInt(nil, int64(a), 10), nil }

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func fill[T any](n int, element func(int) T) []T {
	list := make([]T, n)
	for i := range list {
		list[i] = element(i)
	}
	return list
}

var (
	items     = fill(50, func(i int) item { return item{i, "a name", true} })
	itemsJSON = must(json.Marshal(items))
	looseJSON = must(json.Marshal(loose{items}))
	looseItem = loose{fill(50, func(i int) any { return map[string]any{"ID": i} })}
	rowsJSON  = must(json.Marshal(fill(50, func(int) [][1]int { return make([][1]int, 5) })))
	lines     = bytes.Repeat([]byte("{}\n"), 50)
	blob      = make([]byte, 24<<10)
	floats    = fill(100, func(i int) float64 { return math.Sqrt(float64(i + 2)) })
	printeds  = make([]printed, 50)
	appendeds = make([]appended, 50)
	feed      = []byte("<r><Title>t</Title>" + strings.Repeat("<Item><ID>1</ID><Name>n</Name></Item>", 50) + "</r>")
	key       = pem.EncodeToMemory(&pem.Block{Type: "KEY", Bytes: x509.MarshalPKCS1PrivateKey(must(rsa.GenerateKey(rand.Reader, 1024)))})
	deepJSON  = []byte(strings.Repeat(`{"Child":`, 300) + "null" + strings.Repeat("}", 300))
	zipped    = zip(itemsJSON)
	null      = must(os.OpenFile(os.DevNull, os.O_WRONLY, 0))

	buffer     bytes.Buffer
	rows       [][][1]int
	room       = make([]byte, 0, 64<<10)
	gobEncoder = gob.NewEncoder(io.Discard)
	unzipper   gzip.Reader
	types      int
	text       string
	sum        [32]byte
)

func zip(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	must(w.Write(data))
	check(w.Close())
	return out.Bytes()
}

func newType() any {
	types++
	fields := fill(8, func(i int) reflect.StructField {
		return reflect.StructField{Name: fmt.Sprintf("F%d_%d", types, i), Type: reflect.TypeFor[int]()}
	})
	return reflect.New(reflect.StructOf(fields)).Interface()
}

type (
	writer  = http.ResponseWriter
	request = *http.Request
)

func typedDecode(writer, request)  { check(json.Unmarshal(itemsJSON, new([50]item))) }
func typedEncode(writer, request)  { check(json.NewEncoder(io.Discard).Encode(items)) }
func briskDecode(writer, request)  { check(briskjson.Unmarshal(itemsJSON, new([50]item))) }
func briskAny(writer, request)     { check(briskjson.Unmarshal(looseJSON, new(loose))) }
func anyDecode(writer, request)    { check(json.Unmarshal(looseJSON, new(any))) }
func anyField(writer, request)     { check(json.NewEncoder(io.Discard).Encode(looseItem)) }
func coldType(writer, request)     { must(json.Marshal(newType())) }
func briskCold(writer, request)    { must(briskjson.Marshal(newType())) }
func freshTarget(writer, request)  { check(json.Unmarshal(rowsJSON, new([][][1]int))) }
func reusedTarget(writer, request) { check(json.Unmarshal(rowsJSON, &rows)) }
func marshalBlob(writer, request)  { must(io.Discard.Write(must(json.Marshal(blob)))) }
func freshBuffer(writer, request)  { check(json.NewEncoder(new(bytes.Buffer)).Encode(blob)) }
func toString(writer, request)     { text = string(must(briskjson.Append(room, blob))) }
func toBytes(writer, request)      { must(briskjson.Append(room, blob)) }
func printing(writer, request)     { must(json.Marshal(printeds)) }
func appending(writer, request)    { must(json.Marshal(appendeds)) }
func longFloats(writer, request)   { must(json.Marshal(floats)) }
func indented(writer, request)     { must(json.MarshalIndent(items, "", "  ")) }
func freshGob(writer, request)     { check(gob.NewEncoder(io.Discard).Encode(items[0])) }
func reusedGob(writer, request)    { check(gobEncoder.Encode(items[0])) }
func fewElements(writer, request)  { check(xml.Unmarshal(feed, new(struct{ Title string }))) }
func allElements(writer, request)  { check(xml.Unmarshal(feed, new(struct{ Item []item }))) }
func pemOnly(writer, request)      { pem.Decode(key) }
func deep(writer, request)         { check(json.Unmarshal(deepJSON, new(tree))) }
func toFile(writer, request)       { check(briskjson.NewEncoder(null).Encode(1)) }

func reusedBuffer(writer, request) {
	buffer.Reset()
	check(json.NewEncoder(&buffer).Encode(blob))
}

func grownResponse(writer, request) {
	var list []item
	for range 1000 {
		list = append(list, items[0])
	}
	must(briskjson.Append(room, list))
}

func pemAndKey(writer, request) {
	block, _ := pem.Decode(key)
	must(x509.ParsePKCS1PrivateKey(block.Bytes))
}

func fromGzip(writer, request) {
	check(unzipper.Reset(bytes.NewReader(zipped)))
	check(briskjson.NewDecoder(&unzipper).Decode(new([50]item)))
}

func loopBody(writer, request) {
	for _, err := range briskjson.ReadLines[item](bytes.NewReader(lines), briskjson.Config{}) {
		check(err)
		sum = sha256.Sum256(blob)
	}
}

func hashing(writer, request) {
	for i := 0; i < len(blob); i += 8 {
		binary.BigEndian.PutUint64(room[i:i+8], binary.LittleEndian.Uint64(blob[i:]))
	}
	sum = sha256.Sum256(blob)
}

// These run outside any request.
func batchDecode(w writer, r request) { typedDecode(w, r) }
func batchEncode(w writer, r request) { marshalBlob(w, r) }
func batchCold(w writer, r request)   { coldType(w, r) }
func batchIndent(w writer, r request) { indented(w, r) }

var scenarios = []http.HandlerFunc{
	typedDecode, typedEncode, briskDecode, briskAny, anyDecode, anyField, freshTarget, reusedTarget, grownResponse,
	marshalBlob, freshBuffer, reusedBuffer, toString, toBytes, printing, appending, longFloats, indented,
	freshGob, reusedGob, fewElements, allElements, pemAndKey, pemOnly, deep, toFile, fromGzip, loopBody, hashing,
	batchDecode, batchEncode, batchIndent, coldType, briskCold, batchCold,
}

func each(run func(name string, step func())) {
	for _, scenario := range scenarios {
		name := strings.TrimPrefix(runtime.FuncForPC(reflect.ValueOf(scenario).Pointer()).Name(), "main.")
		if strings.HasPrefix(name, "batch") {
			run(name, func() { scenario(nil, nil) })
		} else {
			run(name, func() { scenario.ServeHTTP(nil, nil) })
		}
	}
}

var stats runtime.MemStats

func allocations() uint64 {
	runtime.ReadMemStats(&stats)
	return stats.Mallocs
}

// threadTime returns the thread's CPU time on Linux, so that a busy machine gives as many samples.
func threadTime() (d time.Duration) {
	must(fmt.Sscan(string(must(os.ReadFile("/proc/thread-self/schedstat"))), &d))
	return d
}

func main() {
	runtime.LockOSThread()
	runtime.MemProfileRate = 0
	each(func(_ string, step func()) { step() })
	out := must(os.Create(os.Args[2]))
	if os.Args[1] == "allocs" {
		runtime.MemProfileRate = 1
		each(func(_ string, step func()) {
			for i, end := 0, allocations()+2000; i < 110 && allocations() < end; i++ {
				step()
			}
		})
		runtime.GC()
		check(pprof.Lookup("allocs").WriteTo(out, 0))
	} else {
		runtime.SetCPUProfileRate(250) // it holds, though StartCPUProfile complains
		check(pprof.StartCPUProfile(out))
		each(func(name string, step func()) {
			pprof.Do(context.Background(), pprof.Labels("scenario", name), func(context.Context) {
				for end := threadTime() + 1400*time.Millisecond; threadTime() < end; {
					for start := time.Now(); time.Since(start) < 100*time.Millisecond; {
						for range 20 {
							step()
						}
					}
				}
			})
		})
		pprof.StopCPUProfile()
	}
	check(out.Close())
}
