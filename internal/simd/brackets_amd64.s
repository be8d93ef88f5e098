//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// SI  the text     R8   the depth      R11  the block's opening brackets    Y0, Y1     the block
// DI  the offset   R9   inString       R12  its closing brackets            Y8 to Y12  constants
// CX  its end      R10  escaped        R13  the odd bits                    X13        all ones

// MATCH leaves in the register to the bytes of the block that equal those of vector.
#define MATCH(vector, to) \
	VPCMPEQB  Y0, vector, Y2 \
	VPCMPEQB  Y1, vector, Y3 \
	VPMOVMSKB Y2, to         \
	VPMOVMSKB Y3, DX         \
	SHLQ      $32, DX        \
	ORQ       DX, to

#define SPLAT(c, x, y) \
	MOVL         $c, AX \
	VMOVD        AX, x  \
	VPBROADCASTB x, y

// func bracketsVector(s *nesting, src unsafe.Pointer, n int) int
TEXT ·bracketsVector(SB), NOSPLIT, $0-32
	MOVQ     s+0(FP), BX
	MOVQ     src+8(FP), SI
	MOVQ     n+16(FP), CX
	MOVQ     nesting_depth(BX), R8
	MOVQ     nesting_inString(BX), R9
	MOVQ     nesting_escaped(BX), R10
	MOVQ     $0xaaaaaaaaaaaaaaaa, R13
	SPLAT('"', X8, Y8)
	SPLAT(0x5c, X9, Y9)
	SPLAT('{', X10, Y10)
	SPLAT('}', X11, Y11)
	SPLAT(0x20, X12, Y12)
	VPCMPEQB X13, X13, X13
	XORL     DI, DI

	PCALIGN $32

block:
	VMOVDQU (SI)(DI*1), Y0
	VMOVDQU 32(SI)(DI*1), Y1
	MATCH(Y8, AX)
	MATCH(Y9, BX)
	VPOR    Y12, Y0, Y0
	VPOR    Y12, Y1, Y1
	MATCH(Y10, R11)
	MATCH(Y11, R12)

	// Langdale and Lemire's subtraction marks every second byte of a run of backslashes
	// and the byte after an odd run. Those are escaped.
	ANDNQ BX, R10, DX
	LEAQ  (DX)(DX*1), R14
	ORQ   R13, R14
	SUBQ  DX, R14
	XORQ  R13, R14
	MOVQ  R10, DX
	ORQ   BX, DX
	XORQ  R14, DX
	ANDQ  BX, R14
	SHRQ  $63, R14
	MOVQ  R14, R10
	ANDNQ AX, DX, AX

	// A product without carries gives each byte the parity of the quotes up to it.
	VMOVQ      AX, X2
	VPCLMULQDQ $0, X13, X2, X2
	VMOVQ      X2, AX
	XORQ       R9, AX
	MOVQ       AX, R9
	SARQ       $63, R9
	ORQ        DX, AX
	ANDNQ      R11, AX, R11
	ANDNQ      R12, AX, R12

	POPCNTQ R12, AX
	CMPQ    AX, R8
	JGE     mayEnd
	SUBQ    AX, R8

next:
	POPCNTQ R11, AX
	ADDQ    AX, R8
	ADDQ    $64, DI
	CMPQ    DI, CX
	JB      block
	MOVQ    s+0(FP), BX
	MOVQ    R8, nesting_depth(BX)
	MOVQ    R9, nesting_inString(BX)
	MOVQ    R10, nesting_escaped(BX)
	MOVQ    $0, ret+24(FP)
	VZEROUPPER
	RET

mayEnd:
	TZCNTQ  R12, BX
	JCS     next
	BLSRQ   R12, R12
	BZHIQ   BX, R11, AX
	POPCNTQ AX, AX
	DECQ    R8
	ADDQ    R8, AX
	JNZ     mayEnd
	LEAQ    1(DI)(BX*1), AX
	MOVQ    AX, ret+24(FP)
	VZEROUPPER
	RET
