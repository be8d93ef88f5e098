package jsondec

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// This file calls users' methods, and the standard library for the types that only it can decode.
//
// encoding/json calls no method before it has validated the whole text, and a call can't be taken
// back. So each function here validates first, which costs only the first time.

// userBytes returns the text from i to j for a user's method. That is never the indexed copy: a method
// could break its padding, or keep it and so come to see the input of other calls.
func (d *decoder) userBytes(i, j int) []byte {
	if d.input != nil {
		return d.input[i-d.inputAt : j-d.inputAt : j-d.inputAt]
	}
	return d.memory.Clone(d.Bytes(i, j))
}

// inputEnd returns the offset after the value, and after any white space that the caller has given with it.
func (d *decoder) inputEnd() int { return max(d.end, d.inputAt+len(d.input)) }

// unmarshaler decodes the value at i by UnmarshalJSON.
func (d *decoder) unmarshaler(i int, p unsafe.Pointer, t *plan) int {
	if !d.validate() {
		return d.Len
	}
	end := d.end
	if i != d.start {
		end = d.EndOfValid(i)
	}
	return d.unmarshalerUpTo(i, end, p, t)
}

// unmarshalerUpTo is unmarshaler for a valid value that is known to end at end.
func (d *decoder) unmarshalerUpTo(i, end int, p unsafe.Pointer, t *plan) int {
	if err := d.callUnmarshaler(mem.Bind[compat.Unmarshaler](t.methods, p), i, end); err != nil {
		if d.isV2() {
			return d.methodFailedV2(i, t, err)
		}
		return d.methodFailed(i, end, err, false)
	}
	return end
}

var errNotString = errors.New("JSON value must be string type")

// text decodes the value at i by UnmarshalText.
func (d *decoder) text(i int, p unsafe.Pointer, t *plan) int {
	if d.At(i) != '"' {
		return d.skipWithTypeError(i, typeError{typ: t.typ.Type, cause: errNotString, outer: true})
	}
	if !d.validate() {
		return d.Len
	}
	var text []byte
	end := d.Stop(i+1) + 1
	if d.At(end-1) == '"' {
		text = d.userBytes(i+1, end-1)
	} else {
		var s string
		s, end = d.borrowString(i)
		text = d.memory.Clone(mem.AsBytes(s))
	}
	if err := t.readText(p, text); err != nil {
		if d.isV2() {
			return d.methodFailedV2(i, t, err)
		}
		return d.methodFailed(i, end, err, true)
	}
	return end
}

// viaStandard has the standard library decode the value at i. Unless that is the whole input or has an
// UnmarshalJSONFrom, it goes in a wrapper struct, whose field name then tells the library's errors from a method's own.
func (d *decoder) viaStandard(i int, p unsafe.Pointer, t *plan) int {
	if !d.validate() {
		return d.Len
	}
	if d.isV2() {
		return d.leaveToStandard(i, t.typ.Pointer(p))
	}
	if err := d.checkStandardKeepsTraits(i, p, t); err != nil {
		return d.abortForTarget(i, fmt.Errorf("json: %w", err))
	}
	end := d.skip(i)
	if t == d.root.plan && d.indirections == 0 && end == d.end {
		if err := d.callStandard(d.userBytes(d.origin, d.inputEnd()), t.typ.Pointer(p)); err != nil {
			d.recordError(i, func() error {
				d.fault.external = true
				return err
			})
		}
		return end
	}
	if t.wrapperStruct == nil {
		return d.viaMethod(i, end, p, t)
	}
	input := append(append([]byte(compat.WrapperStart), d.Bytes(i, end)...), '}')
	if err := d.callStandard(input, t.wrapperStruct.Pointer(p)); err != nil {
		d.recordError(i, func() error {
			d.fault.external = true
			return err
		})
		if mismatch := d.fault.mismatch(); d.fault.at == i && mismatch != nil {
			if rest, ok := strings.CutPrefix(mismatch.Field, compat.WrapperField); ok {
				mismatch.Offset += int64(i - d.origin - len(compat.WrapperStart))
				mismatch.Field, d.fault.unplaced = strings.ReplaceAll(rest, ".", "/"), true
			}
		}
	}
	return end
}

// viaMethod decodes the value from i to end by UnmarshalJSONFrom.
func (d *decoder) viaMethod(i, end int, p unsafe.Pointer, t *plan) int {
	err := d.viaFollower(i, end, t.typ.Pointer(p))
	if err == nil {
		return end
	}
	d.recordError(i, func() error {
		d.fault.external = true
		// The standard library has taken t for the root.
		if mismatch := compat.TypeErrorOf(err); mismatch != nil && mismatch.Field != "" && mismatch.Struct == t.typ.Type.Name() {
			mismatch.Struct = d.root.plan.typ.Type.Name()
		}
		return err
	})
	return end
}

// checkStandardKeepsTraits returns an error if the standard library would drop a tag or a setting in decoding the value at i into p.
func (d *decoder) checkStandardKeepsTraits(i int, p unsafe.Pointer, t *plan) error {
	traits := t.traits
	if traits&schema.Dynamic != 0 {
		traits = surveyTarget(&d.Text, i, t.typ.Pointer(p), d.has(ExactCase))
	}
	if traits&schema.HasOptional != 0 && d.has(ExactCase|UniqueKeys|UseNumber|RejectUnknown) {
		return fmt.Errorf("%v needs encoding/json's own engine, which can't take the settings into an Optional", t.typ.Type)
	}
	return schema.CheckForeign(t.typ.Type, traits)
}

// callStandard has encoding/json decode input with d's settings.
func (d *decoder) callStandard(input []byte, target any) error {
	if d.has(ExactCase | UniqueKeys) {
		return compat.StandardV2.Unmarshal(input, target, d.standardOptions())
	}
	return Standard(input, target, d.Flags)
}

// Standard has encoding/json decode one value, with those of the flags that its Decoder has.
func Standard(input []byte, target any, flags Flags) error {
	if !flags.has(UseNumber | RejectUnknown) {
		return compat.Unmarshal(input, target)
	}
	dec := compat.NewDecoder(bytes.NewReader(input))
	if flags.has(UseNumber) {
		dec.UseNumber()
	}
	if flags.has(RejectUnknown) {
		dec.DisallowUnknownFields()
	}
	return dec.Decode(target)
}
