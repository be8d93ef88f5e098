package checks

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"

	fast "github.com/brisk-go/brisk/encoding/json"
	"github.com/gin-gonic/gin"
	"github.com/labstack/echo/v4"
)

func unbounded(w http.ResponseWriter, r *http.Request, g *gin.Context, e echo.Context) {
	io.ReadAll(r.Body)                    // want unboundedbody
	json.NewDecoder(r.Body).Decode(&item) // want unboundedbody
	fast.NewDecoder(g.Request.Body)       // want unboundedbody
	io.ReadAll(e.Request().Body)          // want unboundedbody
	g.GetRawData()                        // want unboundedbody
	unzipped, _ := gzip.NewReader(r.Body)
	io.Copy(new(bytes.Buffer), unzipped) // want unboundedbody
	if r.ContentLength > 0 {
		bind(r)
	}

	io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<20))
	io.ReadAll(io.LimitReader(r.Body, 1<<20))
	fast.Strict.NewDecoder(r.Body)
	io.Copy(io.Discard, r.Body)
	outgoing, _ := http.NewRequest("GET", "/", nil)
	io.ReadAll(outgoing.Body)
}

func bind(r *http.Request) { io.ReadAll(r.Body) } // want unboundedbody

func bounded(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, 1<<20)
	io.ReadAll(r.Body)
	bindBounded(r)
}

func bindBounded(r *http.Request) { io.ReadAll(r.Body) }

func Sign(r *http.Request) { io.ReadAll(r.Body) }

func dynamic(w http.ResponseWriter) {
	var object map[string]any
	json.Unmarshal(kept, &object) // want dynamicdecode object
	text, _ = object["name"].(string)

	var value any
	fast.Unmarshal(kept, &value) // want dynamicdecode value
	fields := value.(map[string]any)
	text = fields["name"].(string)

	var list []map[string]any
	json.Unmarshal(kept, &list) // want dynamicdecode list
	for _, element := range list {
		text = element["name"].(string)
	}

	var passed, open map[string]any
	json.Unmarshal(kept, &passed)
	text = passed["name"].(string)
	json.NewEncoder(w).Encode(passed)
	json.Unmarshal(kept, &open)
	text = open[text].(string)
}

func reencode(w http.ResponseWriter) {
	var envelope struct{ Data any }
	json.Unmarshal(kept, &envelope)
	data, _ := json.Marshal(envelope.Data) // want reencode RawMessage
	json.Unmarshal(data, &item)

	var object map[string]any
	json.Unmarshal(kept, &object)
	convert(object["item"], &item)

	var edited map[string]any
	json.Unmarshal(kept, &edited)
	edited["Name"] = "new"
	data, _ = json.Marshal(edited)
	json.Unmarshal(data, &item)
	data, _ = json.Marshal(map[string]any{"Name": text})
	json.Unmarshal(data, &item)
}

func convert(from, to any) error {
	data, _ := json.Marshal(from) // want reencode from
	return json.NewDecoder(bytes.NewReader(data)).Decode(to)
}
