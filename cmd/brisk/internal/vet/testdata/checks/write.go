package checks

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"

	fast "github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/gin-gonic/gin"
	"github.com/labstack/echo/v4"
)

var (
	kept []byte
	text string
)

func marshalWrite(w http.ResponseWriter) {
	data, err := json.Marshal(item) // want marshalwrite web
	if err != nil {
		return
	}
	w.Header().Set("Content-Length", fmt.Sprint(len(data)))
	w.Write(data)

	data, _ = fast.Strict.Marshal(item) // want marshalwrite
	data = append(data, '\n')
	w.Write(data)

	packed, _ := msgpack.Marshal(item) // want marshalwrite reused buffer
	out.Write(packed)
	doc, _ := xml.Marshal(item) // want marshalwrite xml.Encoder
	w.Write(doc)

	cached, _ := json.Marshal(item)
	w.Write(cached)
	kept = cached
	shared, _ := json.Marshal(item)
	for range items {
		out.Write(shared)
	}
}

func indent(w http.ResponseWriter, r *http.Request, g *gin.Context, e echo.Context) {
	data, _ := json.MarshalIndent(item, "", "  ") // want indent
	w.Write(data)
	encoder := fast.NewEncoder(w)
	encoder.SetIndent("", "\t") // want indent
	var buffer bytes.Buffer
	json.Indent(&buffer, kept, "", " ") // want indent
	w.Write(buffer.Bytes())
	g.IndentedJSON(200, item)     // want indent
	e.JSONPretty(200, item, "  ") // want indent

	if r.URL.Query().Has("pretty") {
		data, _ := json.MarshalIndent(item, "", "  ")
		w.Write(data)
		encoder.SetIndent("", "\t")
	}
	settings, _ := json.MarshalIndent(item, "", "  ")
	os.WriteFile("settings.json", settings, 0o666)
}

func collected(w http.ResponseWriter, g *gin.Context, lock *sync.Mutex) {
	var names []string
	sized := make([]string, len(items))
	var counted []string
	for i, item := range items {
		names = append(names, item.Name)
		sized[i] = item.Name
		counted = append(counted, item.Name)
	}
	json.NewEncoder(w).Encode(names)                    // want collectedslice names
	g.JSON(200, sized)                                  // want collectedslice sized
	fast.Write(w, slices.Collect(slices.Values(items))) // want collectedslice
	log.Print(len(counted))
	g.JSON(200, counted)
	g.JSON(200, items)

	var snapshot []Item
	lock.Lock()
	for _, item := range items {
		snapshot = append(snapshot, item)
	}
	lock.Unlock()
	g.JSON(200, snapshot)
}

func stringCopy(w http.ResponseWriter, g *gin.Context) {
	data, _ := json.Marshal(item)
	w.Write([]byte(string(data)))               // want stringcopy
	io.WriteString(w, string(data))             // want stringcopy write the bytes
	log.Printf("sent %s", string(data))         // want stringcopy
	log.Println("sent", string(data))           // want stringcopy Printf
	slog.Info("sent", "as", string(data))       // want stringcopy slogjson
	io.Copy(w, strings.NewReader(string(data))) // want stringcopy bytes.NewReader
	g.String(200, string(data))                 // want stringcopy send the bytes
	line := string(data)                        // want stringcopy
	fmt.Fprintln(w, line)

	text = string(data)
	w.Header().Set("X-Item", string(data))
	io.WriteString(w, string(kept))
}
