// The handlers for numbers. Each makes sixteen digits in a vector, stores them all, and moves
// rDst past those that count.

// x/1e8 is the upper word of x*BY_1E8, shifted right by BY_1E8_SHIFT.
#define BY_1E8       0xabcc77118461cefd
#define BY_1E8_SHIFT 26

#define rCount R10 // the digits of an integer

// TO_DIGITS splits each lane in two, three times over; see constants.by1e4.
// In: DX and AX, the upper and the lower eight digits of a number.
// Out: X0, a byte for each digit, the least significant first. Clobbers X1.
#define TO_DIGITS \
	VMOVQ    AX, X0                         \
	VPINSRQ  $1, DX, X0, X0                 \
	VPMULUDQ VEC(constants_by1e4), X0, X1   \
	VPSRLQ   $40, X1, X1                    \
	VPMULUDQ VEC(constants_move1e4), X1, X1 \
	VPADDQ   X1, X0, X0                     \ // four lanes of four digits
	VPMULHUW VEC(constants_by100), X0, X1   \
	VPSRLW   $3, X1, X1                     \
	VPMULLD  VEC(constants_move100), X1, X1 \
	VPADDD   X1, X0, X0                     \ // eight of two
	VPMULHUW VEC(constants_by10), X0, X1    \
	VPMULLW  VEC(constants_move10), X1, X1  \
	VPADDW   X1, X0, X0

// MARK_NONZERO leaves in CX a bit for each digit of X0 that is not zero. Clobbers X1.
#define MARK_NONZERO \
	VPCMPGTB  xZero, X0, X1 \
	VPMOVMSKB X1, CX

// STORE_DIGITS stores 16 bytes at to, which start with the text of X0 less its first skip digits.
// Clobbers AX and X1.
#define STORE_DIGITS(skip, to) \
	LEAQ    VEC(constants_reverse), AX   \
	VPSHUFB (AX)(skip*1), X0, X1         \
	VPOR    VEC(constants_zeros), X1, X1 \
	VMOVDQU X1, to

// SPLIT_EIGHTS clobbers CX.
//
//	DX, AX = AX/1e8, AX%1e8
#define SPLIT_EIGHTS \
	MOVQ   $BY_1E8, DX        \
	MULXQ  AX, CX, DX         \
	SHRQ   $BY_1E8_SHIFT, DX  \
	IMUL3Q $100000000, DX, CX \
	SUBQ   CX, AX

// WRITE_SIGNIFICANT writes X0, which is not zero, without leading zeros. Clobbers AX, CX and X1.
#define WRITE_SIGNIFICANT \
	MARK_NONZERO             \
	SHLL   $16, CX           \
	LZCNTL CX, CX            \
	STORE_DIGITS(CX, (rDst)) \
	ADDQ   $16, rDst         \
	SUBQ   CX, rDst

// COUNT_DIGITS looks the count up, so that the next op need not wait for the digits themselves.
// In: AX, below vec.huge. Clobbers CX.
//
//	rCount = (vec.lengths[bits.LeadingZeros64(AX)] + AX) >> 56
#define COUNT_DIGITS \
	LZCNTQ AX, CX                         \
	LEAQ   VEC(constants_lengths), rCount \
	MOVQ   (rCount)(CX*8), rCount         \
	ADDQ   AX, rCount                     \
	SHRQ   $56, rCount

// WRITE_INTEGER is number.PutUint of AX, with no branch on its length up to 16 digits.
// Exits by NEXT, or to putHuge.
#define WRITE_INTEGER \
	CMPQ AX, VEC(constants_huge) \
	JAE  huge                    \
	COUNT_DIGITS                 \
	SPLIT_EIGHTS                 \
	TO_DIGITS                    \
	MOVL $16, CX                 \
	SUBL rCount, CX              \
	STORE_DIGITS(CX, (rDst))     \
	ADDQ rCount, rDst            \
	NEXT                         \
huge:                            \
	JMP  putHuge<>(SB)

