//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "alphabet_amd64.h"

// SI  source    DI  destination    CX  bytes left    Y2, Y3  LF, CR

// func stripVector(dst, src []byte) (written, read int)
TEXT ·stripVector(SB), NOSPLIT, $0-64
	MOVQ         dst_base+0(FP), DI
	MOVQ         src_base+24(FP), SI
	MOVQ         src_len+32(FP), CX
	MOVL         $0x0a, AX
	MOVL         $0x0d, BX
	UNLESS_VBMI(avx2)
	VPBROADCASTB AX, Z2
	VPBROADCASTB BX, Z3
	MOVL         $64, DX
	JMP          check

compress:
	CMPQ          CX, DX
	CMOVQLT       CX, DX
	FIRST(DX, K1)
	VMOVDQU8.Z    (SI), K1, Z0
	VPCMPB        $4, Z2, Z0, K1, K2 // not equal
	VPCMPB        $4, Z3, Z0, K2, K2
	VPCOMPRESSB   Z0, K2, Z0
	VMOVDQU8      Z0, K1, (DI)
	KMOVQ         K2, AX
	POPCNTQ       AX, AX
	ADDQ          AX, DI
	ADDQ          DX, SI
	SUBQ          DX, CX

check:
	TESTQ CX, CX
	JNZ   compress
	JMP   done

avx2:
	VMOVD        AX, X2
	VMOVD        BX, X3
	VPBROADCASTB X2, Y2
	VPBROADCASTB X3, Y3
	SUBQ         $64, CX
	JLT          done

block:
	VMOVDQU   (SI), Y0
	VMOVDQU   Y0, (DI)
	VPCMPEQB  Y2, Y0, Y1
	VPCMPEQB  Y3, Y0, Y0
	VPOR      Y1, Y0, Y0
	VPMOVMSKB Y0, AX
	TESTL     AX, AX
	JZ        next

newline: // what follows it is copied again, one byte further down
	TZCNTL  AX, BX
	VMOVDQU 1(SI)(BX*1), Y0
	VMOVDQU Y0, (DI)(BX*1)
	DECQ    DI
	BLSRL   AX, AX
	JNZ     newline

next:
	ADDQ $32, SI
	ADDQ $32, DI
	SUBQ $32, CX
	JGE  block

done:
	SUBQ dst_base+0(FP), DI
	SUBQ src_base+24(FP), SI
	MOVQ DI, written+48(FP)
	MOVQ SI, read+56(FP)
	VZEROUPPER
	RET
