package protocodec

import (
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A lightPlan decodes a message of plain numbers and at most one string, none of them required. Getting a
// decoder from the pool would cost such a message more than the decoder's table of recent strings saves.
type lightPlan struct {
	isLight    bool
	textTag    byte // 0 if there is no string
	textOffset int
}

func (m *message) planLight() {
	for tag, f := range m.byTag {
		switch {
		case f == nil || tag < 0x80 && m.scalars[tag] != 0:
		case tag < 0x80 && f.op == opString && m.textTag == 0:
			m.textTag, m.textOffset = byte(tag), f.offset
		default:
			return
		}
	}
	m.isLight = m.rare == nil && m.required == nil
}

// readLight decodes the usual records at the start of data into the light struct at p, and returns their size.
func (m *message) readLight(data []byte, p unsafe.Pointer) (i int) {
	b, end := mem.BytesData(data), len(data)
	if end >= 2 && data[0] != m.textTag {
		i = m.readScalars(b, end, 0, end, p)
	}
	if end-i < 2 || data[i] != m.textTag || m.textTag == 0 {
		return i
	}
	n := int(data[i+1])
	if n >= 0x80 || n > end-i-2 {
		return i
	}
	target := (*string)(unsafe.Add(p, m.textOffset))
	if 0 < n && n <= 8 && end-i-2 >= 8 && mem.Load64(b, i+2)&highMasks[n][0] == 0 {
		word := new([8]byte) // a fixed size spares two calls
		*word = [8]byte(data[i+2:])
		*target = mem.String(unsafe.Pointer(word), 0, n)
	} else if text := data[i+2 : i+2+n]; utf8.Valid(text) {
		*target = string(text)
	} else {
		return i
	}
	return m.readScalars(b, end, i+2+n, end, p)
}
