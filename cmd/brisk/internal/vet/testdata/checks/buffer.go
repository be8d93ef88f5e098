package checks

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"net/http"
	"sync"

	"github.com/brisk-go/brisk/encoding/gobstream"
	"github.com/brisk-go/brisk/encoding/msgpack"
)

var pool sync.Pool

func callBuffer(w http.ResponseWriter) {
	var buffer bytes.Buffer
	json.NewEncoder(&buffer).Encode(item) // want callbuffer json.Append
	other := new(bytes.Buffer)
	encoder := msgpack.NewEncoder(other) // want callbuffer msgpack.Append
	encoder.Encode(item)

	var lines bytes.Buffer
	many := json.NewEncoder(&lines)
	for _, item := range items {
		many.Encode(item)
	}
	pooled := pool.Get().(*bytes.Buffer)
	json.NewEncoder(pooled).Encode(item)
}

func pooledBytes() []byte {
	buffer := pool.Get().(*bytes.Buffer)
	defer pool.Put(buffer)
	return buffer.Bytes() // want pooledbytes pool
}

func release(buffer *bytes.Buffer) { pool.Put(buffer) }

func releasedBytes() []byte {
	buffer := pool.Get().(*bytes.Buffer)
	data := buffer.Bytes() // want pooledbytes pool
	release(buffer)
	return data[:len(data)-1]
}

func copiedBytes() []byte {
	buffer := pool.Get().(*bytes.Buffer)
	defer pool.Put(buffer)
	return bytes.Clone(buffer.Bytes())
}

func ownedBytes() []byte {
	buffer := pool.Get().(*bytes.Buffer)
	if buffer.Len() == 0 {
		pool.Put(buffer)
		return nil
	}
	return buffer.Bytes()
}

func gobs(w http.ResponseWriter) {
	gob.NewDecoder(bytes.NewReader(kept)).Decode(&item)            // want gobpermessage gobstream.Unmarshal
	gobstream.NewEncoder[Item](w, gobstream.Config{}).Encode(item) // want gobpermessage gobstream.Marshal

	stream := gob.NewEncoder(w)
	for _, item := range items {
		stream.Encode(item)
	}
}

func typedGob(d *gobstream.Decoder[Item]) (Item, error) { return d.Decode() }
