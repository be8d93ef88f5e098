package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"

	"github.com/brisk-go/brisk/bench/workload"
)

//go:embed mix.lua
var wrkScript []byte

// An exchange is a whole HTTP request, and the only right answer to it.
type exchange struct {
	request []byte
	status  int
	body    []byte
}

// A mix is the exchanges that both generators go round, and the files that other programs need for them.
type mix struct {
	exchanges                              []exchange
	devicesFile, scriptFile, exchangesFile string
}

func newMix(folder string) (*mix, error) {
	m := &mix{
		devicesFile:   filepath.Join(folder, "devices.ndjson"),
		scriptFile:    filepath.Join(folder, "mix.lua"),
		exchangesFile: filepath.Join(folder, "exchanges"),
	}
	var devices, exchanges bytes.Buffer
	lists, orders := workload.DeviceLists(), workload.Larges()
	for i, list := range lists {
		for _, device := range list.Devices {
			devices.Write(append(marshal(device), '\n'))
		}
		list.Total *= len(lists)
		order := marshal(orders[i])
		const (
			get  = "GET /devices?page=%d HTTP/1.1\r\nHost: localhost\r\nX-Request-Id: %s\r\n\r\n"
			post = "POST /orders HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
		)
		m.exchanges = append(m.exchanges,
			exchange{fmt.Appendf(nil, get, i+1, list.RequestID), http.StatusOK, marshal(list)},
			exchange{fmt.Appendf(nil, post, len(order), order), http.StatusCreated, order})
	}
	for _, e := range m.exchanges {
		fmt.Fprintf(&exchanges, "%d %d %d\n%s%s", len(e.request), e.status, len(e.body), e.request, e.body)
	}
	return m, errors.Join(
		os.WriteFile(m.devicesFile, devices.Bytes(), 0o600),
		os.WriteFile(m.scriptFile, wrkScript, 0o600),
		os.WriteFile(m.exchangesFile, exchanges.Bytes(), 0o600))
}

func marshal(v any) []byte {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err) // every workload has a JSON form
	}
	return text
}
