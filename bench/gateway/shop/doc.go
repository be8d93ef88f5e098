// Package shop holds what the generators of gRPC and grpc-gateway make of a service. To make it again, put
// protoc, protoc-gen-go-grpc and protoc-gen-grpc-gateway on the path, the last in the version of go.mod.
package shop

//go:generate -command generate protoc -I . -I ../../suites/protobench/pb shop.proto
//go:generate generate --go-grpc_out=Mshop.proto=./;shop,Mworkload.proto=github.com/brisk-go/brisk/bench/suites/protobench/pb:.
//go:generate generate --grpc-gateway_out=Mshop.proto=./;shop,Mworkload.proto=github.com/brisk-go/brisk/bench/suites/protobench/pb,grpc_api_configuration=shop.yaml:.
