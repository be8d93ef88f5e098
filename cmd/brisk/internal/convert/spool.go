package convert

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/brisk-go/brisk/cmd/brisk/internal/atomicfile"
)

// spoolMemory is how much a spool holds before it needs a file.
const spoolMemory = 1 << 20

// A spool holds output that can't be written yet. Its user appends to buf, and then calls spill.
type spool struct {
	buf     []byte // follows what the file has
	file    *os.File
	spilled int64
	memory  bytes.Reader
}

func (s *spool) size() int64 { return s.spilled + int64(len(s.buf)) }

// spill moves buf to the file, if it is large.
func (s *spool) spill() (err error) {
	if len(s.buf) < spoolMemory {
		return nil
	}
	if s.file == nil {
		if s.file, err = atomicfile.CreateNameless(); err != nil {
			return spoolError(err)
		}
	}
	_, err = s.file.WriteAt(s.buf, s.spilled)
	s.buf, s.spilled = s.buf[:0], s.size()
	return spoolError(err)
}

func spoolError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("can't spool to %s (TMPDIR names another folder): %w", os.TempDir(), atomicfile.Cause(err))
}

// patch overwrites bytes that were appended between the same two calls of spill.
func (s *spool) patch(at int64, b []byte) error {
	if at >= s.spilled {
		copy(s.buf[at-s.spilled:], b)
		return nil
	}
	_, err := s.file.WriteAt(b, at)
	return spoolError(err)
}

// reader returns the content. It lasts until s changes.
func (s *spool) reader() io.Reader {
	if s.memory.Reset(s.buf); s.spilled == 0 {
		return &s.memory
	}
	return io.MultiReader(io.NewSectionReader(s.file, 0, s.spilled), &s.memory)
}

// reset empties s. The file's space is used again.
func (s *spool) reset() { s.buf, s.spilled = s.buf[:0], 0 }

func (s *spool) close() {
	if s.file != nil {
		_ = s.file.Close() // nothing in it is wanted
	}
}
