//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// The NEON twin of indexPortable, for whole blocks. V0 to V3 hold the block, V4 to V7 its stops
// and V8 to V11 its white space.

#define rSrc      R1
#define rDst      R2 // in the Index's copy of the text
#define rLeft     R3 // bytes
#define rStops    R4 // the block's word of each bitmap
#define rNonSpace R5
#define rCheck    R6 // not zero if UTF-8 is checked

#define vPrevious   V16 // the 16 bytes before the block
#define vErrors     V17 // of UTF-8, so far
#define vTwo        V20
#define vSpace      V21
#define vBackslash  V22
#define vWhiteSpace V23

// CLASSIFY leaves each lane's own bit in stops and white, for the bytes of cur that are such.
// Flipping one bit brings the quote down among the control bytes.
//
//	stop := c^2 <= ' ' || c == '\\'
//	white := whiteSpace[c&15] == c
#define CLASSIFY(cur, stops, white) \
	VEOR  vTwo.B16, cur.B16, stops.B16       \
	VUMIN vSpace.B16, stops.B16, white.B16   \
	VCMEQ white.B16, stops.B16, stops.B16    \
	VCMEQ vBackslash.B16, cur.B16, white.B16 \
	VORR  white.B16, stops.B16, stops.B16    \
	VAND  V31.B16, stops.B16, stops.B16      \
	IN_TABLE(cur, vWhiteSpace, white)        \
	VAND  V31.B16, white.B16, white.B16

// CHECK adds to vErrors those of cur, which follows prev. Clobbers V12 to V15.
#define CHECK(cur, prev) \
	UTF8(cur, prev) \
	VORR V12.B16, vErrors.B16, vErrors.B16

// func indexBlocks(x *Index, src unsafe.Pointer, at, n int, mode indexMode) bool
TEXT ·indexBlocks(SB), NOSPLIT, $0-41
	MOVD  x+0(FP), R0
	MOVD  src+8(FP), rSrc
	MOVD  at+16(FP), R7
	MOVD  n+24(FP), rLeft
	MOVBU mode+32(FP), rCheck
	AND   $const_checkUTF8, rCheck
	MOVD  Index_Base(R0), rDst
	MOVD  Index_Stops(R0), rStops
	MOVD  Index_NonSpace(R0), rNonSpace
	ADD   R7, rDst
	ADD   R7>>3, rStops
	ADD   R7>>3, rNonSpace
	LOAD_BASICS
	LOAD_UTF8
	VMOVI $2, vTwo.B16
	VMOVI $' ', vSpace.B16
	VMOVI $'\\', vBackslash.B16
	LOAD_CONSTANT(·vec, vectors_whiteSpace, vWhiteSpace)
	FMOVQ -16(rDst), F16 // vPrevious
	VMOVI $0, vErrors.B16

block:
	VLD1.P 64(rSrc), [V0.B16, V1.B16, V2.B16, V3.B16]
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(rDst)
	CLASSIFY(V0, V4, V8)
	CLASSIFY(V1, V5, V9)
	CLASSIFY(V2, V6, V10)
	CLASSIFY(V3, V7, V11)
	FOLD(V4, V5)
	FOLD(V6, V7)
	FOLD(V4, V6)
	FOLD(V8, V9)
	FOLD(V10, V11)
	FOLD(V8, V10)
	FOLD(V4, V8) // the stops in the lower word, and white space in the upper
	VST1.P V4.D[0], 8(rStops)
	VMOV   V4.D[1], R7
	MVN    R7, R7
	MOVD.P R7, 8(rNonSpace)

	CBZ  rCheck, checked
	VORR V0.B16, V1.B16, V4.B16
	VORR V2.B16, V3.B16, V5.B16
	VORR vPrevious.B16, V4.B16, V4.B16
	VORR V5.B16, V4.B16, V4.B16
	ANY(V4)
	TST  $0x8080808080808080, R16
	BEQ  checked // all ASCII
	CHECK(V0, vPrevious)
	CHECK(V1, V0)
	CHECK(V2, V1)
	CHECK(V3, V2)

checked:
	VMOV V3.B16, vPrevious.B16
	SUBS $64, rLeft
	BNE  block

	ANY(vErrors)
	CMP  $0, R16
	CSET NE, R0
	MOVB R0, ret+40(FP)
	RET
