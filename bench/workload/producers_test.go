package workload

import (
	"bytes"
	"encoding/json"
	"testing"
)

// A producer that changed the content would not be comparable with the row it comes from.
func TestProducersKeepTheContent(t *testing.T) {
	orders := Generated("large", large)
	for _, w := range Producers() {
		if _, isOrder := w.New().(*Large); !isOrder {
			continue
		}
		for i, message := range w.Messages {
			var got, want Large
			if json.Unmarshal(message, &got) != nil || json.Unmarshal(orders.Messages[i], &want) != nil {
				t.Fatalf("%s: message %d does not decode", w.Name, i)
			}
			// These two keep the producer's spelling.
			got.Gateway, got.Customer.Labels = want.Gateway, want.Customer.Labels
			if !bytes.Equal(marshal(got), marshal(want)) {
				t.Fatalf("%s: message %d has other content", w.Name, i)
			}
		}
		if bytes.Equal(w.Messages[0], orders.Messages[0]) {
			t.Errorf("%s changes nothing", w.Name)
		}
	}
}

func TestEscapeNonASCII(t *testing.T) {
	if got, want := string(escapeNonASCII([]byte(`"é👍"`))), `"\u00e9\ud83d\udc4d"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
