package checks

import (
	"encoding/gob"
	"encoding/json"
	"net/http"
)

type onPurpose struct {
	A, B int `json:"a"`
}

func inTest(w http.ResponseWriter) {
	setUp()
	for range items {
		gob.NewEncoder(out).Encode(item)
	}
	json.Unmarshal(nil, item) // want nonpointer
	if err := json.Unmarshal(nil, item); err == nil {
		panic("no error")
	}
}
