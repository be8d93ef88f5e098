package proto

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/dynamicpb"
)

// FindMessage compiles a .proto file, and returns the message of that name in it or in what it imports.
// The name needs no package if it is unique. The types are all that an Any or an extension may have.
func FindMessage(path, name string, importPaths []string) (protoreflect.MessageDescriptor, *dynamicpb.Types, error) {
	file, err := compileFile(path, importPaths)
	if err != nil {
		return nil, nil, err
	}
	files := new(protoregistry.Files)
	if err := register(files, file); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	message, err := messageNamed(files, file, name)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	// An Any may hold a well-known type that no file imports.
	protoregistry.GlobalFiles.RangeFilesByPackage("google.protobuf", func(known protoreflect.FileDescriptor) bool {
		_ = files.RegisterFile(known) // it fails if the schema has a copy of its own, which then serves
		return true
	})
	return message, dynamicpb.NewTypes(files), nil
}

// register adds file, and all that it imports.
func register(files *protoregistry.Files, file protoreflect.FileDescriptor) error {
	if _, err := files.FindFileByPath(file.Path()); err == nil {
		return nil
	}
	for i := range file.Imports().Len() {
		if err := register(files, file.Imports().Get(i).FileDescriptor); err != nil {
			return err
		}
	}
	return files.RegisterFile(file)
}

// messageNamed prefers a full name, then the end of a name in the main file, and then that in any.
func messageNamed(files *protoregistry.Files, main protoreflect.FileDescriptor, name string) (protoreflect.MessageDescriptor, error) {
	name = strings.TrimPrefix(name, ".")
	found, _ := files.FindDescriptorByName(protoreflect.FullName(name))
	if message, ok := found.(protoreflect.MessageDescriptor); ok {
		return message, nil
	}
	own := appendMessages(nil, main.Messages())
	var all []protoreflect.MessageDescriptor
	for file := range files.RangeFiles {
		all = appendMessages(all, file.Messages())
	}
	for _, candidates := range [][]protoreflect.MessageDescriptor{own, all} {
		matches := slices.DeleteFunc(slices.Clone(candidates), func(m protoreflect.MessageDescriptor) bool {
			return !strings.HasSuffix(string(m.FullName()), "."+name)
		})
		if len(matches) == 1 {
			return matches[0], nil
		} else if len(matches) > 1 {
			return nil, fmt.Errorf("several messages are named %s; give the full name: %s", name, listNames(matches))
		}
	}
	return nil, fmt.Errorf("there is no message %q; the file has %s", name, listNames(own))
}

func appendMessages(list []protoreflect.MessageDescriptor, messages protoreflect.MessageDescriptors) []protoreflect.MessageDescriptor {
	for i := range messages.Len() {
		if m := messages.Get(i); !m.IsMapEntry() {
			list = appendMessages(append(list, m), m.Messages())
		}
	}
	return list
}

func listNames(messages []protoreflect.MessageDescriptor) string {
	const most = 20
	var names []string
	for _, m := range messages {
		names = append(names, string(m.FullName()))
	}
	slices.Sort(names)
	switch {
	case len(names) == 0:
		return "none"
	case len(names) > most:
		names = append(names[:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(names, ", ")
}
