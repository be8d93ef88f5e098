// Package interop tests brisk's binary formats against other implementations and public test suites,
// and brisk in real frameworks and clients. It is a module of its own, so that those stay out of
// the library's go.mod.
package interop
