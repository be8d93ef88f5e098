package business

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/web"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// wantSame compares by JSON, since equal decimals may differ in memory.
func wantSame(t *testing.T, got, want any) {
	t.Helper()
	if got, want := string(must(json.Marshal(got))), string(must(json.Marshal(want))); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// The files are what the release 3ce25ba made of orders and receipt. Never write them again.
func TestWhatTheLastReleaseStored(t *testing.T) {
	var got []Order
	if err := msgpack.Unmarshal(must(os.ReadFile("testdata/orders.msgpack")), &got); err != nil {
		t.Fatal(err)
	}
	if wantSame(t, got, orders()); got[1].Fee.Exponent() != -2 {
		t.Errorf("1.50 has lost its scale, and is %v", got[1].Fee)
	}

	stored := must(os.ReadFile("testdata/receipt.binpb"))
	var read Receipt
	if err := protobuf.Unmarshal(stored, &read); err != nil || !reflect.DeepEqual(read, receipt()) {
		t.Errorf("got %v, %v", read, err)
	}
	if written := must(protobuf.Marshal(receipt())); string(written) != string(stored) {
		t.Errorf("wrote % x; want % x", written, stored)
	}
}

func run(t *testing.T, program string, args ...string) {
	t.Helper()
	if out, err := exec.Command(program, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
}

// python is Debian's, which has the packages python3-msgpack and python3-protobuf.
const python = "/usr/bin/python3"

func TestAClientInPython(t *testing.T) {
	_, err := exec.LookPath("protoc")
	if err == nil {
		err = exec.Command(python, "-c", "import msgpack, google.protobuf").Run()
	}
	if err != nil && os.Getenv("CI") != "true" {
		t.Skipf("this needs protoc, and %s with msgpack and protobuf: %v", python, err)
	}
	folder := t.TempDir()
	command := filepath.Join(folder, "brisk")
	run(t, "go", "-C", "../..", "build", "-buildvcs=false", "-o", command, "./cmd/brisk")
	run(t, command, "proto", "-o", filepath.Join(folder, "order.proto"), ".", "Order")
	run(t, "protoc", "-I"+folder, "--python_out="+folder, "order.proto")

	received := make(chan Order, 4)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			web.Respond(w, r, http.StatusOK, orders()[must(strconv.Atoi(r.URL.Path[1:]))], web.Config{})
		} else if order, ok := web.Bind[Order](w, r, web.Config{}); ok {
			received <- order
		}
	}))
	defer server.Close()
	run(t, python, "-B", "testdata/client.py", server.URL, folder)

	if len(received) != cap(received) {
		t.Fatalf("the client has sent %d orders", len(received))
	}
	for i := range cap(received) {
		want := orders()[i%2]
		want.Price = want.Price.Add(want.Price)
		wantSame(t, <-received, want)
	}
}
