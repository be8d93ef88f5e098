// Reads a decimal of up to 19 significant digits and no exponent, without a branch on its sign or length.
// Use READ_DECIMAL and CONVERT, and then NARROW for a float32. Each exits to the label decline for any
// other number. Together they clobber AX, BX, CX, DX, Y0, Y1, Y3 and the registers below.
//
// The package that includes this has a type constants and a variable vec, which are a number.Constants.

#define rFirstDigit  SI  // on entry, the text
#define rNumberEnd   DI  // on entry, the number's offset in the text; afterwards, that of its end
#define rWholeDigits R8  // how many come before the point
#define rShift       R8  // in CONVERT, the leading zero bits of the digits' value
#define rPlaces      R9  // how many come after the point
#define rAllDigits   R10
#define rNegative    R11 // 1 or 0
#define rFloatBits   R12

#define VEC(name) ·vec+name(SB)

#define MOST_DIGITS      22         // with leading zeros; 10^22 is the last exact power of ten
#define EXACT_DIGITS     15         // so many always fit in a mantissa
#define CASE_BIT         0x20       // of a letter
#define LOG2_OF_10       217706     // times 2^16
#define EXPONENT_OFFSET  1085       // the bias, plus the 63 bits below the product's top, less the leading one
#define UNSURE_BITS      0x1fe      // zero in product+1 if the power's truncation could change the rounding
#define FLOAT32_DROPPED  0x1fffffff // the bits of a mantissa that a float32 lacks
#define FLOAT32_HALFWAY  0x10000000

// READ_DECIMAL finds the point and the end in one vector. It then loads the bytes before the end twice,
// one apart, and blends the two to close the gap that the point leaves.
// In: the text and the offset, with 32 bytes readable on both sides of that.
// Out: X0, whose last three lanes have the digits by eights; rNumberEnd, rPlaces, rAllDigits and rNegative.
#define READ_DECIMAL \
	ADDQ         rNumberEnd, rFirstDigit             \
	VMOVDQU      VEC(constants_Zero), Y3             \
	VMOVDQU      (rFirstDigit), Y0                   \
	XORL         rNegative, rNegative                \
	CMPB         (rFirstDigit), $'-'                 \
	SETEQ        rNegative                           \
	VPSUBB       Y3, Y0, Y0                          \
	VPMINUB      VEC(constants_Nine), Y0, Y1         \
	VPCMPEQB     Y0, Y1, Y1                          \
	VPMOVMSKB    Y1, AX                              \ // the digits
	ADDQ         rNegative, rFirstDigit              \
	ADDQ         rNegative, rNumberEnd               \
	SHRXL        rNegative, AX, AX                   \
	NOTQ         AX                                  \
	TZCNTQ       AX, rWholeDigits                    \
	JEQ          decline                             \ // there is none
	BLSRQ        AX, AX                              \
	TZCNTQ       AX, CX                              \ // the end, if the first stop is a point
	MOVQ         rWholeDigits, rAllDigits            \
	LEAQ         -1(CX), DX                          \
	CMPB         (rFirstDigit)(rWholeDigits*1), $'.' \
	CMOVQNE      rWholeDigits, CX                    \ // CX is the length
	CMOVQEQ      DX, rAllDigits                      \
	ADDQ         CX, rNumberEnd                      \
	MOVQ         rAllDigits, rPlaces                 \
	SUBQ         rWholeDigits, rPlaces               \
	CMPQ         rAllDigits, $MOST_DIGITS            \
	JA           decline                             \
	MOVBLZX      (rFirstDigit)(CX*1), AX             \
	ORL          $CASE_BIT, AX                       \
	CMPL         AX, $'e'                            \
	JEQ          decline                             \ // an exponent
	CMPB         -1(rFirstDigit)(CX*1), $'.'         \
	JEQ          decline                             \ // no digit after the point
	LEAL         -1(rWholeDigits), DX                \
	XORL         BX, BX                              \
	CMPB         (rFirstDigit), $'0'                 \
	CMOVLNE      BX, DX                              \
	TESTL        DX, DX                              \
	JNZ          decline                             \ // a zero, and more digits before the point
	LEAQ         VEC(constants_Window), BX           \
	VMOVDQU      -32(rFirstDigit)(rAllDigits*1), Y0  \ // has the whole part in its place
	VMOVDQU      (BX)(rPlaces*1), Y1                 \ // a mask of the fraction
	VPBLENDVB    Y1, -32(rFirstDigit)(CX*1), Y0, Y0  \
	VPSUBB       Y3, Y0, Y0                          \
	VPAND        (BX)(rAllDigits*1), Y0, Y0          \ // zero what precedes the number
	VPMADDUBSW   VEC(constants_Pairs), Y0, Y0        \
	VPMADDWD     VEC(constants_Fours), Y0, Y0        \
	VEXTRACTI128 $1, Y0, X1                          \
	VPACKUSDW    X1, X0, X0                          \
	VPMADDWD     VEC(constants_Eights), X0, X0

