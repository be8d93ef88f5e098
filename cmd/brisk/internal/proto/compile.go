package proto

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/bufbuild/protocompile"
	"google.golang.org/protobuf/reflect/protoreflect"
)

func compile(name string, sources *protocompile.SourceResolver) (protoreflect.FileDescriptor, error) {
	compiler := protocompile.Compiler{Resolver: protocompile.WithStandardImports(sources), SourceInfoMode: protocompile.SourceInfoStandard}
	files, err := compiler.Compile(context.Background(), name)
	if err != nil {
		return nil, err
	}
	return files[0], nil
}

func compileText(text string) (protoreflect.FileDescriptor, error) {
	const name = "new.proto"
	return compile(name, &protocompile.SourceResolver{Accessor: protocompile.SourceAccessorFromMap(map[string]string{name: text})})
}

// compileFile looks for what the file imports in importPaths, then beside it, and then from the working
// folder. As for protoc, path may also be relative to one of importPaths.
func compileFile(path string, importPaths []string) (protoreflect.FileDescriptor, error) {
	for _, folder := range importPaths {
		if _, err := os.ReadDir(folder); err != nil {
			return nil, fmt.Errorf("-I: %w", err)
		}
	}
	return compile(path, &protocompile.SourceResolver{Accessor: func(name string) (io.ReadCloser, error) {
		if name == path {
			return openInFirst(slices.Concat([]string{""}, importPaths), name)
		}
		file, err := openInFirst(slices.Concat(importPaths, []string{filepath.Dir(path), ""}), name)
		if errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%w (see -I)", err)
		}
		return file, err
	}})
}

// openInFirst opens name in the first of the folders that has it. The working folder is "".
func openInFirst(folders []string, name string) (io.ReadCloser, error) {
	for _, folder := range folders {
		if file, err := os.Open(filepath.Join(folder, name)); !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
	return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
}
