package convert

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// Options say what to convert, and how.
type Options struct {
	From, To Format // From is told from the content if it is zero
	Pointer  Pointer
	Indent   bool // JSON
	Round    bool // a number that MessagePack can't hold becomes the nearest float
	Infer    bool // cells that spell a number, a boolean or nothing are not strings
	ReadCSV  csvfile.ReadOptions
	WriteCSV csvfile.WriteOptions
}

// A job is one conversion.
type job struct {
	Options
	guessed bool // the content gave From, which may be the cause of a fault
	notes   []string
}

func (j *job) notef(format string, args ...any) {
	j.notes = append(j.notes, fmt.Sprintf(format, args...))
}

// Run converts src to dst. The notes tell of changes and guesses that the user may not expect.
// An error is an *tokens.Error, or that of src, dst or a temporary file.
func Run(dst io.Writer, src io.Reader, o Options) (notes []string, err error) {
	j, out := &job{Options: o}, bufio.NewWriterSize(dst, bufferSize)
	err = j.run(out, flushingReader{src, out})
	if fault, ok := errors.AsType[*tokens.Error](err); ok && j.guessed && j.From != "" {
		fault.Reason += fmt.Sprintf(" (read as %s; --from names another format)", j.From)
	}
	return j.notes, cmp.Or(err, out.Flush())
}

// A flushingReader hands on what is converted before it waits for more.
type flushingReader struct {
	src io.Reader
	out *bufio.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.src.Read(p)
}

func (j *job) run(out *bufio.Writer, src io.Reader) error {
	src, err := j.examine(src)
	if err != nil {
		return err
	}
	var store spool
	defer store.close()
	from := j.newSource(src, j.From)
	to, err := j.newSink(out, &store, from)
	if err != nil {
		return err
	}
	if j.Pointer != nil {
		from = &selector{source: from, pointer: j.Pointer}
	}
	if err = j.pump(to, from); err == nil {
		err = to.finish()
	}
	if reason, ok := err.(refusal); ok {
		j.guessed = false // the input reads well as From, so another format is no remedy
		return from.Fault(string(reason))
	}
	return err
}

// pump moves the tokens. Records become the elements of one array if the target is a document,
// and the reverse.
func (j *job) pump(to sink, from source) error {
	fromRecords, toRecords := j.From.holdsRecords(), j.To.holdsRecords()
	wrap := fromRecords && !toRecords
	if wrap {
		if err := to.write(&tokens.Token{Kind: tokens.BeginArray}); err != nil {
			return err
		}
	}
	var t tokens.Token
	for depth, values, unwrap := 0, 0, false; ; {
		switch err := from.Next(&t); {
		case err == io.EOF && wrap:
			return to.write(&tokens.Token{Kind: tokens.EndArray})
		case err == io.EOF && values == 0 && !fromRecords:
			return &tokens.Error{Reason: "the input is empty"}
		case err == io.EOF:
			return nil
		case err != nil:
			return err
		}
		outermost := depth == 0
		if outermost && !fromRecords {
			if values == 0 {
				values, unwrap = 1, t.Kind == tokens.BeginArray && toRecords
			} else if unwrap || !toRecords {
				return refusef("a second value follows a first one too long to look past; use --from %s", j.From.sequence())
			}
		}
		if depth += t.Kind.Nesting(); unwrap && (outermost || depth == 0) {
			continue
		}
		if err := to.write(&t); err != nil {
			return err
		}
	}
}
