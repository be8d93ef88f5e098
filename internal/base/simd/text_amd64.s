//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "utf8_amd64.h"

// SI  source      DI  destination      CX  bytes left
//
// The last block is always a partial one, padded with zeros, so that a sequence cut short shows.

#define CHECK_512 \
	UTF8_512              \
	VPTESTMB Z18, Z18, K2 \
	KORQ     K2, K7, K7

// func CopyUTF8(dst unsafe.Pointer, s string) bool
TEXT ·CopyUTF8(SB), NOSPLIT, $0-25
	CMPB       ·current(SB), $const_avx512
	JNE        twin
	MOVQ       dst+0(FP), DI
	MOVQ       s_base+8(FP), SI
	MOVQ       s_len+16(FP), CX
	LEAQ       -1(CX), AX
	CMPQ       AX, $63
	JAE        long
	MOVQ       $-1, AX
	BZHIQ      CX, AX, AX
	KMOVQ      AX, K1
	VMOVDQU8.Z (SI), K1, Z16
	VMOVDQU8   Z16, K1, (DI)
	VPMOVB2M   Z16, K2
	KORTESTQ   K2, K2
	JNZ        beyondASCII
	MOVB       $1, ret+24(FP)
	RET

beyondASCII:
	LOAD_UTF8_512
	VPXORD Z17, Z17, Z17
	KXORQ  K7, K7, K7
	JMP    last

long:
	CMPQ   AX, $const_maxChecked // the empty string has wrapped around
	JAE    twin
	LOAD_UTF8_512
	VPXORD Z17, Z17, Z17
	KXORQ  K7, K7, K7

block:
	VMOVDQU64 (SI), Z16
	VMOVDQU64 Z16, (DI)
	VPORD     Z16, Z17, Z18
	VPMOVB2M  Z18, K2
	KORTESTQ  K2, K2
	JZ        next
	CHECK_512

next:
	VMOVDQA64  Z16, Z17
	ADDQ       $64, SI
	ADDQ       $64, DI
	SUBQ       $64, CX
	CMPQ       CX, $64
	JAE        block
	MOVQ       $-1, AX
	BZHIQ      CX, AX, AX
	KMOVQ      AX, K1
	VMOVDQU8.Z (SI), K1, Z16
	VMOVDQU8   Z16, K1, (DI)

last:
	CHECK_512
	KORTESTQ K7, K7
	SETEQ    ret+24(FP)
	RET

twin:
	JMP ·copyUTF8Portable(SB)

// Y0  the block      Y1  the one before it      Y5  the errors so far

// func validUTF8Vector(s string) bool
TEXT ·validUTF8Vector(SB), NOSPLIT, $32-17
	MOVQ  s_base+0(FP), SI
	MOVQ  s_len+8(FP), CX
	LOAD_UTF8_256
	VPXOR Y1, Y1, Y1
	VPXOR Y5, Y5, Y5
	JMP   test

block:
	VMOVDQU   (SI), Y0
	VPOR      Y0, Y1, Y2
	VPMOVMSKB Y2, AX
	TESTL     AX, AX
	JZ        next
	UTF8_256(Y0, Y1)
	VPOR      Y2, Y5, Y5

next:
	VMOVDQA Y0, Y1
	ADDQ    $32, SI
	SUBQ    $32, CX

test:
	CMPQ   CX, $32
	JAE    block
	LEAQ   spare-32(SP), DI
	LOAD_TAIL_256(SI, CX, DI, AX, BX, bytes, load, loaded)
	UTF8_256(Y0, Y1)
	VPOR   Y2, Y5, Y5
	VPTEST Y5, Y5
	SETEQ  ret+16(FP)
	VZEROUPPER
	RET
