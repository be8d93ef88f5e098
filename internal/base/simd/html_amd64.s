//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"

#define rBytes  SI
#define rLast   CX // the offset of the last vector, which may overlap the one before
#define rOffset DX
#define yUnsafe Y2 // each unsafe byte, at its low nibble
#define yNibble Y3

// indexUnsafeVector returns the first offset with unsafeBytes[c&15] == c, or len(b).
//
// func indexUnsafeVector(b []byte) int
TEXT ·indexUnsafeVector(SB), NOSPLIT, $0-32
	MOVQ    b_base+0(FP), rBytes
	MOVQ    b_len+8(FP), rLast
	SUBQ    $32, rLast
	XORL    rOffset, rOffset
	VMOVDQU ·vec+vectors_unsafeBytes(SB), yUnsafe
	VMOVDQU ·vec+vectors_nibble(SB), yNibble

loop:
	CMPQ      rOffset, rLast
	CMOVQHI   rLast, rOffset // min(offset, last)
	VMOVDQU   (rBytes)(rOffset*1), Y0
	VPAND     yNibble, Y0, Y1
	VPSHUFB   Y1, yUnsafe, Y1
	VPCMPEQB  Y0, Y1, Y1
	VPMOVMSKB Y1, AX
	TESTL     AX, AX
	JNZ       done
	CMPQ      rOffset, rLast
	JEQ       done
	ADDQ      $32, rOffset
	JMP       loop

done:
	TZCNTL AX, AX // 32 if there is none, which makes len(b)
	ADDQ   rOffset, AX
	MOVQ   AX, ret+24(FP)
	VZEROUPPER
	RET
