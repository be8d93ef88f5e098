package binarycodec

import (
	"encoding/binary"
	"fmt"
	"reflect"
)

// nativeBig says whether this machine is big-endian.
var nativeBig = binary.NativeEndian.Uint16([]byte{0, 1}) == 1

// packedSize returns the size of t's packed form, or an error that names what has none.
func packedSize(t reflect.Type) (int, error) {
	switch k := t.Kind(); {
	case k == reflect.Array:
		n, err := packedSize(t.Elem())
		return n * t.Len(), err
	case k == reflect.Struct:
		total := 0
		for f := range t.Fields() {
			n, err := packedSize(f.Type)
			if err != nil {
				return 0, fmt.Errorf("field %s: %w", f.Name, err)
			}
			total += n
		}
		return total, nil
	case k <= reflect.Complex128 && k != reflect.Int && k != reflect.Uint && k != reflect.Uintptr:
		return int(t.Size()), nil
	}
	return 0, fmt.Errorf("%s has no fixed size", t)
}

// checkSettable names a field of t that decoding may not write to.
func checkSettable(t reflect.Type) error {
	switch t.Kind() {
	case reflect.Array:
		return checkSettable(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Name == "_" {
				continue
			}
			if !f.IsExported() && (!f.Anonymous || f.Type.Kind() != reflect.Struct) {
				return fmt.Errorf("field %s is not exported", f.Name)
			}
			if err := checkSettable(f.Type); err != nil {
				return fmt.Errorf("field %s: %w", f.Name, err)
			}
		}
	}
	return nil
}

// A style is what a program depends on, other than its type.
type style struct {
	decode, big bool
	keepNaN     bool // a float32 is moved as its bits
}

// A compiler walks a type in the order of its packed form.
type compiler struct {
	style
	*Program
	packed int  // the offset reached
	plain  span // bytes to move as they are, which the next field may extend
}

// compile makes the program for t, which has a packed size.
func compile(t reflect.Type, s style) *Program {
	c := compiler{style: s, Program: &Program{swap: s.big != nativeBig, sourceBig: nativeBig}}
	if s.decode {
		c.sourceBig = s.big
	}
	c.add(t, 0)
	c.stride = c.at(int(t.Size()))
	c.dense = c.packed == 0 || c.plain.n == c.stride.to && c.plain.n == c.stride.from
	c.flush()
	c.rare = len(c.bools)+len(c.floats)+len(c.copies)+len(c.zeros)+len(c.loops) > 0
	c.shuffles = c.planShuffles()
	if words := len(c.eights) + len(c.fours) + len(c.twos) + len(c.ones); words == 1 && !c.rare && t.Kind() != reflect.Struct && t.Kind() != reflect.Array {
		c.scalar = c.packed
	}
	return c.Program
}

// at pairs an offset in memory with the packed offset reached.
func (c *compiler) at(offset int) move {
	if c.decode {
		return move{to: offset, from: c.packed}
	}
	return move{to: c.packed, from: offset}
}

func (c *compiler) add(t reflect.Type, offset int) {
	size := int(t.Size())
	switch t.Kind() {
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Name == "_" {
				c.addBlank(f.Type)
			} else {
				c.add(f.Type, offset+int(f.Offset))
			}
		}
	case reflect.Array:
		c.addArray(t, offset)
	case reflect.Bool:
		c.bools = append(c.bools, c.at(offset))
		c.packed++
	case reflect.Float32:
		c.addFloat(offset)
	case reflect.Complex64:
		c.addFloat(offset)
		c.addFloat(offset + 4)
	case reflect.Complex128:
		c.addNumber(offset, 8)
		c.addNumber(offset+8, 8)
	default:
		c.addNumber(offset, size)
	}
}

func (c *compiler) addBlank(t reflect.Type) {
	n, _ := packedSize(t)
	if !c.decode && n > 0 {
		c.zeros = append(c.zeros, span{move{to: c.packed}, n})
	}
	c.packed += n
}

// maxUnrolled is the packed size up to which an array's elements count as fields.
const maxUnrolled = 32

func (c *compiler) addArray(t reflect.Type, offset int) {
	n, _ := packedSize(t)
	if n == 0 {
		return
	}
	if n <= maxUnrolled {
		for i := range t.Len() {
			c.add(t.Elem(), offset+i*int(t.Elem().Size()))
		}
	} else if body := compile(t.Elem(), c.style); body.dense {
		c.addPlain(offset, n)
	} else {
		c.loops = append(c.loops, loop{c.at(offset), t.Len(), body})
		c.packed += n
	}
}

func (c *compiler) addFloat(offset int) {
	if c.keepNaN {
		c.addNumber(offset, 4)
		return
	}
	c.floats = append(c.floats, c.at(offset))
	c.packed += 4
}

func (c *compiler) addNumber(offset, size int) {
	if !c.swap || size == 1 {
		c.addPlain(offset, size)
		return
	}
	c.addWord(c.at(offset), size)
	c.packed += size
}

func (c *compiler) addWord(m move, size int) {
	list := [...]*[]move{1: &c.ones, 2: &c.twos, 4: &c.fours, 8: &c.eights}[size]
	*list = append(*list, m)
}

func (c *compiler) addPlain(offset, n int) {
	if m := c.at(offset); m != c.plain.plus(move{c.plain.n, c.plain.n}) {
		c.flush()
		c.plain.move = m
	}
	c.plain.n += n
	c.packed += n
}

// flush turns the plain bytes into words if they are few, and otherwise into one copy.
func (c *compiler) flush() {
	s, widest := c.plain, 8
	if c.plain = (span{}); c.swap {
		widest = 1 // a wider move would reverse them
	}
	if s.n > 4*widest {
		c.copies = append(c.copies, s)
		return
	}
	for size := widest; size > 0; size /= 2 {
		for ; s.n >= size; s = (span{s.plus(move{size, size}), s.n - size}) {
			c.addWord(s.move, size)
		}
	}
}
