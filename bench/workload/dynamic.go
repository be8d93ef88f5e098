package workload

import (
	"encoding/json"
	"math/rand/v2"
)

// envelope leaves its payload for whoever knows the topic.
type envelope struct {
	Topic   string          `json:"topic"`
	Offset  int64           `json:"offset"`
	Payload json.RawMessage `json:"payload"`
}

func newEnvelope(r *rand.Rand) envelope {
	payload := pick[any](r, medium(r), address(r), newCounters(r), newArticle(r))
	return envelope{words(r, 1), r.Int64N(1e10), marshal(payload)}
}

// analyticsEvent has fields whose type only the message knows.
type analyticsEvent struct {
	Name       string         `json:"name"`
	Value      any            `json:"value"`
	Arguments  []any          `json:"arguments"`
	Properties map[string]any `json:"properties"`
}

func newAnalyticsEvent(r *rand.Rand) analyticsEvent {
	properties := map[string]any{"viewport": map[string]any{"width": r.IntN(4000), "height": r.IntN(2000)}}
	for range r.IntN(6) {
		properties[words(r, 1)] = scalar(r)
	}
	return analyticsEvent{phrase(r), scalar(r), listOf(0, 5, scalar)(r), properties}
}

func scalar(r *rand.Rand) any {
	return pick[any](r, phrase(r), id(r), r.IntN(1000), money(r), r.IntN(2) == 0, nil)
}
