package mem

import "unsafe"

// Chunks carves strings and other small values without pointers from shared blocks.
// The unused part of a block may hold anything. The zero value is ready to use.
type Chunks struct {
	block unsafe.Pointer
	free  int // bytes at the end of block

	separate bool // free is then zero, so only the slow paths need to know

	headers     []string // see StringPointer
	headersFrom uintptr  // the block that the strings in headers lie in
}

const (
	// ShortString is how many bytes Short reads and writes, whatever the string's length.
	ShortString = 32
	// MaxCarved is the longest value that a block serves, so that at most a quarter is wasted.
	MaxCarved = BlockSize / 4
	// The number of *string that share an allocation doubles in a call, between these.
	fewHeaders, mostHeaders = 8, 32
)

// Separate says whether each value gets an allocation of its own, so that it keeps no other alive.
func (c *Chunks) Separate(on bool) {
	if c.separate = on; on {
		c.free = 0
	}
}

// FitsShort reports whether Short may be called.
func (c *Chunks) FitsShort() bool { return c.free > ShortString }

// Short copies the n <= ShortString bytes at src, where ShortString bytes must be readable.
func (c *Chunks) Short(src unsafe.Pointer, n int) string {
	p := unsafe.Add(c.block, BlockSize-c.free)
	Copy32(p, src)
	c.free -= n
	return *(*string)(unsafe.Pointer(&stringHeader{p, n}))
}

// At returns the address in the present block that assembly has carved. It does as Short does,
// but may write no pointer to the heap.
func (c *Chunks) At(address uintptr) unsafe.Pointer {
	return unsafe.Add(c.block, address-uintptr(c.block))
}

// Take returns n bytes with any contents.
func (c *Chunks) Take(n int) []byte {
	if n >= c.free {
		if n > MaxCarved {
			return Unzeroed(n)
		} else if c.separate {
			return make([]byte, n)
		}
		c.renew()
	}
	b := Bytes(c.block, BlockSize-c.free, n)
	c.free -= n
	return b
}

func (c *Chunks) renew() { c.block, c.free = BytesData(Unzeroed(BlockSize)), BlockSize }

// Clone returns a copy of b with no spare capacity.
func (c *Chunks) Clone(b []byte) []byte {
	out := c.Take(len(b))
	copy(out, b)
	return out
}

// String returns a copy of s.
func (c *Chunks) String(s string) string {
	if s == "" {
		return ""
	}
	return AsString(c.Clone(AsBytes(s)))
}

// aligned returns room for n bytes, at a multiple of 8.
func (c *Chunks) aligned(n int) unsafe.Pointer {
	if c.free &^= 7; c.free <= n {
		if c.separate {
			return unsafe.Pointer(&make([]uint64, (n+7)/8)[0])
		}
		c.renew()
	}
	c.free -= n
	return unsafe.Add(c.block, BlockSize-c.free-n)
}

// Scalar returns 8 zero bytes, aligned for any number or bool.
func (c *Chunks) Scalar() unsafe.Pointer {
	p := c.aligned(8)
	*(*uint64)(p) = 0
	return p
}

// BoxedString returns a copy of s as the data word of an interface.
//
// The header lies in the same block as the text, unseen by the collector. That is safe
// because a boxed header never changes, and whatever keeps it keeps the whole block.
func (c *Chunks) BoxedString(s string) unsafe.Pointer {
	const header = int(unsafe.Sizeof(s))
	if len(s) > MaxCarved || s == "" && c.separate { // the empty text would lie past the allocation
		return unsafe.Pointer(new(c.String(s)))
	}
	p := c.aligned(header + len(s))
	copy(Bytes(p, header, len(s)), s)
	*(*[2]uintptr)(p) = [2]uintptr{uintptr(p) + uintptr(header), uintptr(len(s))}
	return p
}

// StringPointer returns a pointer to s, which c must have returned last. Pointers share
// an allocation only with others into the same block, so that none pins a second block.
func (c *Chunks) StringPointer(s string) *string {
	if len(s) > MaxCarved || c.separate {
		return new(s)
	}
	if len(c.headers) == cap(c.headers) || c.headersFrom != uintptr(c.block) {
		c.headers, c.headersFrom = make([]string, 0, min(max(2*len(c.headers), fewHeaders), mostHeaders)), uintptr(c.block)
	}
	c.headers = append(c.headers, s)
	return &c.headers[len(c.headers)-1]
}

// Release ends a call.
func (c *Chunks) Release() {
	if c.headers != nil { // a store would cost a write barrier
		c.headers = nil
	}
}
