// Programs builds published programs with go and with brisk go, runs both builds in turns on generated
// input, and prints their CPU time and peak memory. It fails if their outputs differ. It needs Linux.
//
//	go -C bench run ./programs
//	GOTOOLCHAIN=go1.27.3 go -C bench run ./programs -rounds 5
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/brisk-go/brisk/bench/internal/briskgo"
	"github.com/brisk-go/brisk/bench/internal/measure"
)

var programs = []string{
	"github.com/itchyny/gojq/cmd/gojq@v0.12.21",
	"github.com/josephburnett/jd/v2/jd@v2.5.0",
}

// A job is a command line of one of the programs. It runs in the folder of the input.
type job struct {
	title, program string
	args           []string
}

var jobs = []job{
	{"filter NDJSON", "gojq", []string{"-c", "select(.paid) | {id, email: .customer.email, total: (.subtotal + .tax)}", linesFile}},
	{"reprint NDJSON", "gojq", []string{"-c", ".", linesFile}},
	{"patch a document", "jd", []string{"-p", "-f", "merge", patchFile, documentFile}},
}

var (
	rounds = flag.Int("rounds", 9, "how many times each build runs each job")
	brisk  = flag.String("brisk", "", briskgo.FlagUsage)
	child  = flag.Bool("child", false, "used by this command: run the arguments once, and print what they used")
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("programs: ")
	flag.Parse()
	var err error
	switch {
	case *child && flag.NArg() >= 2:
		err = printUsage(flag.Arg(0), flag.Args()[1:])
	case flag.NArg() == 0 && *rounds > 0:
		err = run()
	default:
		flag.Usage()
		os.Exit(2)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run() (err error) {
	folder, err := os.MkdirTemp("", "brisk-programs")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	briskGo, err := briskgo.Command(*brisk, folder)
	if err != nil {
		return err
	}
	plain, withBrisk := filepath.Join(folder, "plain"), filepath.Join(folder, "with-brisk")
	if err := install([]string{"go"}, plain); err != nil {
		return err
	}
	if err := install(briskGo, withBrisk); err != nil {
		return err
	}
	if err := writeInput(folder); err != nil {
		return err
	}
	fmt.Printf("%s\nMedians of %d runs.\n\n", measure.Environment(), *rounds)
	fmt.Println("| Job | CPU ms, go | brisk go | Lead | Peak MB, go | brisk go |\n|---|--:|--:|--:|--:|--:|")
	for _, j := range jobs {
		if err := briskgo.CheckEngine(briskGo, filepath.Join(withBrisk, j.program)); err != nil {
			return err
		}
		if err := j.compare(folder, plain, withBrisk); err != nil {
			return fmt.Errorf("%s, %s: %w", j.program, j.title, err)
		}
	}
	return nil
}

// install builds the programs into the folder bin.
func install(goCommand []string, bin string) error {
	for _, program := range programs {
		command := exec.Command(goCommand[0], slices.Concat(goCommand[1:], []string{"install", "-ldflags=-w", program})...)
		command.Env = append(os.Environ(), "GOBIN="+bin)
		if _, err := briskgo.Output(command); err != nil {
			return err
		}
	}
	return nil
}

// compare prints the job's row of the table.
func (j job) compare(folder, plainBin, briskBin string) error {
	plainOutput, briskOutput := filepath.Join(folder, "plain.out"), filepath.Join(folder, "with-brisk.out")
	plain, withBrisk := j.child(plainBin, plainOutput), j.child(briskBin, briskOutput)
	order := []*measure.Child{plain, withBrisk}
	for range *rounds {
		for _, c := range order {
			if err := c.Run(); err != nil {
				return err
			}
		}
		if err := checkSame(plainOutput, briskOutput); err != nil {
			return err
		}
		slices.Reverse(order)
	}
	const cpu, peak = 0, 1 // the figures of printUsage
	fmt.Printf("| %s, %s | %.0f | %.0f | %.2f | %.1f | %.1f |\n", j.program, j.title,
		plain.Median(cpu), withBrisk.Median(cpu), plain.Median(cpu)/withBrisk.Median(cpu), plain.Median(peak), withBrisk.Median(peak))
	return nil
}

func (j job) child(bin, output string) *measure.Child {
	return &measure.Child{Args: append([]string{"-child", output, filepath.Join(bin, j.program)}, j.args...)}
}

// checkSame returns an error unless two files have the same bytes, and some.
func checkSame(wantFile, gotFile string) error {
	want, err := os.ReadFile(wantFile)
	if err != nil {
		return err
	}
	got, err := os.ReadFile(gotFile)
	if err != nil {
		return err
	}
	if len(want) == 0 {
		return errors.New("the plain build printed nothing")
	}
	if !bytes.Equal(got, want) {
		return fmt.Errorf("the outputs differ: %d bytes with go, and %d with brisk go", len(want), len(got))
	}
	return nil
}
