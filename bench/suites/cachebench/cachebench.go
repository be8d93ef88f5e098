// Package cachebench compares a cache's hits with doing the work again in encoding/json.
// In the rows named -ttl, entries expire, so each hit reads the clock too.
package cachebench

import (
	"bytes"
	"context"
	stdjson "encoding/json"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/workload"
	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/encoding/json"
)

// Suite returns the comparison.
func Suite() measure.Suite {
	return measure.Suite{Name: "cache", Subject: "brisk", Libraries: []string{"std", "brisk"}, Rows: func() ([]measure.Row, error) {
		return slices.Concat(rows[workload.Medium]("medium", 0), rows[workload.Medium]("medium", time.Hour), rows[workload.Large]("large", 0)), nil
	}}
}

func rows[T any](name string, ttl time.Duration) []measure.Row {
	all := workload.Service()
	messages := all[slices.IndexFunc(all, func(w workload.Workload) bool { return w.Name == name })].Messages
	if ttl > 0 {
		name += "-ttl"
	}
	row := func(operation string, trials func([][]byte, []T, cache.Options) []measure.Trial) measure.Row {
		return measure.Row{Operation: operation, Workload: name, Prepare: func() (job measure.Job, err error) {
			values := make([]T, len(messages))
			for i := 0; i < len(messages) && err == nil; i++ {
				err = stdjson.Unmarshal(messages[i], &values[i])
			}
			return measure.Job{Messages: len(messages), Size: len(slices.Concat(messages...)) / len(messages), Trials: trials(messages, values, cache.Options{TTL: ttl})}, err
		}}
	}
	parsing := func(get getter[T]) func([][]byte, []T, cache.Options) []measure.Trial {
		return func(messages [][]byte, values []T, options cache.Options) []measure.Trial {
			return decodeTrials(messages, values, cache.NewParsed[T](json.Config{}, options), get)
		}
	}
	return []measure.Row{
		row("get", parsing((*cache.Parsed[T]).Get)), row("get-shared", parsing((*cache.Parsed[T]).GetShared)), row("encode", encodeTrials[T]),
	}
}

type getter[T any] func(*cache.Parsed[T], []byte) (T, error)

func decodeTrials[T any](messages [][]byte, values []T, parsed *cache.Parsed[T], get getter[T]) []measure.Trial {
	trial := func(library string, decode func(data []byte, target *T) error) measure.Trial {
		target := new(T)
		return measure.Trial{
			Library: library,
			Run:     func(i int) (any, error) { return target, decode(messages[i], target) },
			Agrees:  func(i int) bool { return decode(messages[i], target) == nil && reflect.DeepEqual(target, &values[i]) },
		}
	}
	return []measure.Trial{
		trial("std", func(data []byte, target *T) error {
			*target = *new(T)
			return stdjson.Unmarshal(data, target)
		}),
		trial("brisk", func(data []byte, target *T) (err error) {
			*target, err = get(parsed, data)
			return err
		}),
	}
}

// encodeTrials end with the bytes ready to write.
func encodeTrials[T any](messages [][]byte, values []T, options cache.Options) []measure.Trial {
	encoded, keys := cache.NewEncoded[string](options), make([]string, len(values))
	for i := range keys {
		keys[i] = fmt.Sprint("/users/", 100000+i)
	}
	var data []byte
	var entry cache.Entry
	marshal := func(i int) (_ any, err error) {
		data, err = stdjson.Marshal(&values[i])
		return nil, err
	}
	get := func(i int) (_ any, err error) {
		entry, err = encoded.Get(context.Background(), keys[i], json.Config{}, func(context.Context) (any, error) { return &values[i], nil })
		return nil, err
	}
	return []measure.Trial{
		{Library: "std", Run: marshal, Agrees: func(i int) bool {
			_, err := marshal(i)
			return err == nil && bytes.Equal(data, messages[i])
		}},
		{Library: "brisk", Run: get, Agrees: func(i int) bool {
			_, err := get(i)
			return err == nil && bytes.Equal(entry.AppendTo(nil), messages[i])
		}},
	}
}
