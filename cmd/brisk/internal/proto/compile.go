package proto

import (
	"context"
	"io"
	"os"
	"path/filepath"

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

// compileFile looks for what the file imports beside it, and then from the working folder.
func compileFile(path string) (protoreflect.FileDescriptor, error) {
	return compile(path, &protocompile.SourceResolver{Accessor: func(name string) (io.ReadCloser, error) {
		if name != path {
			if file, err := os.Open(filepath.Join(filepath.Dir(path), name)); err == nil {
				return file, nil
			}
		}
		return os.Open(name)
	}})
}
