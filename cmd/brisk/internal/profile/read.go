package profile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	pprof "github.com/google/pprof/profile"
	"google.golang.org/protobuf/encoding/protowire"
)

const (
	maxBytes  = 256 << 20 // uncompressed
	maxMemory = 2 << 30   // by the estimate of parsedSize
	maxFrames = 64 << 20  // in all the stacks, with inlined calls expanded
)

const wanted = "give a CPU profile (/debug/pprof/profile) or an allocation profile (/debug/pprof/allocs)"

var errTooLarge = errors.New("the profile has too many records to analyze; take a shorter one")

// parse reads a profile of at most limit bytes. It decompresses by itself, because pprof would do
// so without bound, and it leaves out pprof's parsers of old text formats, which lack names.
func parse(r io.Reader, limit int64) (*pprof.Profile, error) {
	buffered := bufio.NewReader(r)
	start, err := buffered.Peek(2)
	if err != nil && err != io.EOF {
		return nil, err
	}
	compressed := string(start) == "\x1f\x8b"
	if r = buffered; compressed {
		if r, err = gzip.NewReader(buffered); err != nil {
			return nil, damaged(err)
		}
	}
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	switch {
	case err != nil && compressed:
		return nil, damaged(err)
	case err != nil:
		return nil, err
	case len(data) == 0:
		return nil, errors.New("the file is empty; a CPU profile is complete only after pprof.StopCPUProfile")
	case bytes.HasPrefix(data, []byte("go 1.")) && bytes.Contains(data[:min(len(data), 16)], []byte(" trace")):
		return nil, errors.New("this is an execution trace; " + wanted)
	case isText(data):
		return nil, fmt.Errorf("this is text that starts with %.40q; %s, without ?debug", data, wanted)
	case int64(len(data)) > limit:
		return nil, fmt.Errorf("the file holds more than %d MiB, the limit for a profile", limit>>20)
	}
	size, err := parsedSize(data, false)
	if err != nil {
		return nil, damaged(err)
	}
	if size > maxMemory {
		return nil, errTooLarge
	}
	p, err := pprof.ParseUncompressed(data)
	if err == nil {
		err = p.CheckValid()
	}
	if err != nil {
		return nil, damaged(err)
	}
	return p, nil
}

func damaged(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the profile is damaged: it ends too soon")
	}
	// In some builds, Protobuf's errors have a no-break space.
	if strings.Contains(err.Error(), "\u00a0") {
		err = errors.New(strings.ReplaceAll(err.Error(), "\u00a0", " "))
	}
	return fmt.Errorf("the file is damaged, or is not a pprof profile: %w", err)
}

func isText(data []byte) bool {
	return !bytes.ContainsFunc(data[:min(len(data), 512)], func(r rune) bool { return r < ' ' && !unicode.IsSpace(r) })
}

// parsedSize estimates the memory that pprof needs for data, in which two bytes can be a record.
// It is the whole profile, or with ofLists a part of it whose fields are all lists.
func parsedSize(data []byte, ofLists bool) (size int64, err error) {
	const sample, location, comment = 2, 4, 13 // the fields that hold lists
	for len(data) > 0 && err == nil {
		number, kind, length := protowire.ConsumeField(data)
		if length < 0 {
			return 0, protowire.ParseError(length)
		}
		var cost int64
		switch {
		case ofLists:
			cost = 64 + 12*int64(length)
		case number == comment:
			cost = 48 * int64(length)
		case kind == protowire.BytesType && (number == sample || number == location):
			_, _, tag := protowire.ConsumeTag(data)
			body, _ := protowire.ConsumeBytes(data[tag:])
			cost, err = parsedSize(body, true)
			cost += 200
		default:
			cost = 200
		}
		size, data = size+cost, data[length:]
	}
	return size, err
}

// A measure says which of a sample's values are its cost and its count.
type measure struct {
	kind         Kind
	value, count int // count is -1 if there is none
}

func measureOf(p *pprof.Profile) (measure, error) {
	index := func(name string) int {
		return slices.IndexFunc(p.SampleType, func(t *pprof.ValueType) bool { return t.Type == name })
	}
	if i := index("cpu"); i >= 0 && p.SampleType[i].Unit == "nanoseconds" {
		return measure{CPU, i, index("samples")}, nil
	}
	if i := index("alloc_space"); i >= 0 && p.SampleType[i].Unit == "bytes" {
		return measure{Allocation, i, index("alloc_objects")}, nil
	}
	switch {
	case len(p.SampleType) == 0:
		return measure{}, damaged(errors.New("it doesn't say what it measures"))
	case index("contentions") >= 0:
		return measure{}, errors.New("this is a mutex or block profile; " + wanted)
	case index("goroutine") >= 0:
		return measure{}, errors.New("this is a goroutine profile; " + wanted)
	}
	t := p.SampleType[len(p.SampleType)-1]
	return measure{}, fmt.Errorf("this profile measures %.40q in %.40q; %s", t.Type, t.Unit, wanted)
}

