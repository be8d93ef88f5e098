//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"

#define rOrder DI
#define rKey   SI // the next string of keys
#define rCount CX // of keys
#define rIndex BX
#define rBytes R8 // the key's data
#define rBits  DX // of the key that its entry holds
#define rMost  R9 // PREFIX, for a conditional move
#define rOther DX // the index of the entry that four are compared with

#define PREFIX      7 // bytes of a key in an entry, whose last byte is the index
#define PAGE        4096
#define STRING_SIZE 16
#define LEN_WORD    8
#define SIGN_BIT    63

// The frame holds the entries, with the sign flipped since VPCMPGTQ is signed, and then four ranks.
#define RANKS (8*const_fewKeys)

// sortVector makes an entry for each key, and puts it at its rank, which is the number of lesser ones.
//
//	for i, key := range keys { entries[i] = prefix(key)&^0xff | i }
//	for _, entry := range entries { order[rank(entry)] = entry }
//
// func sortVector(order *uint64, keys []string)
TEXT ·sortVector(SB), NOSPLIT, $416-32
	MOVQ order+0(FP), rOrder
	MOVQ keys_base+8(FP), rKey
	MOVQ keys_len+16(FP), rCount
	XORL rIndex, rIndex
	MOVL $PREFIX, rMost

	// A word is read from the key's start, or up to its end if that would reach into the next page.
entry:
	MOVQ    (rKey), rBytes
	MOVQ    LEN_WORD(rKey), rBits
	CMPQ    rBits, rMost
	CMOVQHI rMost, rBits
	SHLL    $3, rBits
	CMOVQEQ SP, rBytes // an empty key may point anywhere
	LEAL    8(rBytes), AX
	TESTL   $(PAGE-8), AX
	JZ      edge       // it starts in the last 8 bytes of a page

whole:
	MOVQ (rBytes), AX

loaded:
	BZHIQ  rBits, AX, AX
	BSWAPQ AX
	ORQ    rIndex, AX
	BTCQ   $SIGN_BIT, AX
	MOVQ   AX, (SP)(rIndex*8)
	ADDQ   $STRING_SIZE, rKey
	INCL   rIndex
	CMPL   rIndex, rCount
	JB     entry

	// Y0 holds four entries, and Y1 their ranks. Lanes past the last entry are ignored.
	XORL rIndex, rIndex

four:
	VMOVQ       (SP)(rIndex*8), X0
	VPINSRQ     $1, 8(SP)(rIndex*8), X0, X0
	VMOVQ       16(SP)(rIndex*8), X1
	VPINSRQ     $1, 24(SP)(rIndex*8), X1, X1
	VINSERTI128 $1, X1, Y0, Y0
	VPXOR       Y1, Y1, Y1
	XORL        rOther, rOther

count:
	VPBROADCASTQ (SP)(rOther*8), Y2
	VPCMPGTQ     Y2, Y0, Y2
	VPSUBQ       Y2, Y1, Y1 // a true comparison is -1
	INCL         rOther
	CMPL         rOther, rCount
	JB           count
	VMOVDQU      Y1, RANKS(SP)

place:
	MOVL  rIndex, DX
	ANDL  $3, DX
	MOVQ  RANKS(SP)(DX*8), DX
	MOVQ  (SP)(rIndex*8), AX
	BTCQ  $SIGN_BIT, AX
	MOVQ  AX, (rOrder)(DX*8)
	INCL  rIndex
	CMPL  rIndex, rCount
	JAE   done
	TESTL $3, rIndex
	JNZ   place
	JMP   four

done:
	VZEROUPPER
	RET

edge:
	CMPQ  LEN_WORD(rKey), $8
	JAE   whole
	TESTL rBits, rBits
	JZ    whole
	MOVQ  LEN_WORD(rKey), AX
	LEAL  -1(rBytes)(AX*1), R10
	XORL  rBytes, R10
	TESTL $PAGE, R10           // whether the key itself has bytes in the next page
	JNZ   whole
	MOVQ  -8(rBytes)(AX*1), AX // the word that ends with the key
	MOVL  rBits, R10
	NEGL  R10
	SHRXQ R10, AX, AX
	JMP   loaded
