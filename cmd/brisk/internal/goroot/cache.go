package goroot

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// draftPrefix starts the name of each folder in the cache that is being made or removed.
const draftPrefix = "draft-"

// abandonedAfter is the age at which a draft must be that of an interrupted command.
const abandonedAfter = time.Hour

// cacheDir returns the folder that holds the mirrors, and nothing else.
func cacheDir() (string, error) {
	dir := os.Getenv("BRISK_CACHE")
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("there is no folder for the cache, so set BRISK_CACHE: %w", err)
		}
		dir = filepath.Join(user, "brisk")
	}
	return filepath.Abs(filepath.Join(dir, "goroots"))
}

// createOnce has fill make the folder dir, unless it exists. The folder appears whole or not at all,
// so commands need no lock: of those that run at once, the first to finish wins.
func createOnce(dir string, fill func(draft string) error) error {
	if exists(dir) {
		return nil
	}
	cache := filepath.Dir(dir)
	if err := os.MkdirAll(cache, 0o777); err != nil {
		return err
	}
	removeAbandoned(cache)
	scratch, err := os.MkdirTemp(cache, draftPrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // removeAbandoned will try again
	// Unlike the temporary folder, one within it has the usual permissions.
	draft := filepath.Join(scratch, "goroot")
	if err := fill(draft); err != nil {
		return err
	}
	if err := os.Rename(draft, dir); err != nil && !exists(dir) {
		return err
	}
	return nil
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

// removeAbandoned frees what it can. A draft that stays does no harm.
func removeAbandoned(cache string) {
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasPrefix(entry.Name(), draftPrefix) && time.Since(info.ModTime()) > abandonedAfter {
			_ = discard(filepath.Join(cache, entry.Name()))
		}
	}
}

// discard removes a folder of the cache. It moves it away first, so that no command finds a part of it.
func discard(dir string) error {
	scratch, err := os.MkdirTemp(filepath.Dir(dir), draftPrefix)
	if err != nil {
		return err
	}
	err = os.Rename(dir, filepath.Join(scratch, "goroot"))
	if errors.Is(err, fs.ErrNotExist) {
		err = nil // another command was quicker
	}
	return errors.Join(err, os.RemoveAll(scratch))
}

// Clean removes every mirror.
func Clean() error {
	cache, err := cacheDir()
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(cache)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		err = errors.Join(err, discard(filepath.Join(cache, entry.Name())))
	}
	return err
}
