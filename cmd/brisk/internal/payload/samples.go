package payload

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/brisk-go/brisk/cmd/brisk/internal/atomicfile"
	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
)

// Samples say where the messages are.
type Samples struct {
	Files []string // "-" is Stdin
	Stdin io.Reader
	Each  bool // the elements of a top-level array are the messages
}

// An input is a file that gives the same bytes on each pass.
type input struct {
	name   string
	stream io.Reader   // if the file is not to be opened by name
	held   io.ReaderAt // a stream's bytes, once they are read
	spool  *os.File
	size   int64 // of the first pass, since a log may grow
	read   bool
}

// A sampleSet reads the messages, once or more.
type sampleSet struct {
	inputs []*input
	each   bool
	again  bool // more passes follow the first
}

func newSampleSet(s Samples, again bool) *sampleSet {
	set := &sampleSet{each: s.Each, again: again}
	for _, name := range s.Files {
		in := &input{name: name}
		if name == "-" {
			in.name, in.stream = "standard input", s.Stdin
		}
		set.inputs = append(set.inputs, in)
	}
	return set
}

func (s *sampleSet) close() {
	for _, in := range s.inputs {
		if in.spool != nil {
			_ = in.spool.Close()
		}
	}
}

// pass calls visit at the first token of each message. That leaves the cursor at the last.
func (s *sampleSet) pass(visit func(*cursor)) error {
	var messages int64
	for _, in := range s.inputs {
		err := in.open(s.again, func(src io.Reader) error {
			return readMessages(src, s.each, func(c *cursor) {
				messages++
				visit(c)
			})
		})
		if fault, ok := errors.AsType[*tokens.Error](err); ok {
			return fault.InFile(in.name)
		} else if err != nil {
			return atomicfile.Named(in.name, err)
		}
	}
	if messages == 0 && len(s.inputs) == 1 {
		return fmt.Errorf("%s: has no messages", s.inputs[0].name)
	} else if messages == 0 {
		return errors.New("the files have no messages")
	}
	return nil
}

// open gives use the file's bytes. With keep, they can be had again.
func (in *input) open(keep bool, use func(io.Reader) error) error {
	if in.held != nil {
		return use(io.NewSectionReader(in.held, 0, in.size))
	}
	src, regular := in.stream, false
	if src == nil {
		file, err := os.Open(in.name)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		info, err := file.Stat()
		if err != nil {
			return err
		}
		src, regular = file, info.Mode().IsRegular()
	}
	if in.read {
		return use(io.LimitReader(src, in.size))
	}
	if keep && !regular {
		var err error
		if in.spool, err = atomicfile.CreateNameless(); err != nil {
			return err
		}
		in.held, src = in.spool, io.TeeReader(src, in.spool)
	}
	counted := &tokens.StickyReader{Src: src}
	err := use(counted)
	in.read, in.size = true, counted.Count
	return err
}

func readMessages(src io.Reader, each bool, visit func(*cursor)) error {
	in := tokens.AsUTF8(bufio.NewReader(src))
	switch start, _ := in.Peek(2); string(start) {
	case "\x1f\x8b":
		return errors.New("the input is compressed; pipe it in through gzip -dc")
	case "``":
		return errors.New("the input starts with a Markdown fence; remove the lines of backticks")
	}
	c := &cursor{reader: tokens.NewJSONReader(in, true)}
	for c.next() {
		if each && c.Kind == tokens.BeginArray {
			for c.more() {
				visit(c)
			}
		} else {
			visit(c)
		}
	}
	if c.err == io.EOF {
		return nil
	}
	return c.err
}

// A cursor is at a token. After an error it moves no more, which ends every loop over it.
type cursor struct {
	tokens.Token
	reader *tokens.JSONReader
	err    error
}

func (c *cursor) next() bool {
	if c.err == nil {
		c.err = c.reader.Next(&c.Token)
	}
	return c.err == nil
}

// more moves to the next element or key, or else to the closing bracket.
func (c *cursor) more() bool { return c.next() && !c.Kind.Ends() }

// skip moves to the last token of the value.
func (c *cursor) skip() {
	for depth := c.Kind.Nesting(); depth > 0 && c.next(); {
		depth += c.Kind.Nesting()
	}
}
