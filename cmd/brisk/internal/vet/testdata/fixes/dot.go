package main

import (
	"encoding/json"
	. "fmt"
	"os"
)

// The fix would take away the only use of the import.
func dotted() {
	for _, input := range inputs {
		data, _ := json.Marshal(input)
		Fprint(os.Stdout, string(data))
	}
}
