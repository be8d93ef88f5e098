package json

import (
	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/json/jsondec"
	"github.com/brisk-go/brisk/internal/json/jsonenc"
)

// A Config is a set of departures from encoding/json, with the package's functions as methods.
// The zero Config has none. A Config never changes: each With method returns a copy.
// Making one is cheap, and it is safe for concurrent use. It implements [brisk.Codec].
type Config struct {
	encoding jsonenc.Options
	decoding jsondec.Options

	earlyLookup  bool
	mendsStreams bool // bad UTF-8 has been allowed expressly, and so is in ReadLines and ReadArray too
}

var _ brisk.Codec = Config{}

var (
	// Fastest neither escapes HTML nor sorts the keys of maps, decodes into shared blocks, and ends a
	// Lookup early. Its output is still valid JSON, and it checks what it decodes as the zero Config does.
	Fastest = Config{}.WithHTMLEscaping(false).WithSortedKeys(false).WithSeparateStrings(false).WithEarlyLookup(true)

	// Strict is for untrusted input. Names must match in case; unknown fields, duplicate keys and
	// invalid UTF-8 are refused; a message may have 16 MiB, a depth of 200 and 2,000,000 elements;
	// and errors are detailed. It encodes as the zero Config does.
	Strict = Config{}.WithExactCase(true).WithDetailedErrors(true).
		WithRejectUnknownFields(true).WithRejectDuplicateKeys(true).WithRejectInvalidUTF8(true).
		WithLimits(brisk.Limits{MaxBytes: 16 << 20, MaxDepth: 200, MaxElements: 2_000_000})
)

// ContentType returns "application/json".
func (Config) ContentType() string { return format.JSON.ContentType() }

// WithHTMLEscaping says whether <, > and & in strings are escaped, which they are by default.
func (c Config) WithHTMLEscaping(on bool) Config { return c.encodes(jsonenc.RawHTML, !on) }

// WithSortedKeys says whether a map's members are written in the order of their keys,
// which they are by default. Otherwise the order may differ from call to call.
func (c Config) WithSortedKeys(on bool) Config { return c.encodes(jsonenc.Unsorted, !on) }

// WithNilAsEmpty says whether a nil slice is written as [], a nil map as {} and
// a nil []byte as "", in place of null.
func (c Config) WithNilAsEmpty(on bool) Config { return c.encodes(jsonenc.NilAsEmpty, on) }

// WithExactCase says whether a name must match a field's in letter case too.
// One that doesn't is then an unknown field.
func (c Config) WithExactCase(on bool) Config { return c.decodes(jsondec.ExactCase, on) }

// WithRejectUnknownFields says whether it is an error for an object to have a member that its struct lacks.
func (c Config) WithRejectUnknownFields(on bool) Config { return c.decodes(jsondec.RejectUnknown, on) }

// WithRejectDuplicateKeys says whether it is an error for any object in the input to have a name
// twice, or two names that lead to one field or one key of a map.
func (c Config) WithRejectDuplicateKeys(on bool) Config { return c.decodes(jsondec.UniqueKeys, on) }

// WithRejectInvalidUTF8 says whether it is an error for any string in the input to have invalid
// UTF-8 or half of a surrogate pair. Otherwise, and always in output, those become U+FFFD.
// Until this is called it is off, as in encoding/json, but on for [ReadLines] and [ReadArray].
func (c Config) WithRejectInvalidUTF8(on bool) Config {
	c.mendsStreams = !on
	return c.decodes(jsondec.ValidUTF8, on)
}

// forStreams returns the settings of the iterators. They read files, which may have been saved in another character set.
func (c Config) forStreams() Config {
	return c.WithDetailedErrors(true).WithRejectInvalidUTF8(!c.mendsStreams)
}

// WithEarlyLookup says whether [Config.Lookup] stops at the first member with a name, and reads
// nothing after its result. If that name comes again, it then disagrees with [Unmarshal].
func (c Config) WithEarlyLookup(on bool) Config {
	c.earlyLookup = on
	return c
}

// WithUseNumber says whether a number that is decoded into an interface is a [Number], and not a float64.
func (c Config) WithUseNumber(on bool) Config { return c.decodes(jsondec.UseNumber, on) }

// WithSeparateStrings says whether a decoded string, slice or pointer keeps only itself alive, which
// it does by default. Otherwise the small ones share blocks of 4 KiB. That is quicker, and suits
// a caller that drops the whole message: keeping one part may keep most of the others.
func (c Config) WithSeparateStrings(on bool) Config { return c.decodes(jsondec.SharedBlocks, !on) }

// WithDetailedErrors says whether every error about the input is a [*DecodeError], which wraps the
// one that encoding/json would give. Otherwise only those that encoding/json lacks are.
func (c Config) WithDetailedErrors(on bool) Config { return c.decodes(jsondec.Detailed, on) }

// WithLimits replaces all the limits on input. Input past one is refused before any of it is
// decoded, with a [*DecodeError] that wraps a [*brisk.LimitError].
func (c Config) WithLimits(limits brisk.Limits) Config {
	c.decoding.Limits = brisk.Limits{
		MaxBytes: max(limits.MaxBytes, 0), MaxDepth: max(limits.MaxDepth, 0), MaxElements: max(limits.MaxElements, 0),
	}
	return c
}

// Limits returns the limits on input, to change some and keep the others.
func (c Config) Limits() brisk.Limits { return c.decoding.Limits }

func (c Config) encodes(option jsonenc.Options, on bool) Config {
	c.encoding = switched(c.encoding, option, on)
	return c
}

func (c Config) decodes(flag jsondec.Flags, on bool) Config {
	c.decoding.Flags = switched(c.decoding.Flags, flag, on)
	return c
}

func switched[Set ~uint8](set, flag Set, on bool) Set {
	if on {
		return set | flag
	}
	return set &^ flag
}
