package checks

import (
	"bytes"
	"database/sql"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"strings"
	"sync"

	"github.com/gin-gonic/gin"
)

func spelledCopies(w http.ResponseWriter, c *gin.Context) {
	data, _ := json.Marshal(item)
	log.Printf("%v", string(data))                   // want stringcopy %s
	fmt.Println(string(data))                        // want stringcopy write
	json.NewDecoder(strings.NewReader(string(kept))) // want stringcopy bytes.NewReader
	json.Unmarshal([]byte(string(kept)), &item)      // want stringcopy as they are
	json.Unmarshal([]byte(text), &item)

	fmt.Fprintf(w, "%s\n", hex.EncodeToString(kept)) // want encodetostring
	c.String(200, hex.EncodeToString(kept))          // want encodetostring
	fmt.Fprintf(w, "%s is %s\n", text, hex.EncodeToString(kept))

	var scratch [8]byte
	binary.BigEndian.PutUint32(scratch[0:4], 1) // want putappend
	kept = append(kept, scratch[0:4]...)
	binary.BigEndian.PutUint32(scratch[4:], 1)
	kept = append(kept, scratch[:4]...)
}

type counted int

func (n counted) MarshalText() ([]byte, error) {
	var b bytes.Buffer
	_, err := fmt.Fprintf(&b, "%d", int(n)) // want formatmarshal
	return b.Bytes(), err
}

func pooledMessage(pool *sync.Pool) json.RawMessage {
	buffer := pool.Get().(*bytes.Buffer)
	defer pool.Put(buffer)
	return json.RawMessage(buffer.Bytes()) // want pooledbytes pool
}

func fallibleLoops(w http.ResponseWriter, rows *sql.Rows) {
	var valid, scanned []string
	for _, item := range items {
		if item.Name == "" {
			return
		}
		valid = append(valid, item.Name)
	}
	json.NewEncoder(w).Encode(valid)
	for rows.Next() {
		if rows.Scan(&text) != nil {
			return
		}
		scanned = append(scanned, text)
	}
	json.NewEncoder(w).Encode(scanned) // want collectedslice
}

func changesOnly(w http.ResponseWriter) {
	var last []byte
	for _, item := range items {
		log.Print(last)
		last, _ = json.Marshal(item)
		w.Write(last)
	}
}

func chunkedGetsPast(w http.ResponseWriter, r *http.Request) {
	if r.ContentLength != 0 && r.ContentLength > 1<<20 {
		return
	}
	io.ReadAll(r.Body) // want unboundedbody
}

func lengthRequired(w http.ResponseWriter, r *http.Request) {
	if r.ContentLength < 0 || r.ContentLength > 1<<20 {
		return
	}
	io.ReadAll(r.Body)
}

func goesRound(w http.ResponseWriter) []byte {
	data, _ := json.MarshalIndent(item, "", " ")
	rest := new(bytes.Buffer)
	tail := rest.Bytes()
	for range items {
		data = append(data, ' ')
		tail = tail[1:]
	}
	return tail
}