// putHuge writes AX, which has more than sixteen digits: first AX/1e8, and then the last eight.
HANDLER(putHuge<>)
	SPLIT_EIGHTS
	MOVQ AX, R10
	MOVQ DX, AX
	SPLIT_EIGHTS
	TO_DIGITS
	WRITE_SIGNIFICANT
	MOVQ R10, AX
	TO_DIGITS
	MOVL $8, CX
	STORE_DIGITS(CX, (rDst))
	ADDQ $8, rDst
	NEXT

// INT_HANDLER defines the handler of a signed type, given the instruction that widens it.
// The minus is always stored, and kept only for a negative number.
#define INT_HANDLER(name, load) \
	HANDLER(name)     \
	BEGIN             \
	load (rValue), AX \
	MOVB $'-', (rDst) \
	CQO               \ // DX is -1 if AX is negative, or else 0
	XORQ DX, AX       \
	SUBQ DX, AX       \ // the magnitude
	SUBQ DX, rDst     \
	WRITE_INTEGER

// UINT_HANDLER is INT_HANDLER for an unsigned type.
#define UINT_HANDLER(name, load) \
	HANDLER(name)     \
	BEGIN             \
	load (rValue), AX \
	WRITE_INTEGER

INT_HANDLER(doInt64<>, MOVQ)
INT_HANDLER(doInt32<>, MOVLQSX)
INT_HANDLER(doInt16<>, MOVWQSX)
INT_HANDLER(doInt8<>, MOVBQSX)
UINT_HANDLER(doUint64<>, MOVQ)
UINT_HANDLER(doUint32<>, MOVL)
UINT_HANDLER(doUint16<>, MOVWLZX)
UINT_HANDLER(doUint8<>, MOVBLZX)

// The float handlers are number.PutFloat and PutFloat32 for magnitudes from 2^MinExp to below
// 2^MANTISSA. Those explain the method.

#define rScale R10 // the biased exponent, and then its *number.Scale
#define rPoint R10 // after ROUND: how many of the sixteen digits come before the point
#define rHalf  R11 // the scaled spacing, until ROUND halves it
#define rExtra R12 // the digit after those sixteen, or 0
#define rSign  R13 // the float's bits, and then 1 if it is negative

// The bias of the exponent, and the bits of the mantissa.
#define BIAS_64     1023
#define MANTISSA_64 52
#define BIAS_32     127
#define MANTISSA_32 23

// A fraction that comes this close to a boundary may be on its wrong side, as the scales are truncated.
#define MARGIN_64 32
#define MARGIN_32 0x10000000

#define ZERO_POINT_ZEROS 0x3030303030302e30 // 0.000000

// FIND_SCALE exits to outside if the exponent is not in range.
//
//	rScale = &number.Scales[rScale - bias - bits - MinScale]
#define FIND_SCALE(bias, bits) \
	SUBQ   $(bias+const_minExp), rScale  \
	CMPQ   rScale, $(bits-const_minExp)  \
	JAE    outside                       \
	IMUL3Q $scale__size, rScale, rScale  \
	ADDQ   VEC(constants_scales), rScale \
	ADDQ   $((const_minExp-bits-const_minScale)*scale__size), rScale

// ROUND rounds to an integer if that stays within half a spacing, and otherwise to one more digit.
// In this range a power of two has no fraction, so its narrower interval does not matter.
// In: the scaled value as the integer AX and the fraction DX, and rHalf. Out: AX and rExtra.
// Clobbers BX, CX and DX. Exits to tooHard if either rounding is within margin of going the other way.
#define ROUND(margin) \
	SHRQ    $1, rHalf       \
	MOVL    $10, CX         \
	MULXQ   CX, CX, rExtra  \ // extra, rest := bits.Mul64(frac, 10)
	BTCQ    $63, CX         \
	ADCQ    $0, rExtra      \ // extra += rest >> 63
	ADDQ    $margin, CX     \
	CMPQ    CX, $(2*margin) \
	JBE     tooHard         \ // rest is about a half
	XORL    BX, BX          \
	MOVQ    DX, CX          \
	SUBQ    rHalf, CX       \
	CMOVQCS BX, rExtra      \ // frac < half: round down
	ADDQ    rHalf, DX       \
	CMOVQCS BX, rExtra      \ // frac+half >= 1: round up
	ADCQ    $0, AX          \
	ADDQ    $margin, CX     \
	ADDQ    $margin, DX     \
	CMPQ    CX, DX          \
	CMOVQCS CX, DX          \ // the closer of the two calls
	CMPQ    DX, $(2*margin) \
	JBE     tooHard

