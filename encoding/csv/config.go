package csv

import (
	"slices"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/csv/csvcodec"
)

// A Config holds the settings of [ReadRows] and [WriteRows]. The zero Config is the default.
// A Config never changes: each With method returns a copy. Making one is cheap, and it is safe
// for concurrent use. A setting that makes no sense is an error of the call that uses it.
type Config struct{ options csvcodec.Options }

// WithSeparator sets what parts the cells: a tab, or an ASCII symbol such as ';'. By default, and
// with 0, a comma is written, and reading tells a comma, semicolon, tab or bar from the header.
// A file's own sep= line comes before either.
func (c Config) WithSeparator(separator rune) Config {
	c.options.Read.Separator, c.options.Write.Separator = separator, separator
	return c
}

// WithNumberFormat says how numbers are spelled. decimal is '.' or ','. thousands is one of those,
// a space, an apostrophe, or 0 for none. The decimal mark is also written, the other never.
func (c Config) WithNumberFormat(decimal, thousands rune) Config {
	c.options.Decimal, c.options.Thousands = decimal, thousands
	return c
}

// WithMask limits the columns that are written, and the fields that are read, to those that
// mask selects. As with [brisk.Mask.Apply], a nil mask is an error, so that no field leaks by mistake.
func (c Config) WithMask(mask *brisk.Mask) Config {
	c.options.Mask = csvcodec.MaskOf(mask)
	return c
}

// WithHeaderLine says that the header is on the given line, counted from 1, or is the first thing
// after it. What comes before, such as a title, is passed over.
func (c Config) WithHeaderLine(line int) Config {
	c.options.Read.HeaderLine = line
	return c
}

// WithLatin1 says whether a file without a byte order mark is read as Latin-1, in the form
// Windows-1252 that Excel saves. Output is always UTF-8; with this on, it has a byte order mark.
func (c Config) WithLatin1(on bool) Config {
	c.options.Read.Latin1 = on
	return c
}

// WithTimeLayouts replaces the layouts, of the package time, that are tried in order for a time
// that isn't in its field's own form. Use "2/1/2006" for day-first dates, and "1/2/2006" for month-first.
func (c Config) WithTimeLayouts(layouts ...string) Config {
	c.options.Layouts = slices.Clone(layouts)
	return c
}

// WithLocation says where the times are that are read without a zone, and those that are written
// in a layout. By default, and with nil, the former are in UTC and the latter keep their own.
func (c Config) WithLocation(location *time.Location) Config {
	c.options.Location = location
	return c
}

// WithShortRows says whether a row may end before the header does, its other cells being empty.
// By default that is an error, since it is also what a lost separator or a cut file looks like.
func (c Config) WithShortRows(on bool) Config {
	c.options.Read.ShortRows = on
	return c
}

// WithRejectUnknownFields says whether it is an error for the header to name a column that the struct lacks.
func (c Config) WithRejectUnknownFields(on bool) Config {
	c.options.RejectUnknown = on
	return c
}

// WithSeparateStrings says whether each value that is read has memory of its own, which it has by
// default. With false, strings and what pointers point to share blocks of 4 KiB. That is faster, and
// suits a caller who keeps all of the rows or none: a value that is kept keeps its block alive.
func (c Config) WithSeparateStrings(on bool) Config {
	c.options.SharedBlocks = !on
	return c
}

// WithLimits replaces the limits on each row that is read. MaxBytes bounds its size: 8 MiB by
// default, and at most 512 MiB. MaxElements bounds its cells: 262,144 by default. Going past one
// ends the reading with a [*DecodeError] that wraps a [*brisk.LimitError].
func (c Config) WithLimits(limits brisk.Limits) Config {
	c.options.Read.Limits = limits
	return c
}

// Limits returns what WithLimits has set, to change some and keep the others.
func (c Config) Limits() brisk.Limits { return c.options.Read.Limits }

// WithFormulaGuard says whether text that a spreadsheet might run as a formula is written with
// an apostrophe before it, which it is by default.
func (c Config) WithFormulaGuard(on bool) Config {
	c.options.Write.NoGuard = !on
	return c
}

// WithFormulaGuardRemoval says whether reading takes that apostrophe off again. By default it
// doesn't, as in someone else's file it may be part of the text.
func (c Config) WithFormulaGuardRemoval(on bool) Config {
	c.options.Read.Unguard = on
	return c
}

// WithCRLF says whether rows are written with CRLF at their end, in place of LF.
func (c Config) WithCRLF(on bool) Config {
	c.options.Write.CRLF = on
	return c
}

// WithBOM says whether output starts with a byte order mark, by which Excel knows it for UTF-8.
func (c Config) WithBOM(on bool) Config {
	c.options.Write.BOM = on
	return c
}
