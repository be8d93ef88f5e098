package convert

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// Options say what to convert, and how.
type Options struct {
	From, To Format // From is told from the content if it is zero
	// FromName says that a file's name gave From, which the content may then belie.
	FromName bool
	// NeedsInput makes empty input an error, where it would be no records.
	NeedsInput bool
	Pointer    Pointer
	Indent     bool     // JSON
	Round      bool     // a number that MessagePack can't hold becomes the nearest float
	NullNaN    bool     // NaN and the infinities become null where the target can't hold them
	Infer      bool     // columns that spell numbers or booleans are not strings, and a blank cell is null
	Text       []string // the columns that Infer leaves strings
	ReadCSV    csvfile.ReadOptions
	WriteCSV   csvfile.WriteOptions
	Protobuf   ProtobufOptions
}

// A job is one conversion.
type job struct {
	Options
	guessed bool // the content gave From, which may be the cause of a fault
	// continued says that a second value has made a MessagePack document a sequence.
	continued bool
	hasHeader bool   // a table has several names, so it is no empty export even with no rows
	foreign   string // what the input's first bytes show it to be, if no format of ours
	notes     []string
}

func (j *job) notef(format string, args ...any) {
	j.notes = append(j.notes, fmt.Sprintf(format, args...))
}

// Run converts src to dst. The notes tell of changes and guesses that the user may not expect.
// An error is an *tokens.Error, or that of src, dst or a temporary file.
func Run(dst io.Writer, src io.Reader, o Options) (notes []string, err error) {
	j, out := &job{Options: o}, bufio.NewWriterSize(dst, bufferSize)
	err = j.run(out, flushingReader{src, out})
	if fault, ok := errors.AsType[*tokens.Error](err); ok && j.foreign != "" {
		*fault = tokens.Error{Reason: "the input is " + j.foreign}
	} else if ok && j.guessed && j.From != "" && !strings.Contains(fault.Reason, "(see --") {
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
		j.guessed, j.foreign = false, "" // the input reads well as From, so another format is no remedy
		return from.Fault(string(reason))
	}
	return err
}

func emptyInputError() error {
	return &tokens.Error{Reason: "the input is empty, as a failed export is, so the old output stays (see --allow-empty)"}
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
	started := false
	for depth, values, unwrap := 0, 0, false; ; {
		switch err := from.Next(&t); {
		case err == io.EOF && !started && fromRecords && j.NeedsInput && !j.hasHeader:
			return emptyInputError()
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
		if started = true; outermost && j.continued && !t.Kind.Begins() { // almost any bytes read as small integers
			return from.Fault("this is not a map or an array, so the input is hardly MessagePack; it may be Protobuf or text (see --from msgpack-seq, or --proto)")
		}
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
