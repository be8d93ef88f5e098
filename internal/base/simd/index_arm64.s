//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// R1  source   R2  destination   R3  bytes left   R4  Stops   R5  NonSpace   R6  the mode
//
// V0 to V3 the block   V4 to V7 its stops   V8 to V11 its white space
// V16 the 16 bytes before it   V17 UTF-8 errors   V20 to V23 constants

// A byte c stops a string if c^2 <= 0x20, which covers the quote, or if it is a backslash.
#define CLASSIFY(cur, stops, white) \
	VEOR  V20.B16, cur.B16, stops.B16     \
	VUMIN V21.B16, stops.B16, white.B16   \
	VCMEQ white.B16, stops.B16, stops.B16 \
	VCMEQ V22.B16, cur.B16, white.B16     \
	VORR  white.B16, stops.B16, stops.B16 \
	VAND  V31.B16, stops.B16, stops.B16   \
	IN_TABLE(cur, V23, white)             \
	VAND  V31.B16, white.B16, white.B16

#define CHECK(cur, prev) \
	UTF8(cur, prev) \
	VORR V12.B16, V17.B16, V17.B16

// func indexBlocks(x *Index, src unsafe.Pointer, at, n int, mode indexMode) bool
TEXT ·indexBlocks(SB), NOSPLIT, $0-41
	MOVD  x+0(FP), R0
	MOVD  src+8(FP), R1
	MOVD  at+16(FP), R7
	MOVD  n+24(FP), R3
	MOVBU mode+32(FP), R6
	AND   $const_checkUTF8, R6
	MOVD  Index_Base(R0), R2
	MOVD  Index_Stops(R0), R4
	MOVD  Index_NonSpace(R0), R5
	ADD   R7, R2
	ADD   R7>>3, R4
	ADD   R7>>3, R5
	LOAD_BASICS
	LOAD_UTF8
	VMOVI $2, V20.B16
	VMOVI $' ', V21.B16
	VMOVI $'\\', V22.B16
	LOAD_CONSTANT(·vec, vectors_whiteSpace, V23)
	FMOVQ -16(R2), F16
	VMOVI $0, V17.B16

block:
	VLD1.P 64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(R2)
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
	FOLD(V4, V8)
	VST1.P V4.D[0], 8(R4)
	VMOV   V4.D[1], R7
	MVN    R7, R7
	MOVD.P R7, 8(R5)

	CBZ  R6, checked
	VORR V0.B16, V1.B16, V4.B16
	VORR V2.B16, V3.B16, V5.B16
	VORR V16.B16, V4.B16, V4.B16
	VORR V5.B16, V4.B16, V4.B16
	ANY(V4)
	TST  $0x8080808080808080, R16
	BEQ  checked
	CHECK(V0, V16)
	CHECK(V1, V0)
	CHECK(V2, V1)
	CHECK(V3, V2)

checked:
	VMOV V3.B16, V16.B16
	SUBS $64, R3
	BNE  block

	ANY(V17)
	CMP  $0, R16
	CSET NE, R0
	MOVB R0, ret+40(FP)
	RET
