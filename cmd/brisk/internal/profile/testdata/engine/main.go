// This program uses only encoding/json, as an SDK does, and writes a CPU profile. It is built by "brisk go".
//
//	engine cpu FILE
package main

import (
	"encoding/json"
	"log"
	"os"
	"runtime/pprof"
	"strings"
)

type page struct{ Items []item }

type item struct {
	Name   string
	Labels map[string]any
}

func (p *page) UnmarshalJSON(data []byte) error {
	type plain page
	return json.Unmarshal(data, (*plain)(p))
}

func main() {
	file, err := os.Create(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	if err := pprof.StartCPUProfile(file); err != nil {
		log.Fatal(err)
	}
	defer pprof.StopCPUProfile()
	body := []byte(`{"Items":[` + strings.Repeat(`{"Name":"kettle","Labels":{"size":1.5,"color":"red"}},`, 200) + "{}]}")
	for range 30_000 {
		var p page
		if err := json.Unmarshal(body, &p); err != nil {
			log.Fatal(err)
		}
		if _, err := json.Marshal(p); err != nil {
			log.Fatal(err)
		}
	}
}
