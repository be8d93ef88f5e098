package mem

import (
	"testing"
	"unsafe"
)

func TestSeparateEmptyStringPointsPastNoAllocation(t *testing.T) {
	var c Chunks
	c.Separate(true)
	box := c.BoxedString("")
	if s := *(*string)(box); s != "" || Distance(box, StringData(s)) == int(unsafe.Sizeof(s)) {
		t.Errorf("got %q at %p, boxed at %p", s, StringData(s), box)
	}
}
