// Package measure times libraries side by side on the same work. It knows no format:
// a comparison describes its work as a [Suite] of rows, and [Run] scores each row.
package measure

// A Suite is a set of rows that are summed up together.
type Suite struct {
	Name string
	// Subject is the library whose lead over the fastest of the others is reported.
	Subject string
	// Baseline is the library that charts are relative to. A suite without one is an aside,
	// which counts in neither charts nor thresholds.
	Baseline string
	// Libraries names the contenders, in the order of each Job's trials.
	Libraries []string
	// Rivals names those over which the subject's mean lead is also reported one by one.
	Rivals []string
	// Rows loads the suite's data, which stays alive as long as any of the rows. It stands for a
	// service's own heap, so that leaving rows out doesn't change how often the collector runs.
	Rows func() ([]Row, error)
}

// IsAside reports whether the suite is left out of charts and thresholds.
func (s Suite) IsAside() bool { return s.Baseline == "" }

// A Row is one operation on one workload.
type Row struct {
	Operation, Workload string
	// Prepare builds the row's job, when its turn comes.
	Prepare func() (Job, error)
}

// Name returns the row's name, such as "decode/twitter".
func (r Row) Name() string { return r.Operation + "/" + r.Workload }

// A Job is a row that is ready to time.
type Job struct {
	Messages int
	Size     int     // mean bytes per message
	Trials   []Trial // one for each library
}

// A Trial is one library's way of doing a job.
type Trial struct {
	Library string
	// Run does the operation on message i and returns what it produced. It is nil if the library has no way to.
	Run func(i int) (any, error)
	// Agrees reports whether the library gives the reference result on message i.
	Agrees func(i int) bool
}
