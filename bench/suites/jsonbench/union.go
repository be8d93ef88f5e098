package jsonbench

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/workload"
	briskjson "github.com/brisk-go/brisk/encoding/json"
)

func init() {
	cases := map[string]workload.Event{}
	for _, kind := range []string{"click", "search", "signup", "purchase"} {
		cases[kind] = newEvent(kind)
	}
	briskjson.RegisterUnion("type", cases)
}

func newEvent(kind string) workload.Event {
	switch kind {
	case "click":
		return new(workload.Click)
	case "search":
		return new(workload.Search)
	case "signup":
		return new(workload.Signup)
	case "purchase":
		return new(workload.Purchase)
	}
	return nil
}

type envelope struct {
	ID   int64          `json:"id"`
	Type string         `json:"type"`
	Data workload.Event `json:"data" brisk:"payload"`
}

type rawEnvelope struct {
	ID   int64           `json:"id"`
	Type string          `json:"type"`
	Data json.RawMessage `json:"data"`
}

// unionSuite sets a union against what encoding/json needs: one pass for the name and another
// for the event. The name comes first or last, beside a payload or among the event's own members.
func unionSuite() measure.Suite {
	payload := [2]func([]byte) (any, error){decodeRawEnvelope, decodeNew[envelope]}
	inline := [2]func([]byte) (any, error){decodeTwice, decodeNew[workload.Event]}
	return toolSuite("union", standard.name, brisk.name,
		unionRow("payload-first", `{"id":%[1]d,"type":%[2]q,"data":{%[3]s}}`, payload),
		unionRow("payload-last", `{"data":{%[3]s},"id":%[1]d,"type":%[2]q}`, payload),
		unionRow("inline-first", `{"type":%[2]q,%[3]s}`, inline),
		unionRow("inline-last", `{%[3]s,"type":%[2]q}`, inline),
	)
}

// unionRow formats each message from an ID, a name and the members of an event.
func unionRow(name, format string, decoders [2]func([]byte) (any, error)) measure.Row {
	return measure.Row{Operation: decode.name, Workload: name, Prepare: func() (job measure.Job, _ error) {
		var messages [][]byte
		for i, event := range workload.Events() {
			object := mustMarshal(event)
			messages = append(messages, fmt.Appendf(nil, format, 7_000_000+31*i, event.Kind(), object[1:len(object)-1]))
		}
		job = measure.Job{Messages: len(messages), Size: meanSize(messages)}
		for k, library := range []string{standard.name, brisk.name} {
			run := func(i int) (any, error) { return decoders[k](messages[i]) }
			job.Trials = append(job.Trials, measure.Trial{Library: library, Run: run, Agrees: func(i int) bool {
				got, err := run(i)
				want, wantErr := decoders[0](messages[i])
				return err == nil && wantErr == nil && reflect.DeepEqual(got, want)
			}})
		}
		return job, nil
	}}
}

func decodeNew[T any](message []byte) (any, error) {
	v := new(T)
	return v, briskjson.Unmarshal(message, v)
}

func decodeRawEnvelope(message []byte) (any, error) {
	var raw rawEnvelope
	if err := json.Unmarshal(message, &raw); err != nil {
		return nil, err
	}
	v := &envelope{raw.ID, raw.Type, newEvent(raw.Type)}
	return v, json.Unmarshal(raw.Data, v.Data)
}

func decodeTwice(message []byte) (any, error) {
	var head struct {
		Type string `json:"type"`
	}
	if err := json.Unmarshal(message, &head); err != nil {
		return nil, err
	}
	event := newEvent(head.Type)
	return &event, json.Unmarshal(message, event)
}