// The registers of WRITE_DECIMAL.
#define rLeading  DX  // zeros among the sixteen digits
#define rKept     BX  // the digits from the first to the last that is not zero, rExtra too
#define rFraction R11 // where the fraction starts among the sixteen
#define rStored   R13 // the sixteen less rLeading

// WRITE_DECIMAL is number's putDecimal. It drops leading zeros, and trailing ones after the point.
// In: the sixteen digits as DX and AX, rExtra, rPoint and rSign. Exits by NEXT.
#define WRITE_DECIMAL \
	MOVB    $'-', (rDst)                       \
	ADDQ    rSign, rDst                        \
	TO_DIGITS                                  \
	MARK_NONZERO                               \
	TZCNTL  CX, AX                             \ // trailing zeros
	SHLL    $16, CX                            \
	LZCNTL  CX, rLeading                       \
	MOVL    $-1, BX                            \
	TESTL   rExtra, rExtra                     \
	CMOVLNE BX, AX                             \ // or -1, to count an extra digit
	MOVL    $16, rKept                         \
	SUBL    rLeading, rKept                    \
	MOVL    rKept, rStored                     \
	SUBL    AX, rKept                          \
	ORL     $'0', rExtra                       \
	MOVQ    rPoint, rFraction                  \
	SUBQ    rLeading, rPoint                   \ // the digits before the point
	JLE     belowOne                           \
	STORE_DIGITS(rLeading, (rDst))             \
	STORE_DIGITS(rFraction, 1(rDst)(rPoint*1)) \ // again, one place on
	MOVB    $'.', (rDst)(rPoint*1)             \
	MOVB    rExtra, 1(rDst)(rStored*1)         \
	CMPQ    rKept, rPoint                      \
	LEAQ    1(rKept), rKept                    \
	CMOVQLE rPoint, rKept                      \ // a whole number ends before the point
	ADDQ    rKept, rDst                        \
	NEXT                                       \
belowOne:                                      \
	MOVQ    $ZERO_POINT_ZEROS, AX              \
	MOVQ    AX, (rDst)                         \
	ADDQ    $2, rDst                           \
	SUBQ    rPoint, rDst                       \ // keep -rPoint zeros
	STORE_DIGITS(rLeading, (rDst))             \
	MOVB    rExtra, (rDst)(rStored*1)          \
	ADDQ    rKept, rDst                        \
	NEXT

// ZERO_OR_TO_GO defines the labels outside and tooHard. At the first, rSign still has all
// the bits: it writes +0 and exits by NEXT. Anything else is left to Go.
#define ZERO_OR_TO_GO \
outside:               \
	TESTQ rSign, rSign \
	JNZ   tooHard      \
	MOVB  $'0', (rDst) \
	INCQ  rDst         \
	NEXT               \
tooHard:               \
	TO_GO

HANDLER(doFloat64<>)
	BEGIN
	JMP putFloat64<>(SB)

