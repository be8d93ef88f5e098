// Firstcall times the first JSON call of a process, for brisk with and without Prewarm, and for its peers:
//
//	go -C bench run ./firstcall
//
// Each figure is the median of several new processes. The message is an order of 1.5 kB.
// What a first call still costs after Prewarm is the memory and the code that it is first to touch.
// No figure includes what a library does when its package is initialized.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"runtime"
	"time"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"
	jsoniter "github.com/json-iterator/go"
	segmentio "github.com/segmentio/encoding/json"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/workload"
	briskjson "github.com/brisk-go/brisk/encoding/json"
)

var iter = jsoniter.ConfigCompatibleWithStandardLibrary

var libraries = []struct {
	name      string
	prewarm   func(...any) error
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
}{
	{"std", nil, json.Marshal, json.Unmarshal},
	{"jsoniter", nil, iter.Marshal, iter.Unmarshal},
	{"segmentio", nil, segmentio.Marshal, segmentio.Unmarshal},
	{"sonic", nil, sonic.ConfigStd.Marshal, sonic.ConfigStd.Unmarshal},
	{"goccy", nil, goccy.Marshal, goccy.Unmarshal},
	{"brisk", nil, briskjson.Marshal, briskjson.Unmarshal},
	{"brisk, prewarmed", briskjson.Prewarm, briskjson.Marshal, briskjson.Unmarshal},
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("firstcall: ")
	rounds := flag.Int("rounds", 21, "processes for each line")
	child := flag.Int("child", -1, "for the program's own use")
	flag.Parse()
	var err error
	switch {
	case *rounds < 1:
		log.Fatal("-rounds must be positive")
	case *child >= 0:
		err = timeCalls(*child, []byte(flag.Arg(0)))
	default:
		err = compare(*rounds)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func compare(rounds int) error {
	message, err := json.Marshal(workload.Larges()[0])
	if err != nil {
		return err
	}
	const format = "%-26s %10.1f %10.1f %10.0f %10.1f %10.0f\n"
	fmt.Printf("%-26s %10s %10s %10s %10s %10s\n", "", "Prewarm µs", "first µs", "allocs", "second µs", "allocs")
	for _, op := range [][2]string{{"encode", ""}, {"decode", string(message)}} {
		for i, lib := range libraries {
			c := measure.Child{Args: []string{"-child", fmt.Sprint(i), op[1]}}
			for range rounds {
				if err := c.Run(); err != nil {
					return err
				}
			}
			fmt.Printf(format, op[0]+"/"+lib.name, c.Median(0), c.Median(2), c.Median(3), c.Median(4), c.Median(5))
		}
	}
	return nil
}

// timeCalls prints the microseconds and allocations of Prewarm and of two calls,
// which decode message, or encode if it is empty.
func timeCalls(library int, message []byte) error {
	lib, value := libraries[library], &workload.Larges()[0]
	prewarm := func() error {
		if lib.prewarm == nil {
			return nil
		}
		return lib.prewarm(value)
	}
	call := func() error {
		if len(message) > 0 {
			return lib.unmarshal(message, new(workload.Large))
		}
		_, err := lib.marshal(value)
		return err
	}
	runtime.GOMAXPROCS(1) // pools are kept for each processor
	var figures []any
	for _, step := range []func() error{prewarm, call, call} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		start := time.Now()
		err := step()
		elapsed := time.Since(start)
		runtime.ReadMemStats(&after)
		if err != nil {
			return err
		}
		figures = append(figures, elapsed.Seconds()*1e6, after.Mallocs-before.Mallocs)
	}
	fmt.Println(figures...)
	return nil
}
