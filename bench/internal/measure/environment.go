package measure

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/klauspost/cpuid/v2"

	"github.com/brisk-go/brisk/internal/base/simd"
)

// Environment describes what a reader needs to know to compare two runs.
func Environment() string {
	return fmt.Sprintf("%s, %s %s/%s, %s tier", cmp.Or(cpuid.CPU.BrandName, "Unknown CPU"),
		runtime.Version(), runtime.GOOS, runtime.GOARCH, simd.TierName())
}
