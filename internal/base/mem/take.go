package mem

import "unsafe"

// Take returns lasting memory for a slice of n > 0 zero elements, for formats that give
// a length ahead of the elements. They never move, so they may be exposed.
func (all *Slabs) Take(e *Element, n int) unsafe.Pointer {
	s := all.Idle(e)
	if !all.shares {
		return s.exactly(n)
	}
	if n > s.block.Cap-s.block.Len {
		return all.takeSlow(s, n)
	}
	s.closed++
	s.block.Len += n
	return unsafe.Add(s.block.Data, (s.block.Len-n)*s.size)
}

func (all *Slabs) takeSlow(s *Slab, n int) unsafe.Pointer {
	all.list(s)
	if s.closed++; n > s.limit/2 || s.alone && s.closed == 1 {
		return s.exactly(n)
	}
	want := s.limit
	if s.total += s.block.Len; s.pointers {
		want = min(want, max(s.hint-s.total, s.total))
	}
	s.block.renew(max(want, n))
	s.block.Len = n
	return s.block.Data
}

// exactly allocates n elements that share their block with nothing.
func (s *Slab) exactly(n int) unsafe.Pointer {
	switch s.words {
	case 1:
		return unsafe.Pointer(&make([]unsafe.Pointer, n)[0])
	case 2:
		return unsafe.Pointer(&make([]string, n)[0])
	case 3:
		return unsafe.Pointer(&make([][]byte, n)[0])
	}
	if !s.pointers {
		return plainMemory(n * s.size)
	}
	s.to.renew(n)
	data := s.to.Data
	s.to.Data = nil
	return data
}

// plainMemory allocates n > 0 zero bytes that hold no pointers, aligned for any type whose size divides n.
func plainMemory(n int) unsafe.Pointer {
	switch {
	case n%8 == 0:
		return unsafe.Pointer(&make([]uint64, n/8)[0])
	case n%4 == 0:
		return unsafe.Pointer(&make([]uint32, n/4)[0])
	case n%2 == 0:
		return unsafe.Pointer(&make([]uint16, n/2)[0])
	}
	return unsafe.Pointer(&make([]byte, n)[0])
}
