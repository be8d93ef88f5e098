package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// An output is the new content of a file, in a temporary file beside it.
type output struct {
	name   string // as the user gave it
	file   *os.File
	target string // what commit replaces with file, or ""
}

// create starts new content for the file at path. A call of commit or discard must follow.
func create(path string) (*output, error) {
	o := &output{name: path}
	if err := o.open(); err != nil {
		return nil, Named(o.name, err)
	}
	return o, nil
}

// isStream reports whether path names what can't be replaced: a device, a pipe, or a descriptor
// of this process.
func isStream(path string) bool {
	for _, prefix := range []string{"/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/"} {
		if strings.HasPrefix(path, prefix) {
			return true
		}
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

func (o *output) open() (err error) {
	if isStream(o.name) {
		o.file, err = os.OpenFile(o.name, os.O_WRONLY|os.O_APPEND, 0)
		return err
	}
	// A rename would replace even a file that the user may not write to.
	var old fs.FileInfo
	mode := fs.FileMode(0o666)
	if file, err := os.OpenFile(o.name, os.O_WRONLY, 0); err == nil {
		old, err = file.Stat()
		if err := cmp.Or(err, file.Close()); err != nil {
			return err
		}
		mode = 0o600
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	o.target = followLinks(o.name)
	folder, _ := filepath.Split(o.target)
	if o.file, err = os.OpenFile(folder+".brisk-"+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode); err != nil {
		return fmt.Errorf("can't create a file in its folder: %w", Cause(err))
	}
	if old != nil {
		// A file system that has no modes refuses this, and the file stays private at worst.
		_ = o.file.Chmod(copyOwner(o.file, old))
	}
	return nil
}

// followLinks returns the file that path leads to, which need not exist. It cleans no path,
// since ".." after a linked folder is for the system to resolve.
func followLinks(path string) string {
	const most = 255
	for range most {
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(link) {
			link = folder + link
		}
		path = link
	}
	return path
}

func (o *output) Write(p []byte) (int, error) {
	n, err := o.file.Write(p)
	return n, Named(o.name, err)
}

// Stat describes what is being written to, so that a caller can tell whether it reads the same file.
func (o *output) Stat() (fs.FileInfo, error) { return o.file.Stat() }

// commit puts the new content in place.
func (o *output) commit() error {
	if o.target == "" {
		return Named(o.name, o.file.Close())
	}
	err := cmp.Or(o.file.Sync(), o.file.Close())
	if err == nil {
		err = os.Rename(o.file.Name(), o.target)
	}
	return Named(o.name, err)
}

// discard drops the new content, unless it is committed. It may run beside the other methods.
func (o *output) discard() {
	if _ = o.file.Close(); o.target != "" {
		_ = os.Remove(o.file.Name()) // it is gone after a commit
	}
}

// Named puts the name by which the user knows a file before the [Cause] of err, unless that is nil.
func Named(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", name, Cause(err))
}

// Cause drops the names of a system call and of a temporary file, which mean nothing to the user.
func Cause(err error) error {
	switch err := err.(type) {
	case *fs.PathError:
		return err.Err
	case *os.LinkError:
		return err.Err
	}
	return err
}
