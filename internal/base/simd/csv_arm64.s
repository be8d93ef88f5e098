//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// R0  the output   R1  the text   R2  bytes left   R3  the offset   R4  a bit for each delimiter
//
// V20 fixedDelimiters   V21 the separator

#define LOAD_DELIMITERS(separator) \
	LOAD_BASICS                             \
	LOAD_CONSTANT(·fixedDelimiters, 0, V20) \
	VDUP separator, V21.B16

// DELIMITERS replaces each delimiter of v with its lane's bit, and other bytes with zero.
#define DELIMITERS(v) \
	IN_TABLE(v, V20, V4)        \
	VCMEQ V21.B16, v.B16, v.B16 \
	VORR  V4.B16, v.B16, v.B16  \
	VAND  V31.B16, v.B16, v.B16

#define MARK(k) \
	RBIT R4, R5        \
	CLZ  R5, R5        \
	ADD  R3, R5        \
	MOVH R5, (2*k)(R7) \
	SUB  $1, R4, R5    \
	AND  R5, R4

// func markBlocks(marks []uint16, text []byte, offset int, separator byte) int
TEXT ·markBlocks(SB), NOSPLIT, $0-72
	MOVD  marks_base+0(FP), R0
	MOVD  text_base+24(FP), R1
	MOVD  text_len+32(FP), R2
	MOVD  offset+48(FP), R3
	MOVBU separator+56(FP), R4
	LOAD_DELIMITERS(R4)
	MOVD  R0, R8
	CBZ   R2, done

block:
	VLD1.P  64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	DELIMITERS(V0)
	DELIMITERS(V1)
	DELIMITERS(V2)
	DELIMITERS(V3)
	FOLD(V0, V1)
	FOLD(V2, V3)
	FOLD(V0, V2)
	FOLD(V0, V0)
	VMOV    V0.D[0], R4
	VCNT    V0.B8, V0.B8
	VUADDLV V0.B8, V0
	VMOV    V0.H[0], R5
	MOVD    R0, R7
	ADD     R5<<1, R0

	// Marks are written six at a time, needed or not, which spares a branch for each.
more:
	MARK(0)
	MARK(1)
	MARK(2)
	MARK(3)
	MARK(4)
	MARK(5)
	ADD  $12, R7
	CBNZ R4, more
	ADD  $64, R3
	SUBS $64, R2
	BNE  block

done:
	SUB  R8, R0
	LSR  $1, R0
	MOVD R0, ret+64(FP)
	RET

// func copyToDelimiterVector(dst unsafe.Pointer, s string, separator byte) int
TEXT ·copyToDelimiterVector(SB), NOSPLIT, $0-40
	MOVD  dst+0(FP), R0
	MOVD  s_base+8(FP), R1
	MOVD  s_len+16(FP), R2
	MOVBU separator+24(FP), R4
	LOAD_DELIMITERS(R4)
	MOVD  R2, R3

next:
	CMP    $16, R2
	BLT    tail
	VLD1.P 16(R1), [V0.B16]

loaded:
	VST1.P [V0.B16], 16(R0)
	DELIMITERS(V0)
	FOLD(V0, V0)
	FOLD(V0, V0)
	FOLD(V0, V0)
	VMOV   V0.H[0], R4
	CBNZ   R4, found
	SUB    $16, R2
	B      next

tail:
	CMP $0, R2
	BLE done
	LOAD_TAIL(R1, R2, V0, V4)
	B   loaded

	// If the separator is NUL, the first zero after the text is found, which gives its length too.
found:
	RBIT R4, R4
	CLZ  R4, R4
	SUB  R2, R3
	ADD  R4, R3

done:
	MOVD R3, ret+32(FP)
	RET
