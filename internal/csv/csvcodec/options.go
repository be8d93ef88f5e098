package csvcodec

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// Options are the settings of csv.Config, whose methods describe them.
type Options struct {
	Read  csvfile.ReadOptions
	Write csvfile.WriteOptions

	Layouts       []string
	Location      *time.Location
	Mask          *schema.Mask
	RejectUnknown bool
	AllowNearMiss bool
	SharedBlocks  bool
	// RemovalStated says that Read.KeepGuard doesn't follow Write.NoGuard.
	RemovalStated bool
}

// The methods of csv.Config that errors point to, besides those of csvfile.
const (
	optionRejectUnknown    = "WithRejectUnknownFields"
	optionRejectNearMisses = "WithRejectNearMisses"
)

// MaskOf returns what m selects.
func MaskOf(m *brisk.Mask) *schema.Mask {
	masked := m.Apply(nil)
	return (*schema.Masked)(unsafe.Pointer(&masked)).Mask // which is its layout
}

func (o *Options) check() error {
	decimal, thousands := o.Read.Decimal, o.Read.Thousands
	switch {
	case o.Read.Quoting > csvfile.NoQuotes:
		return fmt.Errorf("csv: %d is not a Quoting", o.Read.Quoting)
	case o.Read.Quoting == csvfile.BackslashQuotes && o.Read.Separator == '\\':
		return errors.New("csv: a backslash can't be both the separator and the escape")
	case decimal == 0 && thousands == 0:
	case !strings.ContainsRune(".,", decimal) || !strings.ContainsRune(".,' \x00", thousands) || decimal == thousands:
		return fmt.Errorf("csv: numbers can't have %q for the decimal mark and %q between thousands", decimal, thousands)
	}
	return nil
}
