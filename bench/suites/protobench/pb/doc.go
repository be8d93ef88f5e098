// Package pb holds what the peers' generators make of the workload's types. To make it again,
// put protoc, protoc-gen-go and protoc-gen-go-vtproto on the path, in the versions of go.mod.
package pb

//go:generate go -C ../../../.. build -o bench/suites/protobench/pb/brisk.tmp ./cmd/brisk
//go:generate ./brisk.tmp proto -o workload.proto ../../../workload Tick Medium Large Devices
//go:generate rm brisk.tmp
//go:generate protoc --go_out=Mworkload.proto=./;pb:. --go-vtproto_out=Mworkload.proto=./;pb,features=marshal+unmarshal+size:. workload.proto
