//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"

// SI  the bytes   CX  the offset of the last vector, which may overlap the one before   DX  the offset

// func indexUnsafeVector(b []byte) int
TEXT ·indexUnsafeVector(SB), NOSPLIT, $0-32
	MOVQ    b_base+0(FP), SI
	MOVQ    b_len+8(FP), CX
	SUBQ    $32, CX
	XORL    DX, DX
	VMOVDQU ·vec+vectors_unsafeBytes(SB), Y2
	VMOVDQU ·vec+vectors_nibble(SB), Y3

loop:
	CMPQ      DX, CX
	CMOVQHI   CX, DX
	VMOVDQU   (SI)(DX*1), Y0
	VPAND     Y3, Y0, Y1
	VPSHUFB   Y1, Y2, Y1
	VPCMPEQB  Y0, Y1, Y1
	VPMOVMSKB Y1, AX
	TESTL     AX, AX
	JNZ       done
	CMPQ      DX, CX
	JEQ       done
	ADDQ      $32, DX
	JMP       loop

done:
	TZCNTL AX, AX
	ADDQ   DX, AX
	MOVQ   AX, ret+24(FP)
	VZEROUPPER
	RET
