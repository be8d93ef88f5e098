// Package mem holds the raw memory access and the allocators that all formats share.
//
// By default each decoded value owns its memory: keeping it keeps alive no more than it would if
// the standard library had decoded it. With sharing, small values are carved from blocks:
//   - A block without pointers is at most [BlockSize] bytes and may serve several calls.
//   - A block with pointers has its real type and serves one call, or one kept
//     element would keep a chain of other messages alive.
//
// What stays in a pool holds no pointer to a user's value, other than to strings that have come more than once.
// docs/design.md lists what this package assumes about the runtime.
package mem

// BlockSize bounds a block that several values share, and so what one kept value pins directly.
const BlockSize = 4096
