package apis

import (
	"bytes"
	"encoding/json"
	"testing"
)

// A message that came back changed would have members that its type skips, or be no server's text.
func TestMessagesAreWhatTheirTypesWrite(t *testing.T) {
	kubernetes, err := Kubernetes()
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range append(kubernetes, GitHub()...) {
		for i, message := range w.Messages[:min(len(w.Messages), 16)] {
			fresh := w.New
			if w.NewEach != nil {
				fresh = w.NewEach[i]
			}
			v := fresh()
			if err := json.Unmarshal(message, v); err != nil {
				t.Fatalf("%s: message %d: %v", w.Name, i, err)
			}
			if again, err := json.Marshal(v); err != nil || !bytes.Equal(again, message) {
				t.Errorf("%s: message %d comes back as %.200s, %v", w.Name, i, again, err)
			}
		}
	}
}
