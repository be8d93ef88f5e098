package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/brisk-go/brisk/cmd/brisk/internal/atomicfile"
	"github.com/brisk-go/brisk/cmd/brisk/internal/convert"
	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/base/charset"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

func convertCommand(c *console) *cobra.Command {
	var r convertRequest
	cmd := &cobra.Command{
		Use:   "convert [FILE] --to FORMAT [-o FILE] [FLAGS]",
		Short: "convert between JSON, NDJSON, CSV, MessagePack and Protobuf",
		Long: `Converts FILE, or standard input, to one of these formats:
  ` + convert.FormatNames("or") + `
msgpack-seq is one value after another, and protobuf-seq has each message after
its length. tsv is csv with tabs. It streams, reads gzip, and keeps the order of
keys. Protobuf needs --proto and --message, and goes by its JSON mapping.

The input's format is told from its extension, or else from its content. The
elements of a top-level array become lines or rows, and the reverse. A number
that the target can't hold is an error. CSV cells stay strings without --infer.

The exit status is 1 on a failure, which leaves the file of -o as it was.`,
		RunE: func(_ *cobra.Command, args []string) error { return r.run(c, args) },
	}
	flags := cmd.Flags()
	flags.Func("to", "the output's `format`; the default is what the extension of -o names", setFormat(&r.To, &r.WriteCSV.Separator))
	flags.Func("from", "the input's `format`", setFormat(&r.From, &r.ReadCSV.Separator))
	flags.StringVarP(&r.output, "output", "o", "", "write to `file` in place of standard output")
	flags.Func("pointer", "convert only the part at this JSON `pointer`, such as /data/items", r.Pointer.Set)
	flags.BoolVar(&r.quiet, "quiet", false, "show no progress and no notes")
	flags.BoolVar(&r.allowEmpty, "allow-empty", false, "let empty input replace the file of -o")
	flags.Func("charset", "from text: the `name` of its character set, such as windows-1250", r.setCharset)
	flags.BoolFunc("latin1", "from text: the same as --charset windows-1252", r.setLatin1)
	flags.BoolVar(&r.NullNaN, "null-nan", false, "from msgpack: write null for NaN and the infinities")
	flags.BoolVar(&r.Indent, "indent", false, "to json: indent by two spaces")
	flags.BoolVar(&r.Round, "round", false, "to msgpack: write the nearest float for a number that it can't hold")
	flags.BoolVar(&r.Infer, "infer", false, "from csv: read columns of numbers or booleans as such, and a blank cell as null")
	flags.StringArrayVar(&r.Text, "text", nil, "with --infer: keep the column of this `name` strings; may repeat")
	flags.Func("decimal", "with --infer: the decimal `mark`, \".\" or \",\"; the default is to tell from the file", r.setDecimal)
	flags.StringArrayVar(&r.ReadCSV.NullWords, "null", nil, "from csv: read this `word` as a blank cell; may repeat")
	flags.Func("quoting", "from csv: the `style` of quotes: doubled, backslash or none", r.setQuoting)
	flags.Func("separator", "from csv: the `character` between cells, or \"tab\"; the default is to tell from the header", setSeparator(&r.ReadCSV.Separator))
	flags.IntVar(&r.ReadCSV.HeaderLine, "header-line", 0, "from csv: the header is on this `line`; the default is to look for it")
	flags.BoolVar(&r.ReadCSV.NoHeader, "no-header", false, "from csv: there is no header, and the keys are column_1 and so on")
	flags.BoolVar(&r.ReadCSV.ShortRows, "short-rows", false, "from csv: the cells that a row lacks are blank")
	flags.BoolVar(&r.unguard, "unguard", true, "from csv: take off the apostrophe that guards a formula; --unguard=false keeps it")
	flags.Func("out-separator", "to csv: the `character` between cells, or \"tab\"; the default is a comma", setSeparator(&r.WriteCSV.Separator))
	flags.BoolVar(&r.WriteCSV.BOM, "bom", false, "to csv: start with a byte order mark, by which Excel knows UTF-8")
	flags.BoolVar(&r.WriteCSV.CRLF, "crlf", false, "to csv: end rows with CRLF")
	flags.BoolVar(&r.WriteCSV.NoGuard, "no-guard", false, "to csv: put no apostrophe before text that a spreadsheet might run")
	flags.IntVar(&r.maxRowMiB, "max-row-mib", csvfile.DefaultMaxBytes>>20, "from or to csv: the limit on a row's `size`, in MiB")
	r.addProtobufFlags(cmd)
	return cmd
}

func setFormat(f *convert.Format, separator *rune) func(string) error {
	return func(name string) error {
		named, implied, err := convert.FormatNamed(name)
		*f, *separator = named, cmp.Or(*separator, implied)
		return err
	}
}

func (r *convertRequest) setCharset(name string) error {
	if r.ReadCSV.Charset = charset.Named(name); r.ReadCSV.Charset == nil {
		return errors.New("no character set has that name; try one such as windows-1250 or shift_jis")
	}
	return nil
}

