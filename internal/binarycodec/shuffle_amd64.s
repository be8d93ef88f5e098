//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"

// AX  the shuffle   DI  the destination   SI  the source   BX, CX  the offsets of two words

// func runShuffles(s *shuffle, dst, src unsafe.Pointer)
TEXT ·runShuffles(SB), NOSPLIT, $0-24
	MOVQ s+0(FP), AX
	MOVQ dst+8(FP), DI
	MOVQ src+16(FP), SI

next:
	MOVL    shuffle_from(AX), BX
	MOVL    shuffle_from+4(AX), CX
	VMOVQ   (SI)(BX*1), X0
	VMOVHPS (SI)(CX*1), X0, X0
	VPSHUFB shuffle_order(AX), X0, X0
	VPMINUB shuffle_limit(AX), X0, X0
	MOVL    shuffle_to(AX), BX
	MOVL    shuffle_to+4(AX), CX
	CMPB    shuffle_simple(AX), $0
	JEQ     other
	VMOVQ   X0, (DI)(BX*1)
	VMOVHPS X0, (DI)(CX*1)
	RET

other:
	CMPB    shuffle_keeps(AX), $0
	JEQ     store
	VMOVQ   (DI)(BX*1), X1
	VMOVHPS (DI)(CX*1), X1, X1
	VPAND   shuffle_keep(AX), X1, X1
	VPOR    X1, X0, X0

store:
	VMOVQ   X0, (DI)(BX*1)
	VMOVHPS X0, (DI)(CX*1)
	ADDQ    $shuffle__size, AX
	CMPB    (shuffle_last-shuffle__size)(AX), $0
	JEQ     next
	RET
