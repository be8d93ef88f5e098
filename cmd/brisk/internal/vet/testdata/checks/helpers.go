package checks

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
)

func throughHelpers(w http.ResponseWriter, r *http.Request) {
	data, _ := json.Marshal(item) // want marshalwrite web.Respond
	sendBytes(w, data)
	data, _ = json.Marshal(item) // want marshalwrite
	fmt.Fprintf(w, "data: %s\n\n", data)
	data, _ = json.Marshal(item) // want marshalwrite
	io.Copy(w, bytes.NewReader(data))
	data, _ = json.Marshal(item)
	sendAndKeep(w, data)

	parseFrom(r.Body, item) // want nonpointer
	parseFrom(r.Body, &item)
	parseFrom(r.Body, nil)
	parseSome(r.Body)
	sendValue(w, throughHelpers) // want unsupportedtype
	sendEither(w, throughHelpers)
	sendNested(w, item, 2)

	var names []string
	for _, item := range items {
		names = append(names, item.Name)
	}
	sendValue(w, names) // want collectedslice
}

func sendBytes(w io.Writer, data []byte) { w.Write(data) }

func sendAndKeep(w io.Writer, data []byte) {
	w.Write(data)
	kept = data
}

func parseFrom(r io.Reader, v any) {
	if v != nil {
		json.NewDecoder(r).Decode(v) // want unboundedbody
	}
}

func parseSome(r io.Reader) {
	r = io.LimitReader(r, 100)
	io.ReadAll(r)
}

func sendValue(w io.Writer, v any) {
	e := json.NewEncoder(w)
	e.SetIndent("", " ") // want indent
	e.Encode(v)
}

func sendEither(w io.Writer, v any) {
	if _, ok := v.(Item); ok {
		json.NewEncoder(w).Encode(v)
	}
}

func sendNested(w io.Writer, v any, depth int) {
	if depth > 0 {
		sendNested(w, v, depth-1)
	}
	json.NewEncoder(w).Encode(v)
}

func PublishAll() {
	announce()
	for _, item := range items {
		publish(item)
	}
}

func announce() { gob.NewEncoder(out).Encode(item) }

func publish(item Item) { gob.NewEncoder(out).Encode(item) } // want gobpermessage
