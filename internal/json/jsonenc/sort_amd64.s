//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"

// SI  the keys   CX  their number   SP  the entries, with the sign flipped for a signed comparison
// DI  order      BX  the index

// func sortVector(order *uint64, keys []string)
TEXT ·sortVector(SB), NOSPLIT, $416-32
	MOVQ order+0(FP), DI
	MOVQ keys_base+8(FP), SI
	MOVQ keys_len+16(FP), CX
	XORL BX, BX
	MOVL $7, R9

	// A word is read from the key's start, or up to its end if that would reach into the next page.
entry:
	MOVQ    (SI), R8
	MOVQ    8(SI), DX
	CMPQ    DX, R9
	CMOVQHI R9, DX
	SHLL    $3, DX
	CMOVQEQ SP, R8
	LEAL    8(R8), AX
	TESTL   $(4096-8), AX
	JZ      edge

whole:
	MOVQ (R8), AX

loaded:
	BZHIQ  DX, AX, AX
	BSWAPQ AX
	ORQ    BX, AX
	BTCQ   $63, AX
	MOVQ   AX, (SP)(BX*8)
	ADDQ   $16, SI
	INCL   BX
	CMPL   BX, CX
	JB     entry

	// An entry's place is the number of lesser ones. Four entries are counted at a time.
	XORL BX, BX

four:
	VMOVQ       (SP)(BX*8), X0
	VPINSRQ     $1, 8(SP)(BX*8), X0, X0
	VMOVQ       16(SP)(BX*8), X1
	VPINSRQ     $1, 24(SP)(BX*8), X1, X1
	VINSERTI128 $1, X1, Y0, Y0
	VPXOR       Y1, Y1, Y1
	XORL        DX, DX

count:
	VPBROADCASTQ (SP)(DX*8), Y2
	VPCMPGTQ     Y2, Y0, Y2
	VPSUBQ       Y2, Y1, Y1
	INCL         DX
	CMPL         DX, CX
	JB           count
	VMOVDQU      Y1, (8*const_fewKeys)(SP)

place:
	MOVL  BX, DX
	ANDL  $3, DX
	MOVQ  (8*const_fewKeys)(SP)(DX*8), DX
	MOVQ  (SP)(BX*8), AX
	BTCQ  $63, AX
	MOVQ  AX, (DI)(DX*8)
	INCL  BX
	CMPL  BX, CX
	JAE   done
	TESTL $3, BX
	JNZ   place
	JMP   four

done:
	VZEROUPPER
	RET

edge:
	CMPQ  8(SI), $8
	JAE   whole
	TESTL DX, DX
	JZ    whole
	MOVQ  8(SI), AX
	LEAL  -1(R8)(AX*1), R10
	XORL  R8, R10
	TESTL $4096, R10        // whether the key itself has bytes in the next page
	JNZ   whole
	MOVQ  -8(R8)(AX*1), AX
	MOVL  DX, R10
	NEGL  R10
	SHRXQ R10, AX, AX
	JMP   loaded
