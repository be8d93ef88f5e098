// Package pb holds what protoc makes of the structs in internal/protobuf/prototest. To make it again,
// put protoc and protoc-gen-go on the path, in the version of go.mod.
package pb

//go:generate go -C ../../.. run ./cmd/brisk proto -o interop/protobuf/pb/all.proto ./internal/protobuf/prototest All
//go:generate protoc --go_out=Mall.proto=./;pb:. all.proto
