package jsondec

import (
	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// Options change how values are decoded.
type Options struct {
	Flags
	Limits brisk.Limits
}

// Flags are departures from what encoding/json's Unmarshal does.
type Flags uint8

// The flags.
const (
	ExactCase Flags = 1 << iota
	UniqueKeys
	ValidUTF8
	UseNumber
	RejectUnknown
	SharedBlocks // see mem.Allocator
	Detailed     // every error about the input is an *Error
	V2           // decode as encoding/json/v2 does; only PlansV2 sets it
)

func (f Flags) has(flag Flags) bool { return f&flag != 0 }

// isV2 is a constant false where there is no encoding/json/v2.
func (f Flags) isV2() bool { return compat.V2 && f&V2 != 0 }

// rules returns what the options demand of a text, beyond its length.
func (o *Options) rules() jsonscan.Rules {
	return jsonscan.Rules{Limits: o.Limits, UniqueKeys: o.has(UniqueKeys), ValidUTF8: o.has(ValidUTF8)}
}

// hasRules reports whether those demand anything.
func (o *Options) hasRules() bool { return o.has(UniqueKeys|ValidUTF8) || o.limitsShape() }

// limitsShape reports whether depth or elements have a limit.
func (o *Options) limitsShape() bool { return o.Limits.MaxDepth > 0 || o.Limits.MaxElements > 0 }

// Restricts reports whether the options refuse some JSON, whatever it is decoded into.
func (o *Options) Restricts() bool { return o.hasRules() || o.Limits.MaxBytes > 0 }

// tooLong reports whether n bytes are more than a value may have.
func (o *Options) tooLong(n int) bool { return o.Limits.MaxBytes > 0 && n > o.Limits.MaxBytes }

// tooLongFlaw is for the value at start, which is too long.
func (o *Options) tooLongFlaw(start int) *jsonscan.Flaw {
	return jsonscan.Exceeded(start, "MaxBytes", o.Limits.MaxBytes)
}

// planSet returns the plans for f.
func (f Flags) planSet() *planSet { return &planSets[f&ExactCase] }

// configure gives d the settings of a call.
func (d *decoder) configure(f Flags) {
	if d.Flags != f {
		d.Flags = f
		d.memory.Share(f.has(SharedBlocks))
		d.slabs.Share(f.has(SharedBlocks))
	}
}
