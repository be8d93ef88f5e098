// Package mem holds the raw memory access and the allocators that all formats share.
//
// Its allocators keep three rules:
//   - A block without pointers is at most [BlockSize] bytes and may serve several calls.
//   - A block with pointers has its real type and serves one call, or one kept
//     element would keep a chain of other messages alive.
//   - What stays in a pool holds no pointer to a user's value.
package mem

// BlockSize bounds a block that several values share, and so what one kept value pins directly.
const BlockSize = 4096
