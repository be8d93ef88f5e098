// Package convert does the work of "brisk convert".
//
// A source turns its format into tokens, and a sink turns tokens into another, so that no more
// than one string, one row of CSV or one Protobuf message is held at a time. A sink that must know ahead spools.
package convert
