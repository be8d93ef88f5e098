// Package atomicfile writes the files of all the commands. A file changes only once all of its new
// content is on disk, so a failure or a signal leaves it as it was. It keeps its mode and its owner,
// and a symbolic link to it is followed.
package atomicfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Write gives the file at path the content that write produces, unless write fails.
// A device or a pipe can't be held back, and is written to directly.
func Write(path string, write func(io.Writer) error) error {
	var interrupts interruptGuard
	if !isStream(path) { // opening a pipe may wait, and leaves nothing to clean up
		interrupts.hold()
		defer interrupts.release()
	}
	out, err := create(path)
	if err != nil {
		return err
	}
	defer out.discard()
	interrupts.onInterrupt(out.discard)
	if err := write(out); err != nil {
		return err
	}
	return out.commit()
}

// WriteFile is [Write] for content that is already at hand.
func WriteFile(path string, content []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// A Change is the content of a file before and after an edit.
type Change struct {
	Path     string
	Old, New []byte // Old is nil if the file is new
}

// Apply makes the changes in order, and returns how many it has made. The files may only compile
// together, so it replaces none until all are ready and are known still to hold their old content.
func Apply(changes []Change) (made int, err error) {
	var interrupts interruptGuard
	interrupts.hold()
	defer interrupts.release()
	defer interrupts.onInterrupt(func() {}) // a signal waits until all is done

	var outputs []*output
	for _, change := range changes {
		out, err := create(change.Path)
		if err == nil {
			defer out.discard()
			_, err = out.Write(change.New)
		}
		if err == nil {
			err = change.checkOld()
		}
		if err != nil {
			return 0, fmt.Errorf("%w; nothing is written", err)
		}
		outputs = append(outputs, out)
	}
	for i, out := range outputs {
		if err := out.commit(); err != nil {
			return i, fmt.Errorf("%w; only %d of %d files are written", err, i, len(outputs))
		}
	}
	return len(outputs), nil
}

func (c Change) checkOld() error {
	content, err := os.ReadFile(c.Path)
	switch {
	case c.Old == nil && errors.Is(err, fs.ErrNotExist):
		return nil
	case err == nil && (c.Old == nil || !bytes.Equal(content, c.Old)):
		return fmt.Errorf("%s: it has changed since it was read", c.Path)
	}
	return err
}
