// Package jsontest supplies the raw material for differential tests: random Go
// types, values of those types, JSON documents that suit them, damage, readers
// that split a stream, and a way to print results so that equal text means
// equal results.
//
// Everything random comes from a [Gen], and so from one seed. The package knows
// nothing of brisk, and only tests import it.
package jsontest
