package jsondec

import (
	"bytes"
	"sync/atomic"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// Most UnmarshalJSON methods call Unmarshal on the bytes that they were given. So while a method
// runs, its caller lends out its indexed text. An inner call that finds the loan by the address of
// its input, and finds the bytes unchanged, needs no copy, no index and no validation of its own.
//
// Go can't tell which goroutine a call is on, so any may take a loan, and may still be reading when
// the method returns. The lender never waits for it, but leaves it the buffer and moves to a copy.

// A loan is the text of one valid value. Its other fields change only while its state is closed.
type loan struct {
	// state is the address of the bytes that the method was given, or one of the constants below.
	state atomic.Uintptr

	index      simd.Index
	textLen    int
	start, end int
	rules      jsonscan.Rules // that the value has been held to
}

const (
	loanClosed = iota
	loanTaken
)

// minLoan is the length below which a value is copied and validated as quickly as it is lent.
const minLoan = 48

// loans has the last loan that was opened in each group of pages. Calls on one input thus keep
// to one cache line, and other inputs seldom share it.
var loans [1 << loanBits]struct {
	last atomic.Pointer[loan]
	_    [56]byte
}

const loanBits = 8

// loanSlot returns where a loan of the bytes at address is found.
func loanSlot(address uintptr) *atomic.Pointer[loan] {
	const pageBits = 12
	return &loans[uint64(address>>pageBits)*hashFactor>>(64-loanBits)].last
}

func addressOf(data []byte) uintptr { return uintptr(mem.BytesData(data)) }

// takeLoan returns the open loan of data, which the caller then has to itself, or nil.
func takeLoan(data []byte) *loan {
	address := addressOf(data)
	l := loanSlot(address).Load()
	if l == nil || l.state.Load() != address || !l.state.CompareAndSwap(address, loanTaken) {
		return nil
	}
	// The method may have changed its bytes, or passed on only the first of them.
	if !bytes.Equal(data, mem.Bytes(l.index.Base, l.start, l.end-l.start)) {
		l.giveBack(address)
		return nil
	}
	return l
}

// giveBack opens a taken loan again, since a method may decode its bytes more than once.
func (l *loan) giveBack(address uintptr) {
	if l.state.CompareAndSwap(loanTaken, address) {
		l.publish(address)
	}
}

// publish lets inner calls find l. A loan that it displaces is only less quick.
func (l *loan) publish(address uintptr) {
	if slot := loanSlot(address); slot.Load() != l {
		slot.Store(l)
	}
}

// unmarshalLent is Unmarshal for the text of a loan.
func (d *decoder) unmarshalLent(l *loan, p unsafe.Pointer, r *root, o *Options) (err error) {
	own := d.Index
	d.Index, d.Len = l.index, l.textLen
	d.inputAt, d.isLent = l.start, true
	d.begin(r, l.start, l.start, 0)
	d.assumeValid(l.end)
	if o.hasRules() {
		d.rules = o.rules()
		if d.rules != l.rules {
			err = d.checkLent(l.end)
		}
	}
	if err == nil {
		err = d.decode(p)
	}
	d.rules = jsonscan.Rules{}
	// If a loan of d's own is still being read, this one is too, and so stays taken.
	if !d.textEscaped {
		l.giveBack(addressOf(d.input))
	}
	d.Index, d.Len = own, len(d.input)
	d.inputAt, d.isLent, d.textEscaped = 0, false, false
	return err
}

// checkLent holds a lent value, which ends at end, to other rules than its lender's.
func (d *decoder) checkLent(end int) error {
	d.flaw = nil
	d.Watch(d.rules, 0, 0)
	d.CountElements(d.start, end)
	d.Skip(d.start, 0)
	if d.keepsRules() {
		return nil
	}
	return d.locate(d.flaw, d.start)
}

// callUnmarshaler gives the valid value from i to j to a user's method.
func (d *decoder) callUnmarshaler(u compat.Unmarshaler, i, j int) error {
	text := d.userBytes(i, j)
	if j-i < minLoan || !isContainer(text[0]) {
		return u.UnmarshalJSON(text)
	}
	return d.callWithLoan(u, text, i, j)
}

// callWithLoan is apart so that short values don't pay for its defers.
func (d *decoder) callWithLoan(u compat.Unmarshaler, text []byte, i, j int) error {
	if size := int64(d.Len); 2*(j-i) > d.Len && size > minCounted && d.input != nil && !d.isLent {
		if waitingText.Load() > maxWaitingText {
			return d.callWithoutText(u, i, j)
		}
		waitingText.Add(size)
		defer waitingText.Add(-size)
	}
	if d.loan == nil {
		d.loan = new(loan)
	}
	l := d.loan
	if l.index.Base != d.Base { // the stores would cost write barriers
		l.index, d.hasLent = d.Index, true
	}
	l.textLen, l.start, l.end, l.rules = d.Len, i, j, d.rules
	l.state.Store(addressOf(text))
	l.publish(addressOf(text))
	returned := false
	defer func() { d.closeLoan(returned) }()
	err := u.UnmarshalJSON(text)
	returned = true
	return err
}

// closeLoan ends the loan. One that is still taken is never opened again.
func (d *decoder) closeLoan(methodReturned bool) {
	l := d.loan
	if l.state.Swap(loanClosed) == loanTaken {
		d.loan, d.textEscaped = nil, true
		l.withdraw()
	} else if !methodReturned {
		l.withdraw()
	}
}

// withdraw takes l out of the table. It is for a loan that endLoans won't see, and that would keep its text alive.
func (l *loan) withdraw() {
	for i := range loans {
		if slot := &loans[i].last; slot.Load() == l {
			slot.CompareAndSwap(l, nil)
		}
	}
}

// endLoans ends a call in which d may have lent its text.
func (d *decoder) endLoans() {
	if d.loan != nil {
		d.loan.index = simd.Index{} // the table must not keep the buffer alive
	}
	if d.textEscaped && !d.isLent {
		d.textEscaped = false
		d.Disown()
		d.Slide(0, d.Len)
	}
	d.hasLent = false
}

// A loan goes unused if the method trims or changes its bytes first. Each level then has a copy of
// nearly all the text. waitingText counts such copies in the whole program, and past a bound a call
// does without its own while the method runs.
var waitingText atomic.Int64

const minCounted, maxWaitingText = 16 << 10, 2 << 20

// callWithoutText is callUnmarshaler for a value that is most of the text. It keeps only the rest.
func (d *decoder) callWithoutText(u compat.Unmarshaler, i, j int) error {
	before, text, after := bytes.Clone(d.Bytes(0, i)), d.userBytes(i, j), bytes.Clone(d.Bytes(j, d.Len))
	if d.textEscaped {
		d.textEscaped = false
		d.Disown()
	}
	d.Drop()
	err := u.UnmarshalJSON(text)
	if i == d.start && err == nil && d.fault.err == nil {
		return nil // nothing is left to read
	}
	d.LoadJoined(before, text, after)
	if d.Skip(i, 0) != j {
		// The method has spoilt its bytes. An error's path is read from the text, which must be valid.
		d.LoadJoined(before, []byte("0"), bytes.Repeat([]byte(" "), j-i-1), after)
	}
	return err
}