// putFloat64 writes the float at rValue, for doFloat64 and doAny.
HANDLER(putFloat64<>)
	MOVQ  (rValue), rSign
	LEAQ  (rSign)(rSign*1), rScale // without the sign
	SHRQ  $(MANTISSA_64+1), rScale
	FIND_SCALE(BIAS_64, MANTISSA_64)
	MOVL  $MANTISSA_64, AX
	BZHIQ AX, rSign, DX
	BTSQ  $MANTISSA_64, DX         // the mantissa, with its leading one
	SHRQ  $63, rSign
	MOVQ  scale_Hi(rScale), rHalf
	MULXQ scale_Lo(rScale), CX, CX
	MULXQ rHalf, DX, AX
	ADDQ  CX, DX
	ADCQ  $0, AX                   // AX and DX are mantissa*scale
	ROUND(MARGIN_64)
	MOVQ  scale_Power(rScale), rPoint
	NEGQ  rPoint
	ADDQ  $16, rPoint              // 16 - s.Power
	SPLIT_EIGHTS
	WRITE_DECIMAL
	ZERO_OR_TO_GO

// doFloat32 needs only the scale's upper word.
HANDLER(doFloat32<>)
	BEGIN
	MOVL   (rValue), rSign
	LEAL   (rSign)(rSign*1), rScale
	SHRL   $(MANTISSA_32+1), rScale
	FIND_SCALE(BIAS_32, MANTISSA_32)
	MOVL   rSign, DX
	ANDL   $((1<<MANTISSA_32)-1), DX
	ORL    $(1<<MANTISSA_32), DX
	SHRL   $31, rSign
	MOVQ   scale_Hi(rScale), rHalf
	MULXQ  rHalf, DX, AX
	ROUND(MARGIN_32)
	MOVQ   scale_Power(rScale), rPoint
	NEGQ   rPoint
	ADDQ   $8, rPoint
	MOVQ   AX, DX                // the integer has at most eight digits,
	IMUL3Q $10000000, rExtra, AX // so the extra one leads the lower eight
	XORL   rExtra, rExtra
	WRITE_DECIMAL
	ZERO_OR_TO_GO

#define rPrecision R11 // the *precision
#define rPlaces    R12 // its digits

// WRITE_FIXED is number.PutFixed, if the digits fit in one vector. Adding 2^52 in the same step as the
// multiplication rounds just once, and leaves the integer in the mantissa.
// In: the float64 in X0. Exits by NEXT or TO_GO.
#define WRITE_FIXED \
	MOVQ        op_aux(rOp), rPrecision               \
	VMOVQ       X0, rSign                             \
	VANDPD      VEC(constants_magnitude), X0, X0      \
	VMOVSD      precision_scale(rPrecision), X1       \
	VFMADD213SD VEC(constants_whole), X1, X0          \
	VMOVQ       X0, AX                                \
	SUBQ        VEC(constants_whole), AX              \ // round(abs(f) * scale)
	CMPQ        AX, VEC(constants_fixedLimit)         \
	JAE         tooHard                               \ // NaN and the infinities too
	MOVB        $'-', (rDst)                          \
	SHRQ        $63, rSign                            \
	ADDQ        rSign, rDst                           \
	COUNT_DIGITS                                      \
	MOVQ        precision_digits(rPrecision), rPlaces \
	LEAQ        1(rPlaces), CX                        \
	CMPQ        rCount, CX                            \
	CMOVQLT     CX, rCount                            \ // at least one digit before the point
	SPLIT_EIGHTS                                      \
	TO_DIGITS                                         \
	MOVL        $16, CX                               \
	SUBL        rCount, CX                            \
	STORE_DIGITS(CX, (rDst))                          \
	SUBQ        rPlaces, rCount                       \
	ADDQ        rCount, rDst                          \ // the place of the point
	ADDL        rCount, CX                            \
	STORE_DIGITS(CX, 1(rDst))                         \ // the fraction again, one place on
	MOVB        $'.', (rDst)                          \
	ADDQ        precision_tail(rPrecision), rDst      \
	NEXT                                              \
tooHard:                                              \
	TO_GO

HANDLER(doFixed64<>)
	BEGIN
	VMOVSD (rValue), X0
	WRITE_FIXED

HANDLER(doFixed32<>)
	BEGIN
	VCVTSS2SD (BX), xZero, X0
	WRITE_FIXED
