// Package number reads and writes decimal and time text, a word at a time.
//
// A parser takes text at b+i that is followed by a byte which continues no number, and
// has [Margin] readable bytes on either side. It returns the offset after what it read, or 0 if it declines.
// A writer takes a position with at least [Room] bytes after it, and returns the next one.
package number

//go:generate go run gen.go

// Margin is how far a parser may read beyond its text.
const Margin = 40

// Room is how many bytes a writer may touch.
const Room = 48
