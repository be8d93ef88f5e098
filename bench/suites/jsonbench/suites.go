// Package jsonbench compares brisk's encoding/json with the standard one and with its fast peers.
package jsonbench

import (
	"slices"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/workload"
	"github.com/brisk-go/brisk/bench/workload/apis"
)

// Glossary explains, in one line, the names in a chart of these suites.
const Glossary = "core: API messages and public documents. shapes: one Go type or JSON style a row. cycle: Decoder, then Encoder."

// Suites returns the comparisons:
//
//   - core: the messages of a service, and the public benchmark documents;
//   - shapes: one kind of Go type, one habit of JSON producers, or one public API's types at a time;
//   - calls: brisk's Decoder and Encoder, made anew for each message, beside its one-shot calls;
//   - reuse: decoding into a target that holds an earlier message;
//   - types: a program with 1,000 struct types, which takes each in turn;
//   - callbacks: types whose methods call the library again, as those of most SDKs do;
//   - fastest: the rows of core, with every library in its fastest configuration;
//   - lookup: the value at a JSON Pointer;
//   - strict, union, precision, fragment, mask and slog: each tool beside the way to do without it;
//   - on Go 1.27, v2: the rows of core, for the drop-ins of encoding/json/v2;
//   - on Go 1.27, methods and v2-methods: types with MarshalJSONTo and UnmarshalJSONFrom, in each version.
func Suites() []measure.Suite {
	everyone := slices.Concat([]library{standard}, toolchainPeers, peers, []library{brisk})
	streams := viaStreams(brisk)
	return append([]measure.Suite{
		newSuite("core", everyone, brisk.name, standard.name, coreTasks),
		newSuite("shapes", everyone, brisk.name, standard.name, shapeTasks),
		newSuite("calls", []library{brisk, streams}, streams.name, "", callTasks),
		newSuite("reuse", everyone, brisk.name, "", reuseTasks),
		newSuite("types", everyone, brisk.name, "", typeTasks),
		newSuite("callbacks", calledBack(everyone), brisk.name, standard.name, callbackTasks),
		newSuite("fastest", fastest, brisk.name, "sonic", fastestTasks),
		lookupSuite(),
		newSuite("strict", []library{brisk, strict}, strict.name, "", strictTasks),
		unionSuite(),
		precisionSuite(),
		fragmentSuite(),
		maskSuite(),
		loggingSuite(),
	}, toolchainSuites()...)
}

// A task is a row before its libraries are chosen.
type task struct {
	operation operation
	workload  workload.Workload
}

func newSuite(name string, libs []library, subject, baseline string, load func() ([]task, error)) measure.Suite {
	suite := measure.Suite{Name: name, Subject: subject, Baseline: baseline}
	for _, lib := range libs {
		suite.Libraries = append(suite.Libraries, lib.name)
	}
	suite.Rows = func() ([]measure.Row, error) {
		tasks, err := load()
		rows := make([]measure.Row, len(tasks))
		for i, t := range tasks {
			rows[i] = measure.Row{
				Operation: t.operation.name,
				Workload:  t.workload.Name,
				Prepare:   func() (measure.Job, error) { return t.operation.job(t.workload, libs) },
			}
		}
		return rows, err
	}
	return suite
}

var (
	// requests are the workloads that stand for the bodies of HTTP requests.
	requests  = []string{"small", "medium", "large", "devices"}
	validated = []string{"medium", "twitter", "citm", "canada"}
)

func coreTasks() (tasks []task, err error) {
	corpus, err := workload.Corpus()
	if err != nil {
		return nil, err
	}
	for _, w := range slices.Concat(workload.Service(), corpus) {
		tasks = append(tasks, bothWays(w)...)
		if slices.Contains(requests, w.Name) {
			tasks = append(tasks, task{cycle, w})
		}
		if slices.Contains(validated, w.Name) {
			tasks = append(tasks, task{validate, w})
		}
	}
	return tasks, nil
}

func shapeTasks() (tasks []task, _ error) {
	kubernetes, err := apis.Kubernetes()
	if err != nil {
		return nil, err
	}
	for _, w := range slices.Concat(workload.Shapes(), workload.Producers(), kubernetes, apis.GitHub()) {
		tasks = append(tasks, bothWays(w)...)
	}
	return tasks, nil
}

func typeTasks() (tasks []task, _ error) {
	for _, w := range workload.ManyTypes() {
		tasks = append(tasks, bothWays(w)...)
	}
	return tasks, nil
}

func callTasks() (tasks []task, _ error) {
	for _, w := range workload.Service() {
		if slices.Contains(requests, w.Name) {
			tasks = append(tasks, bothWays(w)...)
		}
	}
	return tasks, nil
}

func reuseTasks() ([]task, error) {
	return tasksOn(reuse, "tick", "small", "medium", "large", "devices", "twitter", "citm", "canada")
}

func strictTasks() ([]task, error) {
	return tasksOn(decode, "tick", "small", "medium", "large", "devices", "index", "twitter", "citm", "canada", "twitter-any")
}

// tasksOn returns op on those workloads of the suite "core" that are named.
func tasksOn(op operation, names ...string) (tasks []task, _ error) {
	corpus, err := workload.Corpus()
	for _, w := range slices.Concat(workload.Service(), corpus) {
		if slices.Contains(names, w.Name) {
			tasks = append(tasks, task{op, w})
		}
	}
	return tasks, err
}

func bothWays(w workload.Workload) []task {
	if w.DecodeOnly {
		return []task{{decode, w}}
	}
	return []task{{decode, w}, {encode, w}}
}
