// Package cache keeps the results of serialization, so that the same work isn't done for each request.
//
//   - [Parsed] keeps decoded values by their bytes, such as the claims of a token.
//   - [Encoded] keeps the bytes of values by a key and a format, such as a catalogue that many clients
//     ask for. Package web serves them with an ETag.
//
// Both take any [github.com/brisk-go/brisk.Codec], are bounded in bytes, and are safe for concurrent use. Callers
// that miss the same entry at the same time share one load, and errors aren't kept. A cache runs no
// goroutine, so it needs no closing, and follows the clock of a testing/synctest bubble.
package cache
