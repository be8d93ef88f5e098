// Package apis holds workloads in the Go types that two public APIs publish. It is apart from
// package workload so that only the programs that time these types have to link them.
package apis