func (r *convertRequest) setLatin1(text string) error {
	on, err := strconv.ParseBool(text)
	if on {
		r.ReadCSV.Charset = charset.Named("windows-1252")
	}
	return err
}

func (r *convertRequest) setDecimal(mark string) error {
	if mark != "." && mark != "," {
		return errors.New(`it must be "." or ","`)
	}
	r.ReadCSV.Decimal, r.ReadCSV.Thousands = rune(mark[0]), csvfile.AnyThousands
	return nil
}

func (r *convertRequest) setQuoting(style string) error {
	styles := map[string]csvfile.Quoting{"doubled": csvfile.DoubledQuotes, "backslash": csvfile.BackslashQuotes, "none": csvfile.NoQuotes}
	quoting, ok := styles[style]
	if !ok {
		return errors.New("it must be doubled, backslash or none")
	}
	r.ReadCSV.Quoting = quoting
	return nil
}

func setSeparator(separator *rune) func(string) error {
	return func(text string) error {
		if text == "tab" || text == `\t` {
			text = "\t"
		}
		var size int
		if *separator, size = utf8.DecodeRuneInString(text); size != len(text) || csvfile.CheckSeparator(*separator) != nil {
			return errors.New(`it must be "tab" or one symbol, such as ";"`)
		}
		return nil
	}
}

// A convertRequest is what the command line asks for.
type convertRequest struct {
	convert.Options
	input, output              string // "" for the standard streams
	schema                     schemaFlags
	maxRowMiB                  int
	quiet, allowEmpty, unguard bool
}

func (r *convertRequest) run(c *console, files []string) error {
	if err := r.complete(files); err != nil {
		return usageError{err}
	}
	if err := r.loadSchema(); err != nil {
		return err
	}
	return r.convert(c)
}

// complete checks the request, and adds what the files' names imply.
func (r *convertRequest) complete(files []string) error {
	const mostMiB = 512
	if len(files) == 1 && files[0] != "-" {
		r.input = files[0]
	}
	if r.output == "-" {
		r.output = ""
	}
	from, _ := convert.FormatOf(strings.TrimSuffix(strings.ToLower(r.input), ".gz"))
	r.FromName = r.From == "" && from != ""
	to, separator := convert.FormatOf(r.output)
	r.From, r.To, r.WriteCSV.Separator = cmp.Or(r.From, from), cmp.Or(r.To, to), cmp.Or(r.WriteCSV.Separator, separator)
	r.ReadCSV.Limits.MaxBytes = r.maxRowMiB << 20
	r.ReadCSV.KeepGuard = !r.unguard
	if old, err := os.Stat(r.output); err == nil && old.Mode().IsRegular() {
		r.NeedsInput = old.Size() > 0 && !r.allowEmpty
	}
	switch {
	case len(files) > 1:
		return errors.New("convert takes one file; name the output with -o")
	case r.To == "":
		return errors.New("name the output's format with --to: " + convert.FormatNames("or"))
	case r.Indent && r.To != convert.JSON:
		return errors.New("--indent is for --to json")
	case !r.Infer && !r.To.IsProtobuf() && (r.Text != nil || r.ReadCSV.Decimal != 0):
		return errors.New("--text and --decimal are for --infer")
	case r.ReadCSV.HeaderLine < 0:
		return errors.New("--header-line counts from 1")
	case r.maxRowMiB < 1 || r.maxRowMiB > mostMiB:
		return fmt.Errorf("--max-row-mib must be from 1 to %d", mostMiB)
	}
	return r.checkProtobuf()
}

func (r *convertRequest) convert(c *console) error {
	src := c.stdin
	if r.input != "" {
		file, err := os.Open(r.input)
		if err != nil {
			return atomicfile.Named(r.input, err)
		}
		defer func() { _ = file.Close() }()
		src = file
	}
	in := convert.NewInput(cmp.Or(r.input, "standard input"), src)
	// Progress would mix with what is typed or shown on the terminal.
	show := !r.quiet && isTerminal(c.stderr) && !isTerminal(src) && (r.output != "" || !isTerminal(c.stdout))
	var notes []string
	err := r.withOutput(c, func(dst io.Writer) (err error) {
		if in.Is(dst) {
			return fmt.Errorf("%s: is also the output; -o FILE replaces a file safely", in.Name)
		}
		if show {
			defer showProgress(c.stderr, in, progressInterval)()
		}
		notes, err = convert.Run(dst, in, r.Options)
		return err
	})
	if _, ok := err.(*tokens.Error); ok {
		return fmt.Errorf("%s: %w", in.Name, err)
	} else if err == nil && !r.quiet {
		for _, note := range notes {
			c.errorf("note: %s", note)
		}
	}
	return err
}

// withOutput gives write the output, and keeps a file only if that succeeds.
func (r *convertRequest) withOutput(c *console, write func(io.Writer) error) error {
	if r.output == "" {
		return write(c.stdout)
	}
	return atomicfile.Write(r.output, write)
}
