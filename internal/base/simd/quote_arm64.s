//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// R0  destination   R3  the Escapes' text     R5  a bit for each byte to escape
// R1  source        R4  bytes in this block   R6  a bit for each byte of the block
// R2  bytes left    R9  0 until the tables of the UTF-8 check are loaded
//
// V0 the block   V1 the block before it   V20 to V22 constants
//
// Each block is stored as it is, and then patched if it has bytes to escape. The zeros after
// the last block expose a truncated character.

// BITMAPS leaves the bitmaps of a and b in the low and high halves of the word r.
#define BITMAPS(a, b, r) \
	VAND V31.B16, a.B16, a.B16 \
	VAND V31.B16, b.B16, b.B16 \
	FOLD(a, b)                 \
	FOLD(a, a)                 \
	FOLD(a, a)                 \
	VMOV a.S[0], r

// func QuoteVector(dst unsafe.Pointer, s string, escapes *Escapes) (end unsafe.Pointer)
TEXT ·QuoteVector(SB), NOSPLIT, $32-40
	MOVBU  ·current(SB), R0
	CBZ    R0, fail
	MOVD   dst+0(FP), R0
	MOVD   s_base+8(FP), R1
	MOVD   s_len+16(FP), R2
	MOVD   escapes+24(FP), R3
	FMOVQ  Escapes_specials(R3), F20
	ADD    $Escapes_text, R3
	LOAD_BASICS
	VMOVI  $'\\', V21.B16
	VMOVI  $0x1f, V22.B16
	VMOVI  $0, V1.B16
	MOVD   $'"', R7
	MOVB.P R7, 1(R0)
	MOVD   $16, R4
	MOVD   $0xffff, R6
	MOVD   ZR, R9

next:
	CMP   $16, R2
	BLT   tail
	VLD1  (R1), [V0.B16]

loaded:
	VST1   [V0.B16], (R0)
	IN_TABLE(V0, V20, V2)
	VCMEQ  V21.B16, V0.B16, V3.B16
	VORR   V3.B16, V2.B16, V2.B16
	VUMIN  V22.B16, V0.B16, V3.B16
	VCMEQ  V0.B16, V3.B16, V3.B16
	VORR   V3.B16, V2.B16, V2.B16
	VORR   V0.B16, V1.B16, V3.B16
	VCMTST V29.B16, V3.B16, V3.B16
	BITMAPS(V2, V3, R5)
	LSR    $16, R5, R7
	CBNZ   R7, beyondASCII

checked:
	ANDS R6, R5
	BNE  escapes

advance:
	ADD  R4, R0
	CMP  $16, R4
	BNE  done
	ADD  $16, R1
	SUB  $16, R2
	VMOV V0.B16, V1.B16
	B    next

tail:
	MOVD  R2, R4
	LSL   R2, R6, R7
	BIC   R7, R6
	VMOVI $0, V0.B16
	CBZ   R2, loaded
	LOAD_TAIL(R1, R2, V0, V2)
	B     loaded

beyondASCII:
	CBNZ R9, check
	LOAD_UTF8
	MOVD $1, R9

check:
	UTF8(V0, V1)
	// A8 or A9 after 80 may end U+2028 or U+2029.
	VUSHR  $1, V0.B16, V2.B16
	VMOVI  $(0xa8>>1), V3.B16
	VCMEQ  V3.B16, V2.B16, V2.B16
	VCMEQ  V29.B16, V13.B16, V13.B16
	VAND   V13.B16, V2.B16, V2.B16
	VCMTST V12.B16, V12.B16, V12.B16
	BITMAPS(V2, V12, R7)
	ORR    R7, R5
	LSR    $16, R7
	CBZ    R7, checked

fail:
	MOVD ZR, end+32(FP)
	RET

	// Byte i of the block belongs at R0+i, and each escape moves R0 on.
	// What follows an escape is copied again, from the block's copy on the stack.
escapes:
	MOVD $block-32(SP), R8
	VST1 [V0.B16], (R8)

escape:
	RBIT  R5, R10
	CLZ   R10, R10
	ADD   R10, R1, R11
	MOVBU (R11), R7
	TBZ   $7, R7, replace
	MOVBU -2(R11), R12
	CMP   $0xe2, R12
	BNE   escaped
	SUB   $2, R0

replace:
	MOVD  (R3)(R7<<3), R7
	MOVD  R7, (R0)(R10)
	ADD   R7>>56, R0
	ADD   R10, R8, R11
	FMOVQ 1(R11), F2
	ADD   R10, R0, R11
	FMOVQ F2, (R11)
	SUB   $1, R0

escaped:
	SUB  $1, R5, R7
	ANDS R7, R5
	BNE  escape
	B    advance

done:
	MOVD   $'"', R7
	MOVB.P R7, 1(R0)
	MOVD   R0, end+32(FP)
	RET
