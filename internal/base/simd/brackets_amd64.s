//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"

// SI  the block       R8   the depth    AX   the block's quotes    R11  its opening brackets
// CX  the text's end  R9   inString     BX   its backslashes       R12  its closing brackets
// DI  the nesting     R10  escaped      R13  the odd bits          X13  all ones
//
// Y8 to Y11, or Z18 to Z21, hold quotes, backslashes, opening brackets and closing ones.

// UNESCAPE takes the escaped bytes out of AX, R11 and R12. Langdale and Lemire's subtraction
// marks every second byte of a run of backslashes, and the byte after an odd run.
#define UNESCAPE \
	ANDNQ BX, R10, DX     \
	LEAQ  (DX)(DX*1), R14 \
	ORQ   R13, R14        \
	SUBQ  DX, R14         \
	XORQ  R13, R14        \
	ORQ   BX, R10         \
	XORQ  R14, R10        \
	ANDNQ AX, R10, AX     \
	ANDNQ R11, R10, R11   \
	ANDNQ R12, R10, R12   \
	ANDQ  BX, R14         \
	SHRQ  $63, R14        \
	MOVQ  R14, R10

// COUNT adds the brackets outside strings to the depth, and goes on with the next block. A product
// without carries gives each byte the parity of the quotes up to it. The closing brackets
// are taken one by one only if there are enough of them to end the value.
#define COUNT(block, next, mayEnd) \
	VMOVQ      AX, X2           \
	VPCLMULQDQ $0, X13, X2, X2  \
	VMOVQ      X2, AX           \
	XORQ       R9, AX           \
	ANDNQ      R11, AX, R11     \
	ANDNQ      R12, AX, R12     \
	SARQ       $63, AX          \
	MOVQ       AX, R9           \
	POPCNTQ    R12, AX          \
	CMPQ       AX, R8           \
	JGE        mayEnd           \
	SUBQ       AX, R8           \
next:                           \
	POPCNTQ    R11, R11         \
	ADDQ       R11, R8          \
	ADDQ       $64, SI          \
	CMPQ       SI, CX           \
	JB         block            \
	JMP        unfinished       \
mayEnd:                         \
	TZCNTQ     R12, BX          \
	JCS        next             \
	BLSRQ      R12, R12         \
	BZHIQ      BX, R11, AX      \
	POPCNTQ    AX, AX           \
	DECQ       R8               \
	ADDQ       R8, AX           \
	JNZ        mayEnd           \
	JMP        found

// JOIN leaves in the register to a bit for each byte of low and high.
#define JOIN(low, high, to) \
	VPMOVMSKB low, to  \
	VPMOVMSKB high, DX \
	SHLQ      $32, DX  \
	ORQ       DX, to

// CLASSIFY marks quotes in a, opening brackets in b and closing ones in both, which saves a mask.
#define CLASSIFY(bytes, a, b) \
	VPCMPEQB bytes, Y8, a   \
	VPCMPEQB bytes, Y10, b  \
	VPCMPEQB bytes, Y11, Y6 \
	VPOR     Y6, a, a       \
	VPOR     Y6, b, b       \
	VPCMPEQB bytes, Y9, bytes

// func bracketsVector(s *nesting, src unsafe.Pointer, n int) int
TEXT ·bracketsVector(SB), NOSPLIT, $0-32
	MOVQ     s+0(FP), DI
	MOVQ     src+8(FP), SI
	MOVQ     n+16(FP), CX
	ADDQ     SI, CX
	MOVQ     nesting_depth(DI), R8
	MOVQ     nesting_inString(DI), R9
	MOVQ     nesting_escaped(DI), R10
	MOVQ     $0xaaaaaaaaaaaaaaaa, R13
	VPCMPEQB X13, X13, X13
	CMPB     ·current(SB), $const_avx512
	JEQ      wide

	VPBROADCASTB delimiters<>+0(SB), Y8
	VPBROADCASTB delimiters<>+1(SB), Y9
	VPBROADCASTB (nesting_brackets+0)(DI), Y10
	VPBROADCASTB (nesting_brackets+1)(DI), Y11

	PCALIGN $32

block:
	VMOVDQU   (SI), Y0
	VMOVDQU   32(SI), Y1
	CLASSIFY(Y0, Y2, Y3)
	CLASSIFY(Y1, Y4, Y5)
	JOIN(Y2, Y4, AX)
	JOIN(Y3, Y5, R11)
	MOVQ      AX, R12
	ANDQ      R11, R12
	XORQ      R12, AX
	XORQ      R12, R11
	VPOR      Y0, Y1, Y2
	VPMOVMSKB Y2, BX
	ORQ       R10, BX
	JNZ       escapes

plain:
	COUNT(block, next, mayEnd)

escapes:
	JOIN(Y0, Y1, BX)
	UNESCAPE
	JMP plain

wide:
	VPBROADCASTB delimiters<>+0(SB), Z18
	VPBROADCASTB delimiters<>+1(SB), Z19
	VPBROADCASTB (nesting_brackets+0)(DI), Z20
	VPBROADCASTB (nesting_brackets+1)(DI), Z21

	PCALIGN $32

wideBlock:
	VMOVDQU64 (SI), Z16
	VPCMPEQB  Z16, Z18, K1
	VPCMPEQB  Z16, Z19, K2
	VPCMPEQB  Z16, Z20, K3
	VPCMPEQB  Z16, Z21, K4
	KMOVQ     K1, AX
	KMOVQ     K2, BX
	KMOVQ     K3, R11
	KMOVQ     K4, R12
	MOVQ      BX, DX
	ORQ       R10, DX
	JNZ       wideEscapes

widePlain:
	COUNT(wideBlock, wideNext, wideMayEnd)

wideEscapes:
	UNESCAPE
	JMP widePlain

unfinished:
	MOVQ R8, nesting_depth(DI)
	MOVQ R9, nesting_inString(DI)
	MOVQ R10, nesting_escaped(DI)
	MOVQ $0, ret+24(FP)
	VZEROUPPER
	RET

found:
	SUBQ src+8(FP), SI
	LEAQ 1(SI)(BX*1), AX
	MOVQ AX, ret+24(FP)
	VZEROUPPER
	RET

DATA delimiters<>+0(SB)/2, $"\"\\"
GLOBL delimiters<>(SB), RODATA|NOPTR, $2
