//go:build go1.27

package jsonv2

import (
	v1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"net/http"
	"time"

	fast "github.com/brisk-go/brisk/encoding/json/v2"
)

type Job struct {
	Name    string         `json:"name,case:ignore"`
	Timeout time.Duration  `json:"timeout"`
	Rest    jsontext.Value `json:",embed"`
}

type Reply struct{ Text string }

func targets(data []byte, r io.Reader, dec *jsontext.Decoder, options []json.Options) {
	var reply Reply
	_ = json.Unmarshal(data, reply)                                   // want nonpointer pass a pointer
	_ = fast.UnmarshalRead(r, reply, fast.RejectUnknownMembers(true)) // want nonpointer pass a pointer
	_ = json.UnmarshalDecode(dec, reply, options...)                  // want nonpointer pass a pointer
	_ = json.Unmarshal(data, &reply, json.RejectUnknownMembers(true))
	_ = fast.UnmarshalRead(r, &reply, options...)
}

func values(w io.Writer, job *Job, options []json.Options) {
	_ = fast.MarshalWrite(w, make(chan int), options...) // want unsupportedtype chan int
	_, _ = json.Marshal(job)                             // want unsupportedtype job.Timeout
	_ = fast.MarshalWrite(w, []time.Duration{1})         // want unsupportedtype FormatDurationAsNano
	_, _ = json.Marshal(job, v1.FormatDurationAsNano(true))
	_, _ = v1.Marshal(job)
}

func serve(w http.ResponseWriter, r *http.Request) {
	var reply Reply
	_ = json.UnmarshalRead(r.Body, &reply) // want unboundedbody no limit
	data, _ := fast.Marshal(reply)         // want marshalwrite json.MarshalWrite
	_, _ = w.Write(data)
}

func serveIndented(w http.ResponseWriter, r *http.Request) {
	_ = json.MarshalWrite(w, Reply{}, jsontext.WithIndent("  ")) // want indent always indented
}

func serveWell(w http.ResponseWriter, r *http.Request) {
	var reply Reply
	_ = json.UnmarshalRead(http.MaxBytesReader(w, r.Body, 1<<20), &reply)
	_ = json.MarshalWrite(w, reply)
}
