package convert

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// A csvSource yields each row as an object.
type csvSource struct {
	job     *job
	file    *csvfile.Reader
	names   []string
	row     *csvfile.Row // nil between rows
	given   int          // the row's keys and values so far
	quoting bool         // the row has quotes on every cell, so they say nothing of its type
	doubted bool         // there is a note on thousands
}

func newCSVSource(src io.Reader, j *job) *csvSource {
	return &csvSource{job: j, file: csvfile.NewReader(src, j.ReadCSV)}
}

func (s *csvSource) readHeader() error {
	names, err := s.file.Header()
	if err == nil && len(names) == 1 {
		err = s.checkOneColumn()
	}
	if err != nil {
		return explain(err)
	}
	s.names = s.distinct(names)
	return nil
}

// checkOneColumn refuses a header that seems to be a title, above a table with another separator.
func (s *csvSource) checkOneColumn() error {
	if s.job.ReadCSV.Separator != 0 {
		return nil
	}
	for _, separator := range ";\t|" {
		rows, split := 0, 0
		for row := range s.file.Preview {
			if rows++; !row.Cells[0].Quoted && strings.ContainsRune(row.String(0), separator) {
				split++
			}
		}
		if split > 1 && split > rows/2 {
			reason := fmt.Sprintf("this may be a title, since the rows under it have %q; if there is one column, use --separator ,", separator)
			return s.file.Fault(-1, reason, csvfile.OptionHeaderLine, nil)
		}
	}
	if s.job.guessed {
		s.job.notef("the input was read as CSV with one column")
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

func (s *csvSource) Next(t *tokens.Token) (err error) {
	if s.names == nil {
		if err := s.readHeader(); err != nil {
			return err
		}
	}
	switch column := s.given / 2; {
	case s.row == nil:
		if s.row, err = s.file.Next(); err != nil {
			return explain(err)
		}
		s.quoting = s.job.Infer && s.file.QuotesAll() &&
			!slices.ContainsFunc(s.row.Cells, func(c csvfile.Cell) bool { return !c.Quoted && !c.Blank() })
		*t, s.given = tokens.Token{Kind: tokens.BeginObject}, 0
		return nil
	case column == len(s.names):
		*t, s.row = tokens.Token{Kind: tokens.EndObject}, nil
		return nil
	case s.given%2 == 0:
		*t = tokens.Token{Kind: tokens.String, Key: true, Text: s.names[column]}
	default:
		*t = tokens.Token{Kind: tokens.String, Text: s.row.String(column)}
		if s.job.Infer && (s.quoting || !s.row.Cell(column).Quoted) {
			s.infer(t, column)
		}
	}
	s.given++
	return nil
}

// grouped matches what is an integer in the countries whose spreadsheets save with semicolons.
var grouped = regexp.MustCompile(`^-?[1-9]\d{0,2}\.\d{3}$`)

func (s *csvSource) infer(t *tokens.Token, column int) {
	switch t.Text {
	case "":
		t.Kind, t.Text = tokens.Null, "null"
	case "true", "True", "TRUE":
		t.Kind, t.Text = tokens.Bool, "true"
	case "false", "False", "FALSE":
		t.Kind, t.Text = tokens.Bool, "false"
	default:
		if !number.Valid(t.Text) {
			return
		}
		if t.Kind = tokens.Number; s.file.Separator() == ';' && !s.doubted && grouped.MatchString(t.Text) {
			s.doubted = true
			s.job.notef("%s: the point in %s was read as a decimal point, not as marking thousands", s.file.Fault(column, "", "", nil).Place(), t.Text)
		}
	}
}

// flagFor gives the flag for each option that a csvfile.Error may name.
var flagFor = map[string]string{
	csvfile.OptionSeparator: "--separator", csvfile.OptionLatin1: "--latin1", csvfile.OptionHeaderLine: "--header-line",
	csvfile.OptionShortRows: "--short-rows", csvfile.OptionLimits: "--max-row-mib",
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
	return explain(s.file.Fault((s.given+1)/2-1, reason, "", nil))
}
