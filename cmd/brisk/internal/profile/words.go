package profile

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A wording is the sentences that the text and the page share.
type wording struct {
	Profile  string // what was measured
	Headline string
	Advice   string
	Notes    []string // what the share leaves out
	Remedies []string // what each command would save
	Savings  string   // how to read the findings
	Detailed bool     // the handlers and call sites deserve a look
}

func (r *Report) wording() wording {
	w := wording{
		Profile:  fmt.Sprintf("CPU profile: %s in %d samples", r.amount(r.Total), r.Samples),
		Savings:  "Each figure is all the samples that the fix could remove, so expect less. They overlap, and don't add up.",
		Detailed: r.Verdict == Moderate || r.Verdict == Major,
	}
	whole, again := "the CPU time", "Profile for longer, while the program is under load."
	if r.Kind == Allocation {
		w.Profile = fmt.Sprintf("Allocation profile: %s in about %d samples", r.amount(r.Total), r.Samples)
		whole, again = "the bytes allocated", "Let the program do more work first, or lower runtime.MemProfileRate."
	}
	share := r.Serialization
	w.Headline = fmt.Sprintf("Serialization is %s of %s (±%.1f).", share.Cost, whole, r.Margin)
	switch r.Verdict {
	case TooFewSamples:
		w.Headline = fmt.Sprintf("Too few samples to judge: %d, and it takes %d.", r.Samples, minSamples)
		w.Advice = again
		return w
	case None:
		w.Headline = "This program serializes nothing in this profile."
		w.Advice = "No sample is in a known codec, so a faster one would not help."
	case Minor:
		w.Advice = fmt.Sprintf("That is under %d%%: leave it alone.", minorPercent)
	case Moderate:
		w.Advice = "That is worth a fix if the fix is cheap."
	case Major:
		w.Advice = fmt.Sprintf("That is over %d%%: it is the thing to fix.", majorPercent)
	}
	if share.Value > 0 && math.Abs(share.Percent-minorPercent) < r.Margin {
		w.Advice += fmt.Sprintf(" A longer profile could put it on the other side of %d%%.", minorPercent)
	}
	if r.Engine {
		state := "so its calls of encoding/json already run on brisk."
		if !slices.ContainsFunc(r.Formats, func(f Format) bool { return f.Library == engineLibrary }) {
			state = "but its environment sends the calls of encoding/json to the standard code."
		}
		w.Remedies = append(w.Remedies, `The program was built by "brisk go", `+state)
	}
	for _, remedy := range r.Remedies {
		w.Remedies = append(w.Remedies, remedy.sentence(whole))
	}
	if r.Beneath.Value > 0 {
		w.Notes = append(w.Notes, fmt.Sprintf("Not counted: %s in the readers, writers and loop bodies that codecs call.", r.Beneath))
	}
	if r.Collector.Value > 0 && share.Value > 0 {
		w.Notes = append(w.Notes, fmt.Sprintf("Not counted: %s in the collector's background work. A fix that allocates less saves some of that too.", r.Collector))
	}
	if r.Truncated.Value > 0 {
		w.Notes = append(w.Notes, fmt.Sprintf("Counted, but with no call site: %s in stacks so deep that the profiler cut them off.", r.Truncated))
	}
	return w
}

// sentence says what the command would save of the whole, and how that figure comes about.
func (r Remedy) sentence(whole string) string {
	if len(r.Reaches) == 0 {
		return fmt.Sprintf("%q would save nothing: no sample is in a call that it changes.", r.Command)
	}
	name := strconv.Quote(r.Command)
	if r.Module != "" {
		name += ", from " + r.Module + ","
	}
	var parts []string
	for _, reach := range r.Reaches {
		part := fmt.Sprintf("%s in %s", reach.Cost, reach.Library)
		if reach.Factor != 0 {
			part += fmt.Sprintf(", if brisk is %g times as fast", reach.Factor)
		}
		parts = append(parts, part)
	}
	if r.Reaches[0].Factor == 0 {
		return fmt.Sprintf("%s reaches %s. A CPU profile shows what that would save.", name, strings.Join(parts, "; "))
	}
	return fmt.Sprintf("%s would save about %s of %s: it reaches %s.", name, r.Saves, whole, strings.Join(parts, "; "))
}

// credit says what a module has to do with a library's cost.
func credit(library, module string) string {
	if library == methodsLibrary {
		return "in " + module
	}
	return "called by " + module
}

// shownModules leaves out the list that would only say that all the calls are the user's.
func (f Format) shownModules() []Module {
	if len(f.Modules) == 1 && f.Modules[0].Module == ownModule {
		return nil
	}
	return first(f.Modules, maxSubrows)
}

// shown is the percentage as people see it, by which the verdict goes too.
func (c Cost) shown() float64 { return math.Round(c.Percent*10) / 10 }

func (c Cost) String() string {
	switch {
	case c.Value == 0:
		return "-"
	case c.shown() == 0:
		return "<0.1%"
	}
	return fmt.Sprintf("%.1f%%", c.shown())
}

func (r *Report) amount(value int64) string {
	if r.Kind == CPU {
		return time.Duration(value).Round(time.Millisecond).String()
	}
	size, unit := float64(value)/1024, 0
	for ; size >= 1024; size /= 1024 {
		unit++
	}
	return fmt.Sprintf("%.1f %ciB", size, "KMGTPE"[unit])
}

// Position returns the place as file:line.
func (p Place) Position() string {
	if p.Line <= 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// shortName leaves out the folders of a function's package.
func shortName(name string) string {
	slash := strings.LastIndexByte(name, '/')
	if rest := name[slash+1:]; slash > 0 && len(rest) > 2 && rest[0] == 'v' && rest[1] >= '0' && rest[1] <= '9' {
		slash = strings.LastIndexByte(name[:slash], '/') // "v2" alone names nothing
	}
	if short := name[slash+1:]; strings.Contains(short, ".") {
		return short
	}
	return name
}

// The text and the page show this many rows of a list. The JSON has them all.
const (
	maxRows    = 15
	maxSubrows = 4
)

func first[T any](list []T, n int) []T { return list[:min(len(list), n)] }
