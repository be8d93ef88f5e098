// The handlers for numbers.

// DIGITS turns DX and AX, the upper and the lower eight digits of a number, into sixteen
// bytes in X0, the least significant first.
#define DIGITS \
	VMOVQ     AX, X0                         \
	VPINSRQ   $1, DX, X0, X0                 \
	VPMULUDQ  VEC(constants_by1e4), X0, X1   \
	VPSRLQ    $40, X1, X1                    \
	VPMULUDQ  VEC(constants_move1e4), X1, X1 \
	VPADDQ    X1, X0, X0                     \
	VPMULHUW  VEC(constants_by100), X0, X1   \
	VPSRLW    $3, X1, X1                     \
	VPMULLD   VEC(constants_move100), X1, X1 \
	VPADDD    X1, X0, X0                     \
	VPMULHUW  VEC(constants_by10), X0, X1    \
	VPMULLW   VEC(constants_move10), X1, X1  \
	VPADDW    X1, X0, X0

// NONZERO marks in CX the digits that are not zero.
#define NONZERO \
	VPCMPGTB  X11, X0, X1 \
	VPMOVMSKB X1, CX

// STORE_DIGITS writes the digits in X0 as text, without the first skip of them.
#define STORE_DIGITS(skip, to) \
	LEAQ    VEC(constants_reverse), AX     \
	VPSHUFB (AX)(skip*1), X0, X1           \
	VPOR    VEC(constants_zeros), X1, X1   \
	VMOVDQU X1, to

// SPLIT leaves AX/1e8 in DX and the remainder in AX.
#define SPLIT \
	MOVQ   $0xabcc77118461cefd, DX \
	MULXQ  AX, CX, DX              \
	SHRQ   $26, DX                 \
	IMUL3Q $100000000, DX, CX      \
	SUBQ   CX, AX

// SIGNIFICANT writes what DIGITS has left, which is not zero, without leading zeros.
#define SIGNIFICANT \
	NONZERO                \
	SHLL   $16, CX         \
	LZCNTL CX, CX          \
	STORE_DIGITS(CX, (DI)) \
	ADDQ   $16, DI         \
	SUBQ   CX, DI

// LENGTH leaves in R10 the length of AX, which is not huge. It comes from a table, and not
// from the digits, so that the next op need not wait for those.
#define LENGTH \
	LZCNTQ AX, CX                      \
	LEAQ   VEC(constants_lengths), R10 \
	MOVQ   (R10)(CX*8), R10            \
	ADDQ   AX, R10                     \
	SHRQ   $56, R10

// INTEGER writes AX, with no branch on its length up to 16 digits.
#define INTEGER \
	CMPQ    AX, VEC(constants_huge)     \
	JAE     huge                        \
	LENGTH                              \
	SPLIT                               \
	DIGITS                              \
	MOVL    $16, CX                     \
	SUBL    R10, CX                     \
	STORE_DIGITS(CX, (DI))              \
	ADDQ    R10, DI                     \
	NEXT                                \
huge:                                   \
	JMP     putHuge<>(SB)

// putHuge writes AX, which has more than sixteen digits.
HANDLER(putHuge<>)
	SPLIT
	MOVQ AX, R10
	MOVQ DX, AX
	SPLIT
	DIGITS
	SIGNIFICANT
	MOVQ R10, AX
	DIGITS
	MOVL $8, CX
	STORE_DIGITS(CX, (DI))
	ADDQ $8, DI
	NEXT

#define INT(name, load) \
	HANDLER(name)    \
	BEGIN            \
	load  (BX), AX   \
	MOVB  $'-', (DI) \
	CQO              \
	XORQ  DX, AX     \
	SUBQ  DX, AX     \
	SUBQ  DX, DI     \
	INTEGER

#define UINT(name, load) \
	HANDLER(name) \
	BEGIN         \
	load (BX), AX \
	INTEGER

INT(doInt64<>, MOVQ)
INT(doInt32<>, MOVLQSX)
INT(doInt16<>, MOVWQSX)
INT(doInt8<>, MOVBQSX)
UINT(doUint64<>, MOVQ)
UINT(doUint32<>, MOVL)
UINT(doUint16<>, MOVWLZX)
UINT(doUint8<>, MOVBLZX)

// The float handlers are number.PutFloat for magnitudes below 2^52, or 2^23.
//
//	R10  the Scale, and then the digits before the point   R12  the digit after the integer part
//	R11  half the scaled spacing                           R13  the sign

// SCALE points R10 at the Scale of the biased exponent in R10, or jumps to outside.
#define SCALE(bias, bits) \
	SUBQ   $(bias+const_minExp), R10                             \
	CMPQ   R10, $(bits-const_minExp)                             \
	JAE    outside                                               \
	IMUL3Q $scale__size, R10, R10                                \
	ADDQ   VEC(constants_scales), R10                            \
	ADDQ   $((const_minExp-bits-const_minScale)*scale__size), R10

// ROUND takes the scaled value as the integer AX and the fraction DX. It rounds AX if that
// stays within half a spacing, and otherwise sets R12. Cases within margin go to hard.
// In this range a power of two has no fraction, so its narrower interval does not matter.
#define ROUND(margin) \
	SHRQ    $1, R11          \
	MOVL    $10, CX          \
	MULXQ   CX, CX, R12      \
	BTCQ    $63, CX          \
	ADCQ    $0, R12          \
	ADDQ    $margin, CX      \
	CMPQ    CX, $(2*margin)  \
	JBE     hard             \
	XORL    BX, BX           \
	MOVQ    DX, CX           \
	SUBQ    R11, CX          \
	CMOVQCS BX, R12          \
	ADDQ    R11, DX          \
	CMOVQCS BX, R12          \
	ADCQ    $0, AX           \
	ADDQ    $margin, CX      \
	ADDQ    $margin, DX      \
	CMPQ    CX, DX           \
	CMOVQCS CX, DX           \
	CMPQ    DX, $(2*margin)  \
	JBE     hard

