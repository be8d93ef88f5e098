//go:build unix

package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
	"testing"
)

func replace(t *testing.T, path, content string) {
	t.Helper()
	if err := WriteFile(path, []byte(content)); err != nil {
		t.Fatal(err)
	}
}

func checkFile(t *testing.T, path, content string, mode fs.FileMode) {
	t.Helper()
	data, readErr := os.ReadFile(path)
	info, err := os.Lstat(path)
	if err := errors.Join(readErr, err); err != nil {
		t.Fatal(err)
	}
	if string(data) != content || info.Mode() != mode {
		t.Errorf("%s: got %q, %v; want %q, %v", path, data, info.Mode(), content, mode)
	}
}

func TestWriteKeepsModesAndLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o027))
	if err := errors.Join(os.Mkdir("links", 0o700), os.Symlink("../file", "links/link")); err != nil {
		t.Fatal(err)
	}
	replace(t, "links/link", "first")
	checkFile(t, "file", "first", 0o640)
	if err := os.Chmod("file", 0o606); err != nil {
		t.Fatal(err)
	}
	replace(t, "links/link", "second")
	checkFile(t, "file", "second", 0o606)
}

func TestWriteRespectsOwners(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("file", nil, 0o400); err != nil {
		t.Fatal(err)
	}
	if os.Chown("file", 123, 456) != nil { // only root may, and root may write to anything
		if err := WriteFile("file", nil); os.Getuid() != 0 && !errors.Is(err, fs.ErrPermission) {
			t.Errorf("a read-only file: got %v", err)
		}
		return
	}
	replace(t, "file", "new")
	var stat syscall.Stat_t
	if err := syscall.Stat("file", &stat); err != nil || stat.Uid != 123 || stat.Gid != 456 {
		t.Errorf("got the owner %d:%d, %v", stat.Uid, stat.Gid, err)
	}
}

func TestWriteWritesThroughToAPipe(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	replace(t, fmt.Sprint("/dev/fd/", w.Fd()), "through")
	closeErr := w.Close()
	if got, err := io.ReadAll(r); string(got) != "through" || errors.Join(closeErr, err, r.Close()) != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestApplyChangesAllOrNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("a", []byte("a"), 0o600), os.WriteFile("b", []byte("edited"), 0o600)); err != nil {
		t.Fatal(err)
	}
	changes := []Change{{"a", []byte("a"), []byte("A")}, {"b", []byte("b"), []byte("B")}}
	if made, err := Apply(changes); made != 0 || err == nil {
		t.Errorf("over an edit: made %d changes, %v", made, err)
	}
	checkFile(t, "a", "a", 0o600)
	if entries, _ := os.ReadDir("."); len(entries) != 2 {
		t.Errorf("left %v", entries)
	}

	changes[1].Old = nil
	if made, err := Apply(changes); made != 0 || err == nil {
		t.Errorf("over a file that has appeared: made %d changes, %v", made, err)
	}

	changes[1].Old = []byte("edited")
	if made, err := Apply(changes); made != 2 || err != nil {
		t.Errorf("made %d changes, %v", made, err)
	}
	checkFile(t, "a", "A", 0o600)
	checkFile(t, "b", "B", 0o600)
}
