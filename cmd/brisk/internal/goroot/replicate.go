package goroot

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// replicate gives the file or folder from a twin at to, by hard links or else by copies.
// It leaves alone the files that are there already.
//
// Symbolic links are followed, since some distributions build their GOROOT of them.
func replicate(from, to string, link linker) error {
	info, err := os.Lstat(from)
	if err != nil {
		return err
	}
	switch {
	case info.IsDir():
		return replicateFolder(from, to, link)
	case info.Mode().IsRegular():
		if link(from, to) == nil {
			return nil
		}
		return copyFile(from, to, info)
	case info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0: // the latter is a junction, on Windows
		target, err := filepath.EvalSymlinks(from)
		if errors.Is(err, fs.ErrNotExist) {
			return nil // it leads to a part of the distribution that isn't installed
		}
		if err != nil {
			return err
		}
		if target == from {
			return replicateFolder(from, to, link)
		}
		return replicate(target, to, link)
	}
	return nil
}

func replicateFolder(from, to string, link linker) error {
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(to, 0o777); err != nil {
		return err
	}
	for _, entry := range entries {
		if err := replicate(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name()), link); err != nil {
			return err
		}
	}
	return nil
}

func copyFile(from, to string, info fs.FileInfo) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	twin, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o200)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	_, err = io.Copy(twin, source)
	return errors.Join(err, twin.Close())
}
