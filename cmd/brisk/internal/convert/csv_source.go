package convert

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// A csvSource yields each row as an object.
type csvSource struct {
	job   *job
	file  *csvfile.Reader
	names []string
	// unnamed holds the keys of the blank cells that end the header. A row has one only if it has a value there.
	unnamed []string
	judges  []*csvfile.Column // with Infer, or for Protobuf
	kinds   []cellKind        // for Protobuf
	row     *csvfile.Row      // nil between rows
	column  int
	keyed   bool // the column's key has been given
	rows    int
	total   int  // the number of the last row, if it has the label of one with totals
	strayed bool // there is a note on a value under no name
}

func newCSVSource(src io.Reader, j *job) *csvSource {
	return &csvSource{job: j, file: csvfile.NewReader(src, j.ReadCSV)}
}

func (s *csvSource) readHeader() error {
	header, err := s.file.Header()
	if err != nil {
		return explain(err)
	}
	if n := s.file.TitleLines(); n > 0 {
		s.job.notef("the header was found on line %d, and what is above it left out (see --header-line)", n+1)
	}
	names := make([]string, max(len(header), s.file.Width()))
	for i := range names {
		if i < len(header) && !s.job.ReadCSV.NoHeader {
			names[i] = header[i]
		} else {
			names[i] = fmt.Sprint("column_", i+1)
		}
	}
	names = s.distinct(names)
	s.names, s.unnamed = names[:len(header)], names[len(header):]
	s.job.hasHeader = len(header) > 1
	// Under a header that is mostly blank, values rather show that it is a title.
	s.file.AllowUnnamed = len(s.unnamed) < len(header) || s.job.ReadCSV.HeaderLine > 0
	for _, name := range s.job.Text {
		if !slices.Contains(names, name) {
			return &tokens.Error{Place: "the header", Reason: fmt.Sprintf("no column is named %q (see --text)", name)}
		}
	}
	typed := s.job.To.IsProtobuf() && s.job.Pointer == nil
	for i := 0; (s.job.Infer || typed) && i < len(names); i++ {
		isText := slices.Contains(s.job.Text, names[i])
		if typed {
			s.kinds = append(s.kinds, s.job.Protobuf.cellKindOf(names[i]))
			isText = isText || s.kinds[i] != numberCell
		}
		judge := s.file.Column(i)
		if judge.Role = csvfile.Inferred; isText {
			judge.Role = csvfile.Text
		}
		s.judges = append(s.judges, judge)
	}
	return nil
}

// distinct numbers the names that repeat, since most readers of JSON keep one value for a key.
func (s *csvSource) distinct(header []string) []string {
	names, taken, times := slices.Clone(header), map[string]bool{}, map[string]int{}
	for _, name := range header {
		taken[name] = true
	}
	renamed := false
	for i, name := range header {
		if times[name]++; times[name] == 1 {
			continue
		}
		for ; taken[fmt.Sprintf("%s_%d", name, times[name])]; times[name]++ {
		}
		names[i] = fmt.Sprintf("%s_%d", name, times[name])
		if taken[names[i]] = true; !renamed {
			renamed = true
			s.job.notef("repeated names in the header are numbered: column %d is %q", i+1, tokens.Excerpt(names[i]))
		}
	}
	return names
}

func (s *csvSource) Next(t *tokens.Token) error {
	if s.names == nil {
		if err := s.readHeader(); err != nil {
			return err
		}
	}
	if s.row == nil {
		return s.beginRow(t)
	}
	for s.column >= len(s.names) && s.column < len(s.row.Cells) && s.row.String(s.column) == "" {
		s.column++
	}
	switch {
	case s.keyed:
		s.keyed = false
		s.column++
		return s.cell(t, s.column-1)
	case s.column < len(s.names):
		*t, s.keyed = tokens.Token{Kind: tokens.String, Key: true, Text: s.names[s.column]}, true
	case s.column < len(s.row.Cells):
		*t, s.keyed = tokens.Token{Kind: tokens.String, Key: true, Text: s.unnamed[s.column-len(s.names)]}, true
		if !s.strayed {
			s.strayed = true
			s.job.notef("row %d has a value under no name of the header, which has the key %q", s.row.Number, t.Text)
		}
	default:
		*t, s.row = tokens.Token{Kind: tokens.EndObject}, nil
	}
	return nil
}

