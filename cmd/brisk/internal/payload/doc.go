// Package payload does the work of "brisk payload".
//
// A first pass over the samples sums them up as a graph of shapes, whose size is bounded, and
// that gives their Go types. A second pass measures each value as its type would be encoded.
// A field mask takes a third. "brisk bench" takes its types from the first pass too.
package payload
