package jsonbuiltin

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/brisk-go/brisk/internal/json/jsonroute"
)

// Start reads the environment, and reports whether the engine is to serve encoding/json's calls.
// The stamp names the engine. Since reports quote it, it stays in the binary for brisk version to find.
func Start(stamp string) bool {
	started.Do(func() { serves = start(stamp) })
	return serves
}

// encoding/json and encoding/json/v2 both call Start.
var (
	started sync.Once
	serves  bool
)

func start(stamp string) bool {
	standard, share := readSettings(os.Getenv, os.Stderr)
	if !standard && share > 0 {
		log := newShadowLog(os.Stderr, strings.TrimFunc(stamp, unicode.IsControl))
		jsonroute.SetShadow(jsonroute.Shadow{Rate: share, Report: log.difference, Counted: log.counted})
	}
	return !standard
}

// readSettings returns whether every call is to run the standard code, and the share of calls to compare.
func readSettings(getenv func(string) string, complaints io.Writer) (standard bool, share float64) {
	var err error
	if text := getenv("BRISK_STANDARD"); text != "" {
		standard, err = strconv.ParseBool(text)
		if err != nil {
			// Whoever sets it probably wants the way back, and that is never wrong.
			fmt.Fprintf(complaints, "brisk: BRISK_STANDARD is %q, which is neither 1 nor 0; the standard code runs, as for 1\n", text)
			standard = true
		}
	}
	if text := getenv("BRISK_SHADOW"); text != "" {
		share, err = strconv.ParseFloat(text, 64)
		if isShare := err == nil && share >= 0 && share <= 1; !isShare {
			fmt.Fprintf(complaints, "brisk: BRISK_SHADOW is %q, which is no number from 0 to 1; no call is compared\n", text)
			share = 0
		}
	}
	return standard, share
}
