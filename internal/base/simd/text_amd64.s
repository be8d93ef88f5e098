//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "utf8_amd64.h"

#define rSrc      SI
#define rDst      DI
#define rLeft     CX // bytes
#define yPrevious Y1 // the block before the one in Y0
#define yErrors   Y5 // of UTF-8, so far
#define kErrors   K7

// The last block is always a partial one, padded with zeros, so that a sequence cut short shows.

// CHECK_512 adds the errors of zBlock to kErrors. Clobbers K2, and what UTF8_512 does.
#define CHECK_512 \
	UTF8_512              \
	VPTESTMB Z18, Z18, K2 \
	KORQ     K2, kErrors, kErrors

// func CopyUTF8(dst unsafe.Pointer, s string) bool
TEXT ·CopyUTF8(SB), NOSPLIT, $0-25
	CMPB       ·current(SB), $const_avx512
	JNE        twin
	MOVQ       dst+0(FP), rDst
	MOVQ       s_base+8(FP), rSrc
	MOVQ       s_len+16(FP), rLeft
	LEAQ       -1(rLeft), AX
	CMPQ       AX, $63
	JAE        long
	MOVQ       $-1, AX
	BZHIQ      rLeft, AX, AX
	KMOVQ      AX, K1
	VMOVDQU8.Z (rSrc), K1, zBlock
	VMOVDQU8   zBlock, K1, (rDst)
	VPMOVB2M   zBlock, K2
	KORTESTQ   K2, K2
	JNZ        beyondASCII
	MOVB       $1, ret+24(FP)
	RET

beyondASCII:
	LOAD_UTF8_512
	VPXORD zPrevious, zPrevious, zPrevious
	KXORQ  kErrors, kErrors, kErrors
	JMP    last

long:
	CMPQ   AX, $const_maxChecked // the empty string has wrapped around
	JAE    twin
	LOAD_UTF8_512
	VPXORD zPrevious, zPrevious, zPrevious
	KXORQ  kErrors, kErrors, kErrors

block:
	VMOVDQU64 (rSrc), zBlock
	VMOVDQU64 zBlock, (rDst)
	VPORD     zBlock, zPrevious, Z18
	VPMOVB2M  Z18, K2
	KORTESTQ  K2, K2
	JZ        next
	CHECK_512

next:
	VMOVDQA64  zBlock, zPrevious
	ADDQ       $64, rSrc
	ADDQ       $64, rDst
	SUBQ       $64, rLeft
	CMPQ       rLeft, $64
	JAE        block
	MOVQ       $-1, AX
	BZHIQ      rLeft, AX, AX
	KMOVQ      AX, K1
	VMOVDQU8.Z (rSrc), K1, zBlock
	VMOVDQU8   zBlock, K1, (rDst)

last:
	CHECK_512
	KORTESTQ kErrors, kErrors
	SETEQ    ret+24(FP)
	RET

twin:
	JMP ·copyUTF8Portable(SB)

// func validUTF8Vector(s string) bool
TEXT ·validUTF8Vector(SB), NOSPLIT, $32-17
	MOVQ  s_base+0(FP), rSrc
	MOVQ  s_len+8(FP), rLeft
	LOAD_UTF8_256
	VPXOR yPrevious, yPrevious, yPrevious
	VPXOR yErrors, yErrors, yErrors
	JMP   test

block:
	VMOVDQU   (rSrc), Y0
	VPOR      Y0, yPrevious, Y2
	VPMOVMSKB Y2, AX
	TESTL     AX, AX
	JZ        next
	UTF8_256(Y0, yPrevious)
	VPOR      Y2, yErrors, yErrors

next:
	VMOVDQA Y0, yPrevious
	ADDQ    $32, rSrc
	SUBQ    $32, rLeft

test:
	CMPQ   rLeft, $32
	JAE    block
	LEAQ   spare-32(SP), rDst
	LOAD_TAIL_256(rSrc, rLeft, rDst, AX, BX, bytes, load, loaded)
	UTF8_256(Y0, yPrevious)
	VPOR   Y2, yErrors, yErrors
	VPTEST yErrors, yErrors
	SETEQ  ret+16(FP)
	VZEROUPPER
	RET