// CONVERT follows parseFloat: Clinger's exact division for few digits, and else Eisel and Lemire's product.
// In: what READ_DECIMAL leaves. Out: the float64 in X0.
// It defines the labels divide, exact, long, sure and converted, and falls through.
#define CONVERT \
	CMPQ        rAllDigits, $EXACT_DIGITS     \
	JA          long                          \
	VPSRLDQ     $8, X0, X0                    \
	VCVTDQ2PD   X0, X0                        \
	VPERMILPD   $1, X0, X1                    \
	MOVQ        VEC(constants_Exact), BX      \
	VFMADD132SD (8*8)(BX), X1, X0             \ // v := upper*1e8 + lower
divide:                                       \
	VDIVSD      (BX)(rPlaces*8), X0, X0       \ // v / exactPow10[places]
	JMP         converted                     \
exact:                                        \
	VCVTSI2SDQ  AX, X3, X0                    \
	MOVQ        VEC(constants_Exact), BX      \
	JMP         divide                        \
long:                                         \
	VPEXTRQ     $1, X0, AX                    \
	MOVL        AX, DX                        \
	SHRQ        $32, AX                       \
	IMUL3Q      $100000000, DX, DX            \
	ADDQ        DX, AX                        \
	VPEXTRD     $1, X0, DX                    \
	CMPL        DX, $1000                     \
	JAE         decline                       \ // over 19 significant digits
	MOVQ        $10000000000000000, CX        \
	IMULQ       CX, DX                        \
	ADDQ        DX, AX                        \ // v
	JZ          exact                         \
	LZCNTQ      AX, rShift                    \
	SHLXQ       rShift, AX, DX                \
	MOVQ        rPlaces, CX                   \
	NEGQ        CX                            \
	MOVQ        VEC(constants_Leading), BX    \
	MULXQ       (BX)(CX*8), CX, rFloatBits    \ // hi, _ := bits.Mul64(v<<shift, 10^-places)
	LEAL        1(rFloatBits), CX             \
	TESTL       $UNSURE_BITS, CX              \
	JNZ         sure                          \
	CMPQ        rShift, $11                   \
	JAE         exact                         \ // v < 1<<53
	JMP         decline                       \
sure:                                         \
	MOVQ        rFloatBits, DX                \
	SHRQ        $63, DX                       \ // top := hi >> 63
	LEAL        9(DX), CX                     \
	SHRXQ       CX, rFloatBits, rFloatBits    \
	INCQ        rFloatBits                    \
	SHRQ        $1, rFloatBits                \ // mantissa := (hi>>(top+9) + 1) >> 1
	IMUL3Q      $-LOG2_OF_10, rPlaces, CX     \
	SARQ        $16, CX                       \
	SUBQ        rShift, DX                    \
	LEAQ        EXPONENT_OFFSET(CX)(DX*1), CX \ // the exponent
	SHLQ        $52, CX                       \
	ADDQ        CX, rFloatBits                \
	VMOVQ       rFloatBits, X0                \
converted:                                    \
	SHLQ        $63, rNegative                \
	VMOVQ       rNegative, X1                 \
	VPOR        X1, X0, X0

// NARROW makes the float64 in X0 a float32. It declines one that lies halfway between two,
// since rounding twice could then go wrong. Clobbers AX.
#define NARROW \
	VMOVD     X0, AX               \
	ANDL      $FLOAT32_DROPPED, AX \
	CMPL      AX, $FLOAT32_HALFWAY \
	JEQ       decline              \
	VCVTSD2SS X0, X0, X0
