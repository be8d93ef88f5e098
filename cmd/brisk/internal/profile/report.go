// Package profile finds what serialization costs in a pprof profile: how much, where, and why.
package profile

import "io"

// A Report is what a profile shows. Its JSON form is the output of "brisk profile --json".
type Report struct {
	Kind    Kind    `json:"kind"`
	Total   int64   `json:"total"`   // nanoseconds or bytes
	Samples int64   `json:"samples"` // an estimate, for allocations
	Verdict Verdict `json:"verdict"`

	Serialization Split   `json:"serialization"`
	Margin        float64 `json:"margin"`    // of Serialization, in points, at 95% confidence
	Beneath       Cost    `json:"beneath"`   // what codecs call that is not serialization
	Collector     Cost    `json:"collector"` // its background work, which has no caller
	Truncated     Cost    `json:"truncated"` // the part of Serialization whose call site was cut off

	Engine bool `json:"engine"` // the program was built by "brisk go"

	Remedies []Remedy  `json:"remedies"`
	Formats  []Format  `json:"formats"`
	Handlers []Handler `json:"handlers"`
	Sites    []Site    `json:"sites"`
	Findings []Finding `json:"findings"`

	stacks []stack
}

// A Kind says what a profile measures.
type Kind string

// The kinds of profile.
const (
	CPU        Kind = "cpu"
	Allocation Kind = "allocation"
)

// A Verdict says whether serialization deserves work.
type Verdict string

// The verdicts.
const (
	TooFewSamples Verdict = "too-few-samples"
	None          Verdict = "none"
	Minor         Verdict = "minor"
	Moderate      Verdict = "moderate"
	Major         Verdict = "major"
)

const (
	minSamples   = 100
	minorPercent = 5
	majorPercent = 20
)

// A Cost is a part of a profile.
type Cost struct {
	Value   int64   `json:"value"`   // in the unit of Report.Total
	Percent float64 `json:"percent"` // of Report.Total
}

// A Split is a cost and its two directions. The rest of it went a way that the stacks don't show.
type Split struct {
	Cost
	Encode Cost `json:"encode"`
	Decode Cost `json:"decode"`
}

// A Remedy is what one of brisk's commands, or a line of code, would save. Remedies overlap.
type Remedy struct {
	Command string  `json:"command"`
	Module  string  `json:"module,omitempty"` // if Command is a line of code, the module that it needs
	Reaches []Reach `json:"reaches"`
	Saves   Cost    `json:"saves"` // the sum of each cost less that cost divided by its factor
}

// A Reach is the work of one library that a command would hand to brisk.
type Reach struct {
	Library string `json:"library"`
	Cost
	Factor float64 `json:"factor,omitempty"` // how many times as fast brisk is taken to be; 0 for allocations
}

// A Format is the cost of one format in the library that does the work.
type Format struct {
	Format  string `json:"format"`
	Library string `json:"library"`
	Split
	Modules []Module `json:"modules"`
}

// A Module is the part of a library's cost that one module's calls cause, or its methods.
type Module struct {
	Module string `json:"module"` // its path, or words such as "your code"
	Cost
}

// A Place is a line of a function.
type Place struct {
	Function string `json:"function"`
	File     string `json:"file"`
	Line     int64  `json:"line"`
}

// A Handler is a function that serves requests, with all the serialization below it.
type Handler struct {
	Place
	Split
}

// A Site is a line that calls a codec, directly or through other people's code.
type Site struct {
	Place
	Own       bool   `json:"own"` // false if the stack has no function of the user's
	Format    string `json:"format"`
	Library   string `json:"library"`
	Module    string `json:"module"` // the one that calls the library
	Direction string `json:"direction"`
	Calls     string `json:"calls"` // the library's function; the costliest, if the line calls several
	Cost
	Callers []Part `json:"callers"` // the user's next functions up the stack
}

// A Part is one line's part of a cost.
type Part struct {
	Place
	Cost
}

// A Finding is a pattern that the samples match. Findings overlap, so their savings don't add up.
type Finding struct {
	Pattern  string `json:"pattern"`
	Title    string `json:"title"`
	Hint     bool   `json:"hint"` // a profile can't prove it
	Evidence string `json:"evidence"`
	Answer   string `json:"answer"`
	Guide    string `json:"guide"`
	AtMost   Cost   `json:"at_most"` // all the samples that the answer could remove
	Sites    []Part `json:"sites"`
}

// Analyze reads a CPU or allocation profile. The user's own code is that of package main and of
// the modules, which are import paths. If there are none, it goes by where the files lie.
func Analyze(r io.Reader, modules []string) (*Report, error) {
	p, err := parse(r, maxBytes)
	if err != nil {
		return nil, err
	}
	kind, stacks, err := stacksOf(p, modules)
	if err != nil {
		return nil, err
	}
	return summarize(kind, stacks), nil
}
