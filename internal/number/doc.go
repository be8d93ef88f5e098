// Package number reads and writes decimal and time text, a word at a time.
//
// A parser takes text at b+i that is followed by at least 32 readable bytes, the first of
// which continues no number. It returns the offset after what it read, or 0 if it declines.
// A writer takes a position with at least [Room] bytes after it, and returns the next one.
package number

//go:generate go run gen.go

// Room is how many bytes a writer may touch.
const Room = 48
