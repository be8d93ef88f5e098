package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/brisk-go/brisk/bench/workload"
)

// The files of the input.
const (
	linesFile    = "orders.ndjson" // an order a line
	documentFile = "orders.json"   // one object, with the orders by name
	patchFile    = "patch.json"    // a merge patch, which ships some of them
)

const (
	orderCount   = 10_000 // of about 1.5 KB each
	patchedEvery = 100
)

// writeInput makes the files in folder from the workload "large".
func writeInput(folder string) error {
	orders := workload.Larges()
	var lines []byte
	document := map[string]json.RawMessage{}
	patch := map[string]json.RawMessage{}
	for i := range orderCount {
		order, err := json.Marshal(&orders[i%len(orders)])
		if err != nil {
			return err
		}
		lines = fmt.Appendf(lines, "%s\n", order)
		name := fmt.Sprint("order-", i)
		document[name] = order
		if i%patchedEvery == 0 {
			patch[name] = json.RawMessage(`{"status":"shipped"}`)
		}
	}
	return errors.Join(
		os.WriteFile(filepath.Join(folder, linesFile), lines, 0o644),
		writeJSON(filepath.Join(folder, documentFile), document),
		writeJSON(filepath.Join(folder, patchFile), patch))
}

func writeJSON(file string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(file, text, 0o644)
}