// samples returns how often the profiler saw s. An allocation profile holds scaled figures: it
// takes about one sample for each period of bytes, and at most one for an object.
func (m measure) samples(s *pprof.Sample, period int64) float64 {
	n := float64(s.Value[m.value]) / float64(max(period, 1))
	if m.count >= 0 && (m.kind == CPU || float64(s.Value[m.count]) < n) {
		n = float64(s.Value[m.count])
	}
	return max(n, 1)
}

// stacksOf returns the stacks of p that cost anything.
func stacksOf(p *pprof.Profile, modules []string) (Kind, []stack, error) {
	m, err := measureOf(p)
	if err != nil {
		return "", nil, err
	}
	lines, isGo := framesOf(p, modules)
	var stacks []stack
	var total, unnamed int64
	budget := maxFrames
	for _, sample := range p.Sample {
		s := stack{value: sample.Value[m.value], samples: m.samples(sample, p.Period)}
		switch {
		case s.value == 0:
			continue
		case s.value < 0:
			return "", nil, errors.New("the profile has negative values, as a difference of two does; give one of the two")
		case s.value > math.MaxInt64-total:
			return "", nil, damaged(errors.New("its total overflows"))
		}
		depth := 0
		for _, location := range sample.Location {
			if depth += max(len(location.Line), 1); depth > budget {
				return "", nil, errTooLarge
			}
		}
		budget -= depth
		s.frames = make([]*frame, 0, depth)
		for _, location := range slices.Backward(sample.Location) {
			s.frames = append(s.frames, lines[location]...)
		}
		if total += s.value; !slices.ContainsFunc(s.frames, func(f *frame) bool { return f.name != unknownName }) {
			unnamed += s.value
		}
		stacks = append(stacks, s)
	}
	switch {
	case total == 0:
		return "", nil, errors.New("the profile has no samples; take it while the program is under load")
	case unnamed > total/2:
		return "", nil, errors.New(`the profile has no function names; add them with "go tool pprof -proto BINARY FILE > NEW"`)
	case !isGo:
		return "", nil, errors.New("the profile is not of a Go program")
	}
	return m.kind, stacks, nil
}

// framesOf returns the frames of each location, caller first, and whether any is Go's.
func framesOf(p *pprof.Profile, modules []string) (lines map[*pprof.Location][]*frame, isGo bool) {
	// A merged profile repeats functions and lines, so they are made unique to compare as pointers.
	byName := map[[2]string]*function{}
	byID := map[*pprof.Function]*function{}
	var functions []*function
	for _, f := range p.Function {
		key := [2]string{clip(f.Name), clip(f.Filename)}
		if byName[key] == nil {
			fn := newFunction(key[0], key[1], f.StartLine)
			byName[key], functions = fn, append(functions, fn)
			isGo = isGo || strings.HasSuffix(fn.file, ".go") || fn.pkg == "runtime" || fn.pkg == "main"
		}
		byID[f] = byName[key]
	}
	classify(functions, modules)

	unknown := []*frame{{function: newFunction("", "", 0)}}
	unique := map[frame]*frame{}
	lines = make(map[*pprof.Location][]*frame, len(p.Location))
	for _, location := range p.Location {
		var frames []*frame
		for _, line := range slices.Backward(location.Line) {
			f := frame{byID[line.Function], line.Line}
			if unique[f] == nil {
				unique[f] = &f
			}
			frames = append(frames, unique[f])
		}
		if frames == nil {
			frames = unknown
		}
		lines[location] = frames
	}
	return lines, isGo
}

// clip bounds the work for a name, since any number of functions can share one string.
func clip(s string) string {
	const half = 1024
	if len(s) <= 2*half {
		return s
	}
	return s[:half] + "..." + s[len(s)-half:]
}

// printable spells out whatever in s could steer a terminal or reorder the text around it.
func printable(s string) string {
	var text strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case size == 1 && (r < ' ' || r > '~'):
			fmt.Fprintf(&text, `\x%02x`, s[0])
		case !unicode.IsPrint(r):
			fmt.Fprintf(&text, `\u%04x`, r)
		default:
			text.WriteString(s[:size])
		}
		s = s[size:]
	}
	return text.String()
}
