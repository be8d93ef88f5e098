package csv

import (
	"slices"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/csv/csvcodec"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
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

// WithNumberFormat says how numbers are spelled, which by default is told from the file.
// decimal is '.' or ','. thousands is one of those,
// a space, an apostrophe, or 0 for none. The decimal mark is also written, the other never.
func (c Config) WithNumberFormat(decimal, thousands rune) Config {
	c.options.Read.Decimal, c.options.Read.Thousands = decimal, thousands
	return c
}

// WithMask limits the columns that are written, and the fields that are read, to those that
// mask selects. As with [brisk.Mask.Apply], a nil mask is an error, so that no field leaks by mistake.
func (c Config) WithMask(mask *brisk.Mask) Config {
	c.options.Mask = csvcodec.MaskOf(mask)
	return c
}

// WithHeader says whether a file has a header, which it has by default. Without one, the columns
// are the fields in their order, or those that a mask selects.
func (c Config) WithHeader(on bool) Config {
	c.options.Read.NoHeader = !on
	return c
}

// WithHeaderLine says that the header is on the given line, counted from 1, or is the first thing
// after it. What comes before, such as a title, is passed over. By default, and with 0, the header is looked for.
func (c Config) WithHeaderLine(line int) Config {
	c.options.Read.HeaderLine = line
	return c
}

// WithCharset sets the character set in which a file without a byte order mark is read: one of
// golang.org/x/text, such as charmap.Windows1250, or what htmlindex.Get gives for a name.
// By default, and with nil, it is UTF-8. Output is always UTF-8; with this set, it has a byte order mark.
func (c Config) WithCharset(charset encoding.Encoding) Config {
	c.options.Read.Charset = charset
	return c
}

// WithLatin1 is WithCharset for Windows-1252, the form of Latin-1 that Excel saves, or with false for UTF-8.
func (c Config) WithLatin1(on bool) Config {
	if on {
		return c.WithCharset(charmap.Windows1252)
	}
	return c.WithCharset(nil)
}

// A Quoting is a way to put separators, line breaks and quotes in a cell.
type Quoting uint8

// The ways to quote.
const (
	// UsualQuotes is DoubledQuotes, but a tab-separated file that breaks its rules is read with NoQuotes.
	UsualQuotes = Quoting(csvfile.UsualQuotes)
	// DoubledQuotes is that of RFC 4180: "a ""new"" door".
	DoubledQuotes = Quoting(csvfile.DoubledQuotes)
	// BackslashQuotes is that of databases' dumps: "a \"new\" door". In quotes or not, a backslash also
	// escapes itself, the separator and a line break, and \n, \r and \t are what they are in Go.
	BackslashQuotes = Quoting(csvfile.BackslashQuotes)
	// NoQuotes makes a quote a character like any other. A row that would need quotes can't be written.
	NoQuotes = Quoting(csvfile.NoQuotes)
)

// WithQuoting says how cells are quoted. The default is UsualQuotes.
func (c Config) WithQuoting(quoting Quoting) Config {
	c.options.Read.Quoting, c.options.Write.Quoting = csvfile.Quoting(quoting), csvfile.Quoting(quoting)
	return c
}

// WithNullWords replaces the words, such as "NULL", that are read as an empty cell in every column. With
// quotes such a word is text, and so text that is one is written with them.
func (c Config) WithNullWords(words ...string) Config {
	words = slices.Clone(words)
	c.options.Read.NullWords, c.options.Write.NullWords = words, words
	return c
}

// WithTimeLayouts replaces the layouts, of the package time, that are tried in order for a time
// that isn't in its field's own form. Use "2/1/2006" for day-first dates, and "1/2/2006" for month-first.
// By default that order is told from the file.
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

// WithRejectNearMisses says whether it is an error for the header to lack a field's column, and have
// an unknown one that is near it: "Amount (EUR)" or "amuont" for amount. By default it is.
func (c Config) WithRejectNearMisses(on bool) Config {
	c.options.AllowNearMiss = !on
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

// WithFormulaGuardRemoval says whether reading takes that apostrophe off again, and the formula
// around a cell such as ="007". By default it does so if the guard is on.
func (c Config) WithFormulaGuardRemoval(on bool) Config {
	c.options.Read.KeepGuard, c.options.RemovalStated = !on, true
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
