// Package proto is a faster drop-in for google.golang.org/protobuf/proto. Change the import, and keep
// the generated code:
//
//	import "github.com/brisk-go/brisk/contrib/protobuf/proto"
//
// [Marshal], [Unmarshal] and [Size] give the official runtime's messages, bytes and errors. Whatever
// they can't serve faster, such as extensions and the opaque API, they pass to that runtime, as do
// the other functions. docs/generated.md in the repository has the list.
package proto
