// Gateway measures the requests for each second of CPU of a grpc-gateway service, before and after its two
// lines: briskgrpc.Install and briskgateway.WithJSON. It needs a Unix.
//
//	go -C bench run ./gateway
//
// The service is a process with GOMAXPROCS=1, which holds the gateway and the gRPC server that it calls on
// loopback. Its user and system time count, and the client's don't. Each route rotates through the 256
// messages of a workload. The two services take turns, and each figure is the median of the rounds.
// A response that isn't the right message fails the run.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"time"

	"github.com/brisk-go/brisk/bench/internal/measure"
)

// serviceVariable makes this program the service: "stock" or "brisk".
const serviceVariable = "BRISK_BENCH_GATEWAY"

func main() {
	log.SetFlags(0)
	log.SetPrefix("gateway: ")
	rounds := flag.Int("rounds", 9, "how many turns each service has on each route")
	turn := flag.Duration("turn", 400*time.Millisecond, "the `length` of a turn")
	flag.Parse()
	var err error
	switch name := os.Getenv(serviceVariable); {
	case name != "":
		err = serve(name == "brisk")
	case flag.NArg() == 0 && *rounds > 0 && *turn > 0:
		err = run(os.Stdout, *rounds, *turn)
	default:
		flag.Usage()
		os.Exit(2)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer, rounds int, turn time.Duration) (err error) {
	routes, err := newRoutes()
	if err != nil {
		return err
	}
	stock, err := start("stock")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stock.stop()) }()
	brisk, err := start("brisk")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, brisk.stop()) }()

	fmt.Fprintf(out, "%s\n\n| Requests for each second of CPU | Response bytes | Before | After | Ratio |\n|---|--:|--:|--:|--:|\n", measure.Environment())
	for _, r := range routes {
		answers, rates := map[*process][][]byte{}, map[*process][]float64{}
		order := []*process{stock, brisk}
		for _, p := range order {
			if answers[p], err = p.learnAnswers(r); err != nil {
				return err
			}
		}
		for range rounds {
			for _, p := range order {
				rate, err := p.measure(r, answers[p], turn)
				if err != nil {
					return err
				}
				rates[p] = append(rates[p], rate)
			}
			slices.Reverse(order)
		}
		before, after := measure.Median(rates[stock]), measure.Median(rates[brisk])
		size := len(slices.Concat(answers[brisk]...)) / len(r.exchanges)
		fmt.Fprintf(out, "| %s | %d | %.0f | %.0f | %.2f |\n", r.title, size, before, after, after/before)
	}
	return nil
}
