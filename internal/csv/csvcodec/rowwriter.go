package csvcodec

import (
	"io"
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk"
)

// A RowWriter is Write for a caller that does its own buffering, such as an HTTP stream.
// It writes each row at once, and the header with the first.
type RowWriter struct {
	*encoder
	cell     unsafe.Pointer
	indirect bool
}

// NewRowWriter returns a RowWriter of the values that cell will hold. config is a csv.Config,
// which this package can't import. mask applies unless it is nil or config has one.
func NewRowWriter[T, Config any](dst io.Writer, cell *T, config Config, mask *brisk.Mask) (*RowWriter, error) {
	// The cast is safe since a struct starts with its first field, whose type is checked.
	if reflect.TypeFor[Config]().Field(0).Type != reflect.TypeFor[Options]() {
		panic("csvcodec: not a csv.Config")
	}
	o := (*Options)(unsafe.Pointer(&config))
	if mask != nil && o.Mask == nil {
		o.Mask = MaskOf(mask)
	}
	t := reflect.TypeFor[T]()
	e, err := newEncoder(dst, planOf(t), o)
	return &RowWriter{e, unsafe.Pointer(cell), t.Kind() == reflect.Pointer}, err
}

// WriteRow writes the value in the cell. If that can't be encoded, it writes nothing.
func (w *RowWriter) WriteRow() error {
	p := w.cell
	if w.indirect {
		p = *(*unsafe.Pointer)(p)
	}
	if err := w.row(p); err != nil {
		return err
	}
	return w.file.Flush()
}

// Close writes the header, if there has been no row.
func (w *RowWriter) Close() error { return w.file.Flush() }
