// Footprint shows what importing each JSON library adds to a small program's size and build time:
//
//	go -C bench run ./footprint    about a minute
//
// The program marshals a struct, unmarshals it and prints it. Each figure is what it takes beyond
// the same program without JSON. The standard library is already built, and every other package is
// compiled anew, so all that encoding/json adds to the time is linking. Times are medians.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/brisk-go/brisk/bench/internal/measure"
)

var libraries = []library{
	{"std", "encoding/json", "json"},
	{"jsoniter", "github.com/json-iterator/go", "json.ConfigCompatibleWithStandardLibrary"},
	{"segmentio", "github.com/segmentio/encoding/json", "json"},
	{"sonic", "github.com/bytedance/sonic", "json.ConfigStd"},
	{"goccy", "github.com/goccy/go-json", "json"},
	{"brisk", "github.com/brisk-go/brisk/encoding/json", "json"},
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("footprint: ")
	rounds := flag.Int("rounds", 3, "builds of each program")
	flag.Parse()
	if *rounds < 1 {
		log.Fatal("-rounds must be positive")
	}
	folder, err := os.MkdirTemp("", "footprint")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s.\n", measure.Environment())
	if err := errors.Join(run(os.Stdout, folder, libraries, *rounds), os.RemoveAll(folder)); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer, folder string, libs []library, rounds int) error {
	libs = append([]library{{name: "no JSON"}}, libs...)
	results := make([]struct {
		last      cost
		wall, cpu []float64
	}, len(libs))
	for range rounds {
		for i, lib := range libs {
			c, err := lib.build(folder)
			if err != nil {
				return fmt.Errorf("%s: %w", lib.name, err)
			}
			r := &results[i]
			r.last, r.wall, r.cpu = c, append(r.wall, c.wall.Seconds()), append(r.cpu, c.cpu.Seconds())
		}
	}
	base := results[0]
	baseWall, baseCPU := measure.Median(base.wall), measure.Median(base.cpu)
	fmt.Fprintf(out, "%-10s %9s %9s %9s %9s\n", "", "packages", "kB", "build s", "CPU s")
	fmt.Fprintf(out, "%-10s %9d %9d %9.2f %9.2f\n", libs[0].name, base.last.packages, base.last.bytes/1000, baseWall, baseCPU)
	for i, r := range results[1:] {
		fmt.Fprintf(out, "%-10s %+9d %+9d %+9.2f %+9.2f\n", libs[i+1].name, r.last.packages-base.last.packages,
			(r.last.bytes-base.last.bytes)/1000, measure.Median(r.wall)-baseWall, measure.Median(r.cpu)-baseCPU)
	}
	return nil
}
