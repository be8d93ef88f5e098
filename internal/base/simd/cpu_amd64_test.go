//go:build !purego && !go1.28

package simd

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const everyPackage = "github.com/brisk-go/brisk/..."

// goCommand runs the go command, which a test that was copied to another machine lacks.
func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip(err)
	}
	out, err := exec.Command("go", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func packagesWithAssembly(t *testing.T, tags string) []string {
	return strings.Fields(goCommand(t, "list", "-find", "-tags="+tags, "-f={{if .SFiles}}{{.ImportPath}}{{end}}", everyPackage))
}

// baseline matches the directives, and the instructions that every amd64 processor has.
var baseline = regexp.MustCompile(`^(TEXT|FUNCDATA|PCALIGN|RET|CALL|CPUID|CQO|PREFETCHT0|J[A-Z]{2}|SET[A-Z]{2}|CMOV[WLQ][A-Z]{2}|` +
	`MOV[BWL][LQ][SZ]X|(ADC|ADD|AND|BS[FR]|BSWAP|BT[CRS]?|CMP|DEC|I?MUL|IMUL3|INC|LEA|MOV|NEG|NOT|X?OR|POP|PUSH|RO[LR]|SAR|SBB|SH[LR]|SUB|TEST|XCHG)[BWLQ])$`)

// mnemonics lists the other instructions by the set that the manuals give for them. Those under
// AVX2 need no more than that in any VEX form. A new one must be looked up and added.
var mnemonics = map[string]string{
	"BMI1":      "ANDNL ANDNQ BLSRL BLSRQ TZCNTL TZCNTQ",
	"BMI2":      "BZHIL BZHIQ MULXQ SHLXL SHLXQ SHRXL SHRXQ",
	"LZCNT":     "LZCNTL LZCNTQ",
	"POPCNT":    "POPCNTL POPCNTQ",
	"FMA":       "VFMADD132SD VFMADD213SD",
	"PCLMULQDQ": "VPCLMULQDQ",
	"AVX": `VANDPD VCVTDQ2PD VCVTSD2SS VCVTSI2SDQ VCVTSS2SD VDIVSD VMOVD VMOVDQA VMOVDQU VMOVHPS VMOVQ VMOVSD VMOVSS
		VPERMILPD VPEXTRD VPEXTRQ VPINSRQ VPTEST VZEROUPPER`,
	"AVX2": `VBROADCASTI128 VEXTRACTI128 VINSERTI128 VPACKUSDW VPADDB VPADDD VPADDQ VPADDUSB VPADDW VPALIGNR VPAND VPANDN
		VPBLENDD VPBLENDVB VPBLENDW VPBROADCASTB VPBROADCASTD VPBROADCASTQ VPCMPEQB VPCMPEQD VPCMPGTB VPCMPGTQ VPERM2I128
		VPMADDUBSW VPMADDWD VPMAXUB VPMINUB VPMOVMSKB VPMULHUW VPMULLD VPMULLW VPMULUDQ VPOR VPSHUFB VPSLLD VPSLLQ VPSLLW
		VPSRLDQ VPSRLQ VPSRLW VPSUBB VPSUBQ VPSUBUSB VPSUBW VPXOR`,
	"AVX512F":     "VALIGNQ VBROADCASTI32X4 VMOVDQA64 VMOVDQU64 VPANDD VPORD VPORQ VPTERNLOGD VPXORD",
	"AVX512BW":    "KMOVQ KORQ KORTESTQ KXORQ VMOVDQU8 VPCMPB VPCMPUB VPMOVB2M VPTESTMB",
	"AVX512VBMI":  "VPERMB VPERMI2B VPMULTISHIFTQB",
	"AVX512VBMI2": "VPCOMPRESSB",
}

var (
	evexOperand = regexp.MustCompile(`\b(Z\d+|K\d|[XY](1[6-9]|[23]\d))\b`)
	wideOperand = regexp.MustCompile(`\b[YZ]\d+\b`)
)

// setOf returns the instruction set of an instruction, "amd64" for the baseline, or "" if it is not listed.
func setOf(mnemonic, operands string) string {
	mnemonic, _, _ = strings.Cut(mnemonic, ".")
	evex := evexOperand.MatchString(operands)
	switch {
	case baseline.MatchString(mnemonic):
		return "amd64"
	case mnemonic == "VPCLMULQDQ" && (evex || wideOperand.MatchString(operands)):
		return "VPCLMULQDQ"
	case evex && slices.Contains([]string{"VANDPD", "VPEXTRD", "VPEXTRQ", "VPINSRQ"}, mnemonic):
		return "AVX512DQ"
	}
	for set, list := range mnemonics {
		if !slices.Contains(strings.Fields(list), mnemonic) {
			continue
		}
		if evex && !strings.HasPrefix(set, "AVX512") {
			return "AVX512BW" // at most
		}
		return set
	}
	return ""
}

// The assembler's listing has every macro expanded, and every register by its own name.
func TestEveryInstructionSetIsChecked(t *testing.T) {
	listing := goCommand(t, append([]string{"build", "-tags=", "-asmflags=-S"}, packagesWithAssembly(t, "")...)...)
	bodies := map[string]string{}
	var function string
	for line := range strings.Lines(listing) {
		if name, _, ok := strings.Cut(line, " STEXT "); ok {
			function = name
		}
		bodies[function] += line
	}
	// A function may test the tier itself, or leave that to all those that jump to it.
	tests := func(function, variable string) bool {
		mention, guarded := "simd."+variable+"(SB)", false
		if strings.Contains(bodies[function], mention) {
			return true
		}
		for caller, body := range bodies {
			if caller != function && strings.Contains(strings.ReplaceAll(body, "<>", ""), "\t"+function+"(SB)") {
				if !strings.Contains(body, mention) {
					return false
				}
				guarded = true
			}
		}
		return guarded
	}
	instruction := regexp.MustCompile(`(?m)\((.+\.[sh]:\d+)\)\t(\S+)\t?(.*)$`)
	used := map[string]bool{}
	for function, body := range bodies {
		for _, match := range instruction.FindAllStringSubmatch(body, -1) {
			where, mnemonic, set := match[1], match[2], setOf(match[2], match[3])
			used[set] = true
			in := func(sets []instructionSet) bool {
				return slices.ContainsFunc(sets, func(s instructionSet) bool { return s.name == set })
			}
			switch {
			case set == "":
				t.Errorf("%s: add %s to mnemonics", where, mnemonic)
			case set == "amd64" || in(avx2Sets):
			case in(avx512Sets) && tests(function, "current"):
			case in(vbmiSets) && tests(function, "current") && tests(function, "hasVBMI"):
			default:
				t.Errorf("%s: %s needs %s, which is not checked for", where, mnemonic, set)
			}
		}
	}
	for set := range mnemonics {
		if !used[set] {
			t.Errorf("no instruction of %s was found", set)
		}
	}
}

func TestAMissingSetLowersTheTier(t *testing.T) {
	defer func(lower, upper []instructionSet) { avx2Sets, avx512Sets = lower, upper }(avx2Sets, avx512Sets)
	all := slices.Concat(avx2Sets, avx512Sets)
	avx2Sets, avx512Sets = all[:len(avx2Sets)], all[len(avx2Sets):]
	for missing := range all {
		for i := range all {
			all[i].present = i != missing
		}
		want := avx2
		if missing < len(avx2Sets) {
			want = portable
		}
		if got := detect(); got != want {
			t.Errorf("without %s, the tier is %d, want %d", all[missing].name, got, want)
		}
	}
}

func TestNewerGoHasNoAssemblyAndPunsNoMaps(t *testing.T) {
	for _, arch := range []string{"amd64", "arm64"} {
		t.Setenv("GOARCH", arch)
		if packages := packagesWithAssembly(t, "go1.28"); len(packages) > 0 {
			t.Errorf("%s: assembly remains in %v", arch, packages)
		}
	}
	files := goCommand(t, "list", "-tags=go1.28", "-f={{.GoFiles}}", "github.com/brisk-go/brisk/internal/base/mem")
	if !strings.Contains(files, "release_newer.go") {
		t.Errorf("package mem has %s", files)
	}
}
