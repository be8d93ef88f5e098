// Package mirror holds what the generators of gRPC and grpc-gateway make of a service. To make it again, put
// protoc, protoc-gen-go-grpc and protoc-gen-grpc-gateway on the path, the last in the version of go.mod.
package mirror

//go:generate -command generate protoc -I . -I ../../protobuf/pb mirror.proto
//go:generate generate --go-grpc_out=Mmirror.proto=./;mirror,Mall.proto=github.com/brisk-go/brisk/interop/protobuf/pb:.
//go:generate generate --grpc-gateway_out=Mmirror.proto=./;mirror,Mall.proto=github.com/brisk-go/brisk/interop/protobuf/pb,grpc_api_configuration=mirror.yaml:.
