// Formats prints one table of time and size for each format, on the same structs:
//
//	go -C bench run ./formats
//
// Each codec encodes to a fresh slice, and decodes what it wrote into a fresh value. The last two
// columns divide the time that a JSON codec takes to do both by the row's. Means are geometric.
// All have their default settings, under which only the two JSON codecs sort the keys of maps.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/workload"
	briskjson "github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

type format struct {
	name      string
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
}

// The first two are those that every row is compared with.
var formats = []format{
	{"encoding/json", json.Marshal, json.Unmarshal},
	{"brisk JSON", briskjson.Marshal, briskjson.Unmarshal},
	{"MessagePack", msgpack.Marshal, msgpack.Unmarshal},
	{"Protobuf", protobuf.Marshal, protobuf.Unmarshal},
}

var messages = []string{"tick", "medium", "large", "devices"}

func main() {
	log.SetFlags(0)
	log.SetPrefix("formats: ")
	var plan measure.Plan
	flag.IntVar(&plan.Rounds, "rounds", 7, "rounds for each figure")
	flag.DurationVar(&plan.Slice, "slice", 50*time.Millisecond, "length of one round")
	flag.Parse()
	if plan.Rounds < 1 || plan.Slice <= 0 {
		log.Fatal("-rounds and -slice must be positive")
	}
	if err := run(os.Stdout, plan); err != nil {
		log.Fatal(err)
	}
}

// A cost is what one format takes for one message.
type cost struct{ bytes, encode, decode float64 }

func (c cost) speedOver(other cost) float64 {
	return (other.encode + other.decode) / (c.encode + c.decode)
}

// run prints the table as Markdown.
func run(out io.Writer, plan measure.Plan) error {
	var table strings.Builder
	const line = "| %-7s | %-13s | %6s | %9s | %9s | %15s | %12s |\n"
	fmt.Fprintf(&table, line, "Message", "Format", "Bytes", "Encode ns", "Decode ns", "× "+formats[0].name, "× "+formats[1].name)
	table.WriteString("|---|---|--:|--:|--:|--:|--:|\n")
	whole := func(x float64) string { return fmt.Sprintf("%.0f", x) }
	ratio := func(x float64) string { return fmt.Sprintf("%.2f", x) }
	means := slices.Repeat([][2]float64{{1, 1}}, len(formats))
	for _, w := range workload.Service() {
		if !slices.Contains(messages, w.Name) {
			continue
		}
		costs, err := costsOf(w, plan)
		if err != nil {
			return fmt.Errorf("%s: %w", w.Name, err)
		}
		for k, c := range costs {
			speeds := [2]float64{c.speedOver(costs[0]), c.speedOver(costs[1])}
			fmt.Fprintf(&table, line, w.Name, formats[k].name, whole(c.bytes), whole(c.encode), whole(c.decode), ratio(speeds[0]), ratio(speeds[1]))
			for i, speed := range speeds {
				means[k][i] *= math.Pow(speed, 1/float64(len(messages)))
			}
		}
	}
	for k, f := range formats[1:] {
		fmt.Fprintf(&table, line, "mean", f.name, "", "", "", ratio(means[k+1][0]), ratio(means[k+1][1]))
	}
	_, err := io.WriteString(out, table.String())
	return err
}

// costsOf times every format, both ways, in the same rounds.
func costsOf(w workload.Workload, plan measure.Plan) ([]cost, error) {
	values := make([]any, len(w.Messages))
	for i, message := range w.Messages {
		values[i] = w.New()
		if err := json.Unmarshal(message, values[i]); err != nil {
			return nil, err
		}
	}
	costs, job := make([]cost, len(formats)), measure.Job{Messages: len(values)}
	for k, f := range formats {
		wire := make([][]byte, len(values))
		for i, v := range values {
			var err error
			if wire[i], err = f.marshal(v); err != nil {
				return nil, err
			}
			costs[k].bytes += float64(len(wire[i])) / float64(len(values))
		}
		job.Trials = append(job.Trials, f.trials(w, values, wire)...)
	}
	scores := measure.Run(job, plan)
	for _, score := range scores {
		if score.Err != nil || score.Differs {
			return nil, errors.Join(fmt.Errorf("%s doesn't give the value back", score.Library), score.Err)
		}
	}
	for k := range costs {
		costs[k].encode, costs[k].decode = scores[2*k].Nanoseconds, scores[2*k+1].Nanoseconds
	}
	return costs, nil
}

// trials returns those of encoding and of decoding.
func (f format) trials(w workload.Workload, values []any, wire [][]byte) []measure.Trial {
	encode := func(i int) (any, error) {
		_, err := f.marshal(values[i])
		return nil, err
	}
	decode := func(i int) (any, error) {
		v := w.New()
		return v, f.unmarshal(wire[i], v)
	}
	sameSize := func(i int) bool {
		data, err := f.marshal(values[i])
		return err == nil && len(data) == len(wire[i])
	}
	sameValue := func(i int) bool {
		v, err := decode(i)
		return err == nil && reflect.DeepEqual(v, values[i])
	}
	return []measure.Trial{{Library: f.name, Run: encode, Agrees: sameSize}, {Library: f.name, Run: decode, Agrees: sameValue}}
}
