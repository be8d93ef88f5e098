package jsondec

import (
	"bytes"
	"io"
	"strings"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
)

// This file and the others named v2 decode as encoding/json/v2 does.
//
// That stops at its first error, and leaves what it has decoded so far. The engine takes only what
// succeeds, and at anything else does one of two things:
//
//   - If the text hasn't been validated, nothing has been done that can't be taken back. The engine gives up as
//     at a syntax error, and the standard library makes the whole call.
//   - If it has, it has no syntax error, repeated name or bad UTF-8. The follower is given the one
//     value, and its error ends the call.
//
// So no user's method runs twice.

// PlansV2 decode with one set of encoding/json/v2's options.
type PlansV2 struct {
	set      planSet
	flags    compat.Flags
	settings Options
	options  compat.Options
	passed   []compat.Options // the same for a whole call, which is quicker with none
	quoting  []compat.Options // what stands for the string option
}

// NewPlansV2 returns the plans for flags.
func NewPlansV2(flags compat.Flags) *PlansV2 {
	// The checks are made even if the options allow more. Text that fails one is the standard library's.
	v := &PlansV2{flags: flags, options: flags.Options(), settings: Options{Flags: V2 | ExactCase | UniqueKeys | ValidUTF8}}
	if flags != (compat.Flags{}) {
		v.passed = []compat.Options{v.options}
	}
	if flags.Has(compat.RejectUnknownMembers) {
		v.settings.Flags |= RejectUnknown
	}
	v.quoting = []compat.Options{compat.Flags{Given: compat.StringifyNumbers, On: compat.StringifyNumbers}.Options()}
	v.set.v2 = v
	return v
}

// rootOf returns the root of the target and the pointer to that, which is nil if the call is the standard library's.
func (v *PlansV2) rootOf(target any) (*root, unsafe.Pointer) {
	r, p := v.set.rootOf(target)
	if p == nil || r.plan.op == opStandard || r.rival.concedes() {
		return nil, nil
	}
	return r, p
}

// Unmarshal is json.Unmarshal.
func (v *PlansV2) Unmarshal(data []byte, target any) error {
	r, p := v.rootOf(target)
	if p == nil {
		return compat.StandardV2.Unmarshal(data, target, v.passed...)
	}
	// There is no defer: after a panic in a method, d is left to the collector.
	d := decoders.Get().(*decoder)
	d.input = data
	d.configure(v.settings.Flags)
	var err error
	if l := v.takeLoan(data); l != nil {
		err = d.unmarshalLent(l, p, r, &v.settings)
	} else {
		d.LoadValue(data, true)
		err = d.decodeV2(p, r)
	}
	gaveUp := d.broken
	d.input = nil
	d.release()
	if gaveUp {
		return compat.StandardV2.Unmarshal(data, target, v.passed...)
	}
	return err
}

// takeLoan returns the loan of data, if there is one that has been held to v's rules.
func (v *PlansV2) takeLoan(data []byte) *loan {
	if len(data) < minLoan {
		return nil
	}
	l := takeLoan(data)
	if l != nil && l.rules != v.settings.rules() {
		l.giveBack(addressOf(data))
		return nil
	}
	return l
}

// decodeV2 decodes the whole text. If it gives up, it sets d.broken and leaves the target as it was.
func (d *decoder) decodeV2(p unsafe.Pointer, r *root) error {
	d.begin(r, 0, 0, 0)
	if d.Len == 0 {
		d.broken = true
		return nil
	}
	err := d.decodeWatched(p, &r.v2.settings, 0)
	d.flaw = nil
	return err
}

// UnmarshalRead is json.UnmarshalRead.
func (v *PlansV2) UnmarshalRead(in io.Reader, target any) error {
	r, p := v.rootOf(target)
	size, inMemory := sizeOf(in)
	// An UnmarshalJSONFrom may be there to take an endless input piece by piece.
	if p == nil || in == nil || r.streams && !inMemory {
		return compat.StandardV2.UnmarshalRead(in, target, v.passed...)
	}
	d := decoders.Get().(*decoder)
	d.configure(v.settings.Flags)
	var err error
	rest, failed := d.readAll(in, size, inMemory)
	if rest == nil {
		d.input = d.Bytes(0, d.Len)
		if r.callsUser {
			d.input = bytes.Clone(d.input)
		}
		err = d.decodeV2(p, r)
		d.input = nil
		if d.broken {
			rest = &failingReader{io.EOF}
		}
	}
	if rest != nil {
		err = compat.StandardV2.UnmarshalRead(io.MultiReader(bytes.NewReader(d.Bytes(0, d.Len)), rest), target, v.passed...)
	}
	if !failed { // a reader that has timed out may have left a read running
		d.release()
	}
	return err
}

// A replayedFailure returns an error that a reader has given, and then goes on with that reader.
type replayedFailure struct {
	err  error
	rest io.Reader
}

func (r *replayedFailure) Read(p []byte) (int, error) {
	if err := r.err; err != nil {
		r.err = nil
		return 0, err
	}
	return r.rest.Read(p)
}

// sizeOf returns how many bytes r has left, if they are known to be in memory.
func sizeOf(r io.Reader) (size int, inMemory bool) {
	switch r := r.(type) {
	case *bytes.Reader:
		return r.Len(), true
	case *bytes.Buffer:
		return r.Len(), true
	case *strings.Reader:
		return r.Len(), true
	}
	return 0, false
}

// readAll makes the input the text. If a read fails, or the text is no start of one value, it stops and returns what follows.
func (d *decoder) readAll(in io.Reader, size int, inMemory bool) (rest io.Reader, failed bool) {
	d.Clear()
	d.Begin(0, 0)
	// Reads grow with the input, so that little is taken from a reader that gives no JSON.
	const firstRead, maxRead = 2 << 10, 256 << 10
	for end := -1; ; {
		want := min(max(firstRead, d.Len), maxRead)
		if inMemory {
			want = size - d.Len + 1
		}
		if len(d.Spare()) < want {
			d.Slide(0, 2*d.Len+want)
		}
		spare := d.Spare()[:want]
		n, err := in.Read(spare)
		d.Extend(len(spare[:n]))
		switch {
		case isEOF(err), inMemory && d.Len == size:
			return nil, false
		case err != nil && n == 0: // the standard library expects an error that comes with data to come again
			return &replayedFailure{err, in}, true
		}
		// The next read may block, or the input never end. So what has come is scanned first.
		if end < 0 {
			end = d.Resume(0, false)
		}
		if end < 0 && !d.Starved() || end >= 0 && !d.EndsAt(end) {
			return in, false
		}
		if end >= 0 {
			end = d.Len
		}
	}
}
