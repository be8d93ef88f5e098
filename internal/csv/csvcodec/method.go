package csvcodec

import (
	"reflect"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/csv/csvcell"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// The methods that gocsv calls have strings, and those of csvutil bytes.
type (
	marshaler[T string | []byte]   interface{ MarshalCSV() (T, error) }
	unmarshaler[T string | []byte] interface{ UnmarshalCSV(T) error }
)

// writers lists the text methods that write a cell, by whether they append. MarshalText comes first, as
// a type may override it and still have an AppendText from a field that it embeds.
var writers = []schema.Method[bool]{{As: false, Set: schema.TextMarshaler}, {As: true, Set: schema.TextAppender}}

// useMethods has c read and written by the methods of its type, if any. Those for CSV come first.
func (c *column) useMethods() {
	if schema.Offers(c.value.Type, schema.OnAddress, schema.TextUnmarshaler) {
		c.reads, c.readText = kindMethod, schema.TextReaderOf(c.value)
	}
	if appends, ok := schema.ChooseMethod(c.value.Type, schema.OnAddress, writers...); ok {
		c.writes, c.writeText = kindMethod, schema.TextWriterOf(c.value, appends)
	}
	if schema.RegisteredText(c.value.Type) == nil {
		useCSVMethods[string](c)
		useCSVMethods[[]byte](c)
	}
	t, read, write := c.value, c.readText, c.writeText
	c.isDecimal = sync.OnceValue(func() bool { return isDecimal(t, read, write) })
}

func useCSVMethods[T string | []byte](c *column) {
	if schema.Has(c.value.Type, reflect.TypeFor[unmarshaler[T]]()) {
		methods := mem.MethodsOf[unmarshaler[T]](c.value)
		c.reads, c.readText = kindMethod, func(p unsafe.Pointer, text []byte) error {
			return mem.Bind[unmarshaler[T]](methods, p).UnmarshalCSV(T(text))
		}
		// Those libraries give the method a blank cell too, unless the field can be without a value.
		c.takesBlank = c.wrapper == bare && !c.OmitEmpty && !c.OmitZero && !c.Options.Required && c.defaultRow == nil
	}
	if schema.Has(c.value.Type, reflect.TypeFor[marshaler[T]]()) {
		methods := mem.MethodsOf[marshaler[T]](c.value)
		c.writes, c.writeText = kindMethod, func(p unsafe.Pointer, spare []byte) ([]byte, error) {
			text, err := mem.Bind[marshaler[T]](methods, p).MarshalCSV()
			return append(spare, text...), err
		}
	}
}

// isDecimal reports whether read takes text for a number with a decimal point. Nothing but its
// behaviour says so: to such a type 1.50 is 1.5, and 1.05 is not, and 1.2.3 is nothing.
func isDecimal(t mem.Type, read schema.TextReader, write schema.TextWriter) bool {
	samples := [...]string{"1.5", "1.50", "1.05"}
	var values [len(samples)]any
	keepsValue := write != nil
	for i, sample := range samples {
		p := t.New()
		if read(p, []byte(sample)) != nil {
			return false
		}
		values[i] = reflect.NewAt(t.Type, p).Interface()
		if keepsValue { // a type that keeps its places has unequal values, which it writes as equal numbers
			text, err := write(p, nil)
			got, _ := strconv.ParseFloat(string(text), 64)
			want, _ := strconv.ParseFloat(sample, 64)
			keepsValue = err == nil && got == want
		}
	}
	equal := reflect.DeepEqual(values[0], values[1]) && !reflect.DeepEqual(values[0], values[2])
	return (equal || keepsValue) && read(t.New(), []byte("1.2.3")) != nil
}

// method reads s by the type's own method. A decimal type gets a number as JSON spells it, if the
// cell has a point that may part thousands, or is not one that the method takes as it is.
func (d *decoder) method(b *binding, p unsafe.Pointer, s string) *csvfile.Misfit {
	const what = "a number"
	if !b.judge.Plain && hasOnePoint(s) && b.isDecimal() {
		text, misfit := b.judge.Number(s, what)
		switch {
		case misfit == nil:
			s = text
		case d.options.Read.Decimal == 0 || !number.Valid(s) || csvfile.InDoubt(s):
			return misfit
		}
	}
	// The method gets a copy, so that one which keeps its argument comes to no harm.
	err := b.readText(p, d.memory.Clone(mem.AsBytes(s)))
	if err != nil && !number.Valid(s) && isNumber(s) && b.isDecimal() {
		text, misfit := b.judge.Number(s, what)
		if misfit != nil {
			return misfit
		}
		reflect.NewAt(b.value.Type, p).Elem().SetZero()
		err = b.readText(p, d.memory.Clone(mem.AsBytes(text)))
	}
	if err != nil {
		return &csvfile.Misfit{Reason: err.Error(), Err: err}
	}
	return nil
}

// hasOnePoint reports whether s has a point, and nothing else but digits and a sign.
func hasOnePoint(s string) bool {
	whole, fraction, found := strings.Cut(s, ".")
	return found && csvcell.AllDigits(fraction) && csvcell.AllDigits(strings.TrimLeft(whole, "+-"))
}

func isNumber(s string) bool {
	_, ok := csvcell.ScanNumber(s)
	return ok
}
