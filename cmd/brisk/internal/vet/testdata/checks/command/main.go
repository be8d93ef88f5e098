package main

import (
	"encoding/gob"
	"net/http"
	"os"

	"example.com/checks/command/api"
	"example.com/checks/limited"
)

func main() {
	for _, arg := range os.Args {
		gob.NewEncoder(os.Stdout).Encode(arg)
	}
	Load()
	http.Handle("/api", limited.Limit(http.HandlerFunc(api.Handle)))
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		gob.NewEncoder(w).Encode(1) // want gobpermessage
	})
}

func Load() {
	for _, arg := range os.Args {
		gob.NewEncoder(os.Stdout).Encode(arg)
	}
}
