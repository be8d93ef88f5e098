//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// The NEON twin of Quote. Each block is stored as it is, and then patched if it has bytes to escape.
// The zeros after the last block expose a truncated character.

#define rDst     R0  // byte i of the block belongs at rDst+i, and each escape moves rDst on
#define rSrc     R1  // the block
#define rLeft    R2  // bytes, from the block on
#define rEscapes R3  // the *Escapes, and then its text
#define rTaken   R4  // bytes of the string in this block
#define rMarks   R5  // a bit for each byte that may need an escape
#define rInBlock R6  // a bit for each of rTaken
#define rCopy    R8  // the block, on the stack
#define rLoaded  R9  // 0 until the tables of the UTF-8 check are loaded
#define rOffset  R10 // in the block, of the byte to escape

#define vBlock       V0
#define vPrevious    V1
#define vSpecials    V20
#define vBackslash   V21
#define vLastControl V22

// BITMAPS leaves the bitmaps of a and b in the low and high halves of the 32-bit word r. Clobbers a and b.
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
	CBZ    R0, fail                        // the portable tier
	MOVD   dst+0(FP), rDst
	MOVD   s_base+8(FP), rSrc
	MOVD   s_len+16(FP), rLeft
	MOVD   escapes+24(FP), rEscapes
	FMOVQ  Escapes_specials(rEscapes), F20 // vSpecials
	ADD    $Escapes_text, rEscapes
	LOAD_BASICS
	VMOVI  $'\\', vBackslash.B16
	VMOVI  $0x1f, vLastControl.B16
	VMOVI  $0, vPrevious.B16
	MOVD   $'"', R7
	MOVB.P R7, 1(rDst)
	MOVD   $16, rTaken
	MOVD   $0xffff, rInBlock
	MOVD   ZR, rLoaded

next:
	CMP  $16, rLeft
	BLT  tail
	VLD1 (rSrc), [vBlock.B16]

loaded:
	VST1   [vBlock.B16], (rDst)
	IN_TABLE(vBlock, vSpecials, V2)
	VCMEQ  vBackslash.B16, vBlock.B16, V3.B16
	VORR   V3.B16, V2.B16, V2.B16
	VUMIN  vLastControl.B16, vBlock.B16, V3.B16
	VCMEQ  vBlock.B16, V3.B16, V3.B16
	VORR   V3.B16, V2.B16, V2.B16
	VORR   vBlock.B16, vPrevious.B16, V3.B16
	VCMTST V29.B16, V3.B16, V3.B16 // beyond ASCII, here or in the last block
	BITMAPS(V2, V3, rMarks)
	LSR    $16, rMarks, R7
	CBNZ   R7, beyondASCII

checked:
	ANDS rInBlock, rMarks
	BNE  escapes

advance:
	ADD  rTaken, rDst
	CMP  $16, rTaken
	BNE  done
	ADD  $16, rSrc
	SUB  $16, rLeft
	VMOV vBlock.B16, vPrevious.B16
	B    next

tail:
	MOVD  rLeft, rTaken
	LSL   rLeft, rInBlock, R7
	BIC   R7, rInBlock
	VMOVI $0, vBlock.B16
	CBZ   rLeft, loaded
	LOAD_TAIL(rSrc, rLeft, vBlock, V2)
	B     loaded

beyondASCII:
	CBNZ rLoaded, check
	LOAD_UTF8
	MOVD $1, rLoaded

check:
	UTF8(vBlock, vPrevious)
	// A8 or A9 after 80 may end U+2028 or U+2029.
	VUSHR  $1, vBlock.B16, V2.B16
	VMOVI  $(0xa8>>1), V3.B16
	VCMEQ  V3.B16, V2.B16, V2.B16
	VCMEQ  V29.B16, V13.B16, V13.B16
	VAND   V13.B16, V2.B16, V2.B16
	VCMTST V12.B16, V12.B16, V12.B16
	BITMAPS(V2, V12, R7)
	ORR    R7, rMarks
	LSR    $16, R7
	CBZ    R7, checked // no bad UTF-8

fail:
	MOVD ZR, end+32(FP)
	RET

	// What follows an escape is copied again, from the block's copy on the stack.
escapes:
	MOVD $block-32(SP), rCopy
	VST1 [vBlock.B16], (rCopy)

escape:
	RBIT  rMarks, rOffset
	CLZ   rOffset, rOffset
	ADD   rOffset, rSrc, R11
	MOVBU (R11), R7
	TBZ   $7, R7, replace
	MOVBU -2(R11), R12
	CMP   $const_separatorLead, R12
	BNE   escaped
	SUB   $2, rDst

replace:
	MOVD  (rEscapes)(R7<<3), R7
	MOVD  R7, (rDst)(rOffset)
	ADD   R7>>56, rDst // an escape's top byte is its length
	ADD   rOffset, rCopy, R11
	FMOVQ 1(R11), F2
	ADD   rOffset, rDst, R11
	FMOVQ F2, (R11)
	SUB   $1, rDst

escaped:
	SUB  $1, rMarks, R7
	ANDS R7, rMarks
	BNE  escape
	B    advance

done:
	MOVD   $'"', R7
	MOVB.P R7, 1(rDst)
	MOVD   rDst, end+32(FP)
	RET