func (s *csvSource) beginRow(t *tokens.Token) (err error) {
	s.row, err = s.file.Next()
	s.column = 0
	if err == io.EOF {
		return s.end()
	} else if err != nil {
		return explain(err)
	}
	s.rows++
	s.total = 0
	if label := s.row.String(0); len(label) <= len("Grand total:") && len(label) >= len("sum") && s.rows > 1 && isTotal(label) {
		s.total = s.row.Number
	}
	*t = tokens.Token{Kind: tokens.BeginObject}
	return nil
}

func isTotal(label string) bool {
	if first := label[0] | 0x20; first != 't' && first != 's' && first != 'g' {
		return false
	}
	return slices.ContainsFunc(totalLabels, func(word string) bool { return strings.EqualFold(strings.TrimSuffix(label, ":"), word) })
}

var totalLabels = []string{"total", "totals", "grand total", "sum", "summe", "gesamt", "totaal", "totale", "summa"}

// end adds the notes that the whole table gives, and returns io.EOF unless that is no table at all.
func (s *csvSource) end() error {
	if s.job.guessed && len(s.names) == 1 {
		if s.rows == 0 {
			return &tokens.Error{Reason: fmt.Sprintf("the input is only the line %q, and no table", tokens.Excerpt(s.names[0]))}
		}
		s.job.notef("the input was read as CSV with one column")
	}
	if s.total > 0 {
		s.job.notef("the last row, %d, may hold totals, and is a record like the others", s.total)
	}
	const most = 5
	remarks := 0
	for i, judge := range s.judges[:min(len(s.judges), len(s.names))] {
		if remark := judge.Remark(); remark != "" && remarks < most {
			remarks++
			s.job.notef("the column %q %s", tokens.Excerpt(s.names[i]), remark)
		}
	}
	return io.EOF
}

var kindOfType = [...]tokens.Kind{
	csvfile.NullType: tokens.Null, csvfile.TextType: tokens.String, csvfile.NumberType: tokens.Number, csvfile.BoolType: tokens.Bool,
}

func (s *csvSource) cell(t *tokens.Token, column int) error {
	if s.judges == nil {
		*t = tokens.Token{Kind: tokens.String, Text: s.row.String(column)}
		return nil
	}
	found, text, misfit := s.judges[column].Infer()
	if misfit != nil {
		return explain(s.file.Fault(column, misfit.Reason, misfit.Option, nil))
	}
	*t = tokens.Token{Kind: kindOfType[found], Text: text}
	if s.kinds != nil {
		s.kinds[column].retype(t, s.row.String(column))
	}
	return nil
}

// flagFor gives the flags for each option that a csvfile.Error may name.
var flagFor = map[string]string{
	csvfile.OptionSeparator:    "--separator",
	csvfile.OptionCharset:      "--charset",
	csvfile.OptionQuoting:      "--quoting",
	csvfile.OptionHeader:       "--no-header, or --header-line if it has one",
	csvfile.OptionHeaderLine:   "--header-line",
	csvfile.OptionShortRows:    "--short-rows",
	csvfile.OptionNumberFormat: "--decimal, or --text",
	csvfile.OptionText:         "--text, or --null",
	csvfile.OptionLimits:       "--max-row-mib",
}

// explain puts an error of the CSV reader in the command's terms.
func explain(err error) error {
	fault, ok := err.(*csvfile.Error)
	if !ok {
		return err
	}
	flag := flagFor[fault.Option]
	if limit, ok := errors.AsType[*brisk.LimitError](err); flag == "" || ok && limit.Limit != "MaxBytes" {
		return &tokens.Error{Place: fault.Place(), Reason: fault.Reason}
	}
	return &tokens.Error{Place: fault.Place(), Reason: fault.Reason + " (see " + flag + ")"}
}

func (s *csvSource) Fault(reason string) error {
	column := s.column - 1
	if s.keyed {
		column++
	}
	return explain(s.file.Fault(column, reason, "", nil))
}
