package csvcodec

import (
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

	Decimal, Thousands rune // 0 if not given
	Layouts            []string
	Location           *time.Location
	Mask               *schema.Mask
	RejectUnknown      bool
	SharedBlocks       bool
}

// The methods of csv.Config that errors point to.
const (
	optionNumberFormat  = "WithNumberFormat"
	optionTimeLayouts   = "WithTimeLayouts"
	optionRejectUnknown = "WithRejectUnknownFields"
)

// MaskOf returns what m selects.
func MaskOf(m *brisk.Mask) *schema.Mask {
	masked := m.Apply(nil)
	return (*schema.Masked)(unsafe.Pointer(&masked)).Mask // which is its layout
}

func (o *Options) check() error {
	if o.Decimal == 0 && o.Thousands == 0 {
		return nil
	}
	if !strings.ContainsRune(".,", o.Decimal) || !strings.ContainsRune(".,' \x00", o.Thousands) || o.Decimal == o.Thousands {
		return fmt.Errorf("csv: numbers can't have %q for the decimal mark and %q between thousands", o.Decimal, o.Thousands)
	}
	return nil
}