// DECIMAL writes the sixteen digits of DX and AX, and then R12, with a point after the first
// R10 of them. It drops leading zeros (DX counts them) and trailing ones (BX counts the rest).
#define DECIMAL \
	MOVB    $'-', (DI)            \
	ADDQ    R13, DI               \
	DIGITS                        \
	NONZERO                       \
	TZCNTL  CX, AX                \
	SHLL    $16, CX               \
	LZCNTL  CX, DX                \
	MOVL    $-1, BX               \
	TESTL   R12, R12              \
	CMOVLNE BX, AX                \
	MOVL    $16, BX               \
	SUBL    DX, BX                \
	MOVL    BX, R13               \
	SUBL    AX, BX                \
	ORL     $'0', R12             \
	MOVQ    R10, R11              \
	SUBQ    DX, R10               \
	JLE     belowOne              \
	STORE_DIGITS(DX, (DI))        \
	STORE_DIGITS(R11, 1(DI)(R10*1)) \
	MOVB    $'.', (DI)(R10*1)     \
	MOVB    R12, 1(DI)(R13*1)     \
	CMPQ    BX, R10               \
	LEAQ    1(BX), BX             \
	CMOVQLE R10, BX               \
	ADDQ    BX, DI                \
	NEXT                          \
belowOne:                         \
	MOVQ    $0x3030303030302e30, AX \
	MOVQ    AX, (DI)              \
	ADDQ    $2, DI                \
	SUBQ    R10, DI               \
	STORE_DIGITS(DX, (DI))        \
	MOVB    R12, (DI)(R13*1)      \
	ADDQ    BX, DI                \
	NEXT

// OUTSIDE handles zero, whose bits are in R13, and leaves the rest to Go.
#define OUTSIDE \
outside:              \
	TESTQ R13, R13    \
	JNZ   hard        \
	MOVB  $'0', (DI)  \
	INCQ  DI          \
	NEXT              \
hard:                 \
	TO_GO

HANDLER(doFloat64<>)
	BEGIN
	JMP putFloat64<>(SB)

// putFloat64 writes the float at BX.
HANDLER(putFloat64<>)
	MOVQ  (BX), R13
	LEAQ  (R13)(R13*1), R10
	SHRQ  $53, R10
	SCALE(1023, 52)
	MOVL  $52, AX
	BZHIQ AX, R13, DX
	BTSQ  $52, DX
	SHRQ  $63, R13
	MOVQ  scale_Hi(R10), R11
	MULXQ scale_Lo(R10), CX, CX
	MULXQ R11, DX, AX
	ADDQ  CX, DX
	ADCQ  $0, AX
	ROUND(32)
	MOVQ  scale_Power(R10), R10
	NEGQ  R10
	ADDQ  $16, R10
	SPLIT
	DECIMAL
	OUTSIDE

HANDLER(doFloat32<>)
	BEGIN
	MOVL   (BX), R13
	LEAL   (R13)(R13*1), R10
	SHRL   $24, R10
	SCALE(127, 23)
	MOVL   R13, DX
	ANDL   $0x7fffff, DX
	ORL    $(1<<23), DX
	SHRL   $31, R13
	MOVQ   scale_Hi(R10), R11
	MULXQ  R11, DX, AX
	ROUND(0x10000000)
	MOVQ   scale_Power(R10), R10
	NEGQ   R10
	ADDQ   $8, R10
	MOVQ   AX, DX
	IMUL3Q $10000000, R12, AX
	XORL   R12, R12
	DECIMAL
	OUTSIDE


// FIXED is number.PutFixed for the float in X0, if its digits fit in one vector.
#define FIXED \
	MOVQ        op_aux(SI), R11              \
	VMOVQ       X0, R13                      \
	VANDPD      VEC(constants_magnitude), X0, X0 \
	VMOVSD      precision_scale(R11), X1     \
	VFMADD213SD VEC(constants_whole), X1, X0 \
	VMOVQ       X0, AX                       \
	SUBQ        VEC(constants_whole), AX     \
	CMPQ        AX, VEC(constants_fixedLimit) \
	JAE         hard                         \
	MOVB        $'-', (DI)                   \
	SHRQ        $63, R13                     \
	ADDQ        R13, DI                      \
	LENGTH                                   \
	MOVQ        precision_digits(R11), R12   \
	LEAQ        1(R12), CX                   \
	CMPQ        R10, CX                      \
	CMOVQLT     CX, R10                      \
	SPLIT                                    \
	DIGITS                                   \
	MOVL        $16, CX                      \
	SUBL        R10, CX                      \
	STORE_DIGITS(CX, (DI))                   \
	SUBQ        R12, R10                     \
	ADDQ        R10, DI                      \
	ADDL        R10, CX                      \
	STORE_DIGITS(CX, 1(DI))                  \
	MOVB        $'.', (DI)                   \
	ADDQ        precision_tail(R11), DI      \
	NEXT                                     \
hard:                                        \
	TO_GO

HANDLER(doFixed64<>)
	BEGIN
	VMOVSD (BX), X0
	FIXED

HANDLER(doFixed32<>)
	BEGIN
	VCVTSS2SD (BX), X11, X0
	FIXED
