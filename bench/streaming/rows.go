package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/brisk-go/brisk/encoding/json"
)

// A row is one way to write or read all the elements.
type row struct {
	group, name string
	baseline    bool
	cores       int
	prepare     preparer
}

func (r row) id() string { return r.group + "/" + r.name }

// A preparer does what isn't timed, and returns what is.
type preparer func() (work func() error, err error)

// fileBlock is about how much the streams pass to a file at a time.
const fileBlock = 32 << 10

// A series is a batch of elements, repeated.
type series[T any] struct {
	batch   []T
	repeats int
	array   text
	lines   text
	folder  string
}

func rowsOf[T any](batch []T, size int64, folder string) ([]row, int64, error) {
	s, err := newSeries(batch, size)
	if err != nil {
		return nil, 0, err
	}
	s.folder = folder
	var c json.Config
	writeArray := func(w io.Writer) error { return json.WriteArray(w, s.all, c) }
	writeLines := func(w io.Writer) error { return json.WriteLines(w, s.all, c) }
	// The one value holds the batch many times, so that it takes hardly any memory itself.
	writeValue := func(w io.Writer) error { return json.Write(w, slices.Repeat([][]T{batch}, s.repeats)) }
	readArray := func(r io.Reader) error { return s.check(json.ReadArray[T](r, "", c)) }
	readLines := func(r io.Reader) error { return s.check(json.ReadLines[T](r, c)) }
	readParallel := func(r io.Reader) error { return s.check(json.ReadLinesParallel[T](r, 0, c)) }
	arraySize := s.array.size()
	return []row{
		{"write", "Marshal, whole", true, 1, s.marshalWhole},
		{"write", "Marshal, batches", true, 1, timed(s.marshalBatches)},
		{"write", "WriteArray, discarded", false, 1, timed(func() error { return writeArray(io.Discard) })},
		{"write", "WriteArray, file", false, 1, s.toFile(arraySize, writeArray)},
		{"write", "WriteLines, file", false, 1, s.toFile(s.lines.size(), writeLines)},
		{"write", "Write of one value, file", false, 1, s.toFile(arraySize+2*int64(s.repeats), writeValue)},
		{"write", "file alone", false, 1, s.toFile(arraySize, s.array.copyTo)},

		{"read", "Unmarshal, whole", true, 1, s.unmarshalWhole},
		{"read", "Unmarshal, batches", true, 1, s.unmarshalBatches},
		{"read", "ReadArray, from memory", false, 1, timed(func() error { return readArray(s.array.reader()) })},
		{"read", "ReadArray, file", false, 1, s.fromFile("array", writeArray, readArray)},
		{"read", "file alone", false, 1, s.fromFile("array", writeArray, drain)},

		{"lines", "ReadLines, file", true, 1, s.fromFile("lines", writeLines, readLines)},
		{"lines", "ReadLines, file, 2 cores", false, 2, s.fromFile("lines", writeLines, readLines)},
		{"lines", "ReadLinesParallel, file, 2 cores", false, 2, s.fromFile("lines", writeLines, readParallel)},
	}, arraySize, nil
}

func timed(work func() error) preparer { return func() (func() error, error) { return work, nil } }

func newSeries[T any](batch []T, size int64) (*series[T], error) {
	var elements, lines []byte
	for i := range batch {
		data, err := json.Marshal(&batch[i])
		if err != nil {
			return nil, err
		}
		elements, lines = append(append(elements, ','), data...), append(append(lines, data...), '\n')
	}
	repeats := int((size-1)/int64(len(elements)) + 1)
	return &series[T]{
		batch: batch, repeats: repeats,
		array: slices.Concat(text{[]byte("["), elements[1:]}, slices.Repeat(text{elements}, repeats-1), text{[]byte("]\n")}),
		lines: slices.Repeat(text{lines}, repeats),
	}, nil
}

func (s *series[T]) all(yield func(T) bool) {
	for range s.repeats {
		for i := range s.batch {
			if !yield(s.batch[i]) {
				return
			}
		}
	}
}

// check counts the values, and compares too few of them with the originals to show in the time.
func (s *series[T]) check(values iter.Seq2[T, error]) error {
	const stride = 4099
	n := 0
	for v, err := range values {
		if err != nil {
			return err
		}
		if n%stride == 0 && !reflect.DeepEqual(v, s.batch[n%len(s.batch)]) {
			return fmt.Errorf("element %d is wrong", n)
		}
		n++
	}
	if want := s.repeats * len(s.batch); n != want {
		return fmt.Errorf("read %d elements, not %d", n, want)
	}
	return nil
}

func (s *series[T]) marshalWhole() (func() error, error) {
	all := slices.Repeat(s.batch, s.repeats)
	return func() error {
		_, err := json.Marshal(all)
		return err
	}, nil
}

func (s *series[T]) marshalBatches() error {
	for range s.repeats {
		if _, err := json.Marshal(s.batch); err != nil {
			return err
		}
	}
	return nil
}

func (s *series[T]) unmarshalWhole() (func() error, error) {
	data := slices.Concat(s.array...)
	return func() error { return json.Unmarshal(data, new([]T)) }, nil
}

func (s *series[T]) unmarshalBatches() (func() error, error) {
	data, err := json.Marshal(s.batch)
	return func() error {
		for range s.repeats {
			if err := json.Unmarshal(data, new([]T)); err != nil {
				return err
			}
		}
		return nil
	}, err
}

// scratch is the file that the writing rows take turns at.
const scratch = "scratch"

// toFile times writing a new file, which must come to the given size. Another has always just been
// removed, since memory that the system's cache has never had is far slower in a virtual machine.
func (s *series[T]) toFile(size int64, write func(io.Writer) error) preparer {
	path := filepath.Join(s.folder, scratch)
	return func() (_ func() error, err error) {
		if !exists(path) {
			err = writeFile(path, s.array.copyTo)
		}
		return func() error {
			if err := writeFile(path, write); err != nil {
				return err
			}
			info, err := os.Stat(path)
			if err == nil && info.Size() != size {
				return fmt.Errorf("wrote %d bytes, not %d", info.Size(), size)
			}
			return err
		}, errors.Join(err, os.Remove(path))
	}
}

// fromFile times reading a file, which it first writes unless an earlier row has.
// It leaves the system nothing to write back meanwhile.
func (s *series[T]) fromFile(name string, write func(io.Writer) error, read func(io.Reader) error) preparer {
	path := filepath.Join(s.folder, name)
	return func() (work func() error, err error) {
		if err = os.RemoveAll(filepath.Join(s.folder, scratch)); err == nil && !exists(path) {
			err = writeFile(path, func(w io.Writer) error { return errors.Join(write(w), w.(*os.File).Sync()) })
		}
		return func() error {
			file, err := os.Open(path)
			if err != nil {
				return err
			}
			return errors.Join(read(file), file.Close())
		}, err
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func writeFile(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

// A text is in parts, so that a part that repeats takes no more memory.
type text [][]byte

func (t text) size() (n int64) {
	for _, part := range t {
		n += int64(len(part))
	}
	return n
}

func (t text) reader() io.Reader {
	parts := make([]io.Reader, len(t))
	for i, part := range t {
		parts[i] = bytes.NewReader(part)
	}
	return io.MultiReader(parts...)
}

func (t text) copyTo(w io.Writer) error {
	for _, part := range t {
		for block := range slices.Chunk(part, fileBlock) {
			if _, err := w.Write(block); err != nil {
				return err
			}
		}
	}
	return nil
}

func drain(r io.Reader) error {
	for block := make([]byte, fileBlock); ; {
		if _, err := r.Read(block); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
