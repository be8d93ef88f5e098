package convert

import (
	"io"
	"io/fs"
	"os"
	"sync/atomic"

	"github.com/brisk-go/brisk/cmd/brisk/internal/atomicfile"
)

// An Input is a file or a stream that counts what is read of it.
type Input struct {
	Name string
	Size int64 // 0 if it is not known
	src  io.Reader
	info fs.FileInfo // of a regular file
	read atomic.Int64
}

// NewInput returns an Input that reads src, and calls it name in errors.
func NewInput(name string, src io.Reader) *Input {
	in := &Input{Name: name, src: src}
	if file, ok := src.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			in.info, in.Size = info, info.Size()
		}
	}
	return in
}

func (in *Input) Read(p []byte) (int, error) {
	n, err := in.src.Read(p)
	if in.read.Add(int64(n)); err != nil && err != io.EOF {
		err = atomicfile.Named(in.Name, err)
	}
	return n, err
}

// Done returns how much is read. It may run beside Read.
func (in *Input) Done() int64 { return in.read.Load() }

// Is reports whether dst writes straight to the file that is read, which would then never end.
func (in *Input) Is(dst io.Writer) bool {
	file, ok := dst.(interface{ Stat() (fs.FileInfo, error) })
	if !ok || in.info == nil {
		return false
	}
	info, err := file.Stat()
	return err == nil && os.SameFile(in.info, info)
}
