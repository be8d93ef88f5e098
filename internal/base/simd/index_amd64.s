//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "utf8_amd64.h"

// The vector twins of indexPortable. AX, DX, R12, Y2 to Y4, Y6, Z18 to Z20 and K1 to K3 are scratch.

#define rSrc      SI
#define rDst      DI  // in the Index's copy of the text
#define rLeft     CX  // bytes
#define rStops    R8  // the block's word of each bitmap
#define rNonSpace R9
#define rCheck    R10 // all ones if UTF-8 is checked
#define rMode     R11
#define rSuspects BX  // the result so far

// The block is in Y0 and Y1.
#define yPrevious   Y5 // the 32 bytes before it
#define yWhiteSpace Y11
#define yTwo        Y12
#define ySpace      Y13
#define yErrors     Y14 // of UTF-8, so far

// The block is in zBlock.
#define zTwo        Z21
#define zSpace      Z22
#define zBackslash  Z23
#define zWhiteSpace Z24
#define kErrors     K7
#define rRecent     R12 // the bits of bytes beyond ASCII, which each block shifts down by FORGET

#define FORGET 4

// Predicates of VPCMPUB.
#define AT_MOST   2
#define NOT_EQUAL 4

// BITMAPS_256 stores the bits of the 32 bytes cur, at offset in each bitmap's word. Clobbers AX, Y2 and Y3.
// Flipping one bit brings the quote down among the control bytes.
//
//	stop := c^2 <= ' ' || c == '\\'
//	nonSpace := whiteSpace[c&15] != c
#define BITMAPS_256(cur, offset) \
	VPXOR     yTwo, cur, Y2                   \
	VPMINUB   ySpace, Y2, Y3                  \
	VPCMPEQB  Y2, Y3, Y2                      \
	VPCMPEQB  VEC(vectors_backslash), cur, Y3 \
	VPOR      Y3, Y2, Y2                      \
	VPMOVMSKB Y2, AX                          \
	MOVL      AX, offset(rStops)              \
	VPSHUFB   cur, yWhiteSpace, Y2            \
	VPCMPEQB  cur, Y2, Y2                     \
	VPMOVMSKB Y2, AX                          \
	NOTL      AX                              \
	MOVL      AX, offset(rNonSpace)

// BLOCK_256 copies and indexes the block, and adds its errors to yErrors. It skips the check, by the
// label ascii that it defines, if the block and yPrevious are all ASCII. Clobbers AX and the scratch vectors.
#define BLOCK_256(ascii) \
	VMOVDQU   Y0, (rDst)           \
	VMOVDQU   Y1, 32(rDst)         \
	BITMAPS_256(Y0, 0)             \
	BITMAPS_256(Y1, 4)             \
	VPOR      Y0, Y1, Y2           \
	VPOR      yPrevious, Y2, Y2    \
	VPMOVMSKB Y2, AX               \
	TESTL     AX, rCheck           \
	JZ        ascii                \
	UTF8_256(Y0, yPrevious)        \
	VPOR      Y2, yErrors, yErrors \
	UTF8_256(Y1, Y0)               \
	VPOR      Y2, yErrors, yErrors \
ascii:

// BLOCK_512 is BLOCK_256 for zBlock and kErrors. It may clobber zPrevious too. Where such bytes are scattered,
// the check costs less than a mispredicted branch around it, so it goes on for some blocks after each.
#define BLOCK_512(ascii) \
	VMOVDQU64 zBlock, (rDst)              \
	VPXORD    zTwo, zBlock, Z18           \
	VPCMPUB   $AT_MOST, zSpace, Z18, K1   \
	VPCMPEQB  zBackslash, zBlock, K2      \
	KORQ      K1, K2, K1                  \
	KMOVQ     K1, (rStops)                \
	VPSHUFB   zBlock, zWhiteSpace, Z18    \
	VPCMPUB   $NOT_EQUAL, zBlock, Z18, K2 \
	KMOVQ     K2, (rNonSpace)             \
	VPORD     zBlock, zPrevious, Z18      \
	VPMOVB2M  Z18, K3                     \
	KMOVQ     K3, AX                      \
	SHRQ      $FORGET, rRecent            \
	ORQ       AX, rRecent                 \
	TESTQ     rRecent, rCheck             \
	JZ        ascii                       \
	UTF8_512                              \
	VPTESTMB  Z18, Z18, K1                \
	KORQ      K1, kErrors, kErrors        \
ascii:

// ADVANCE goes on to the next block.
#define ADVANCE \
	ADDQ $const_Block, rSrc          \
	ADDQ $const_Block, rDst          \
	ADDQ $(const_Block/8), rStops    \
	ADDQ $(const_Block/8), rNonSpace \
	SUBQ $const_Block, rLeft

// SUSPECT_LAST adds inLastBlock to rSuspects unless the zero flag is set. Clobbers AX.
#define SUSPECT_LAST \
	LEAL    const_inLastBlock(rSuspects), AX \
	CMOVLNE AX, rSuspects

// func indexVector(x *Index, src unsafe.Pointer, at, n int, mode indexMode) suspects
TEXT ·indexVector(SB), NOSPLIT, $0-41
	MOVQ    x+0(FP), AX
	MOVQ    src+8(FP), rSrc
	MOVQ    at+16(FP), rDst
	MOVQ    n+24(FP), rLeft
	MOVBLZX mode+32(FP), rMode
	MOVQ    rDst, rStops
	SHRQ    $3, rStops
	MOVQ    rStops, rNonSpace
	ADDQ    Index_Base(AX), rDst    // x.Base + at
	ADDQ    Index_Stops(AX), rStops // x.Stops + at/8
	ADDQ    Index_NonSpace(AX), rNonSpace
	MOVL    rMode, rCheck
	ANDL    $const_checkUTF8, rCheck
	NEGQ    rCheck
	XORL    rSuspects, rSuspects
	CMPB    ·current(SB), $const_avx512
	JEQ     wide

	LOAD_UTF8_256
	VMOVDQU VEC(vectors_whiteSpace), yWhiteSpace
	VMOVDQU VEC(vectors_two), yTwo
	VMOVDQU VEC(vectors_space), ySpace
	VMOVDQU -32(rDst), yPrevious // earlier text, or the zeros before Base
	VPXOR   yErrors, yErrors, yErrors
	CMPQ    rLeft, $const_Block
	JB      tail

	PCALIGN $32

loop:
	VMOVDQU (rSrc), Y0
	VMOVDQU 32(rSrc), Y1
	BLOCK_256(checked)
	VMOVDQA Y1, yPrevious
	ADVANCE
	CMPQ    rLeft, $const_Block
	JAE     loop
	VPTEST  yErrors, yErrors
	SETNE   rSuspects // inWholeBlocks

	// Only the last window has a partial block. It is filled up with zeros, even if it is empty.
tail:
	TESTL $const_lastWindow, rMode
	JZ    done
	CMPQ  rLeft, $32
	JAE   longTail
	LOAD_TAIL_256(rSrc, rLeft, rDst, AX, DX, shortBytes, shortLoad, shortLoaded)
	VPXOR Y1, Y1, Y1
	JMP   lastBlock

longTail:
	ADDQ    $32, rSrc
	SUBQ    $32, rLeft
	LEAQ    32(rDst), R12
	LOAD_TAIL_256(rSrc, rLeft, R12, AX, DX, longBytes, longLoad, longLoaded)
	VMOVDQA Y0, Y1
	VMOVDQU -32(rSrc), Y0

lastBlock:
	BLOCK_256(lastChecked)
	VPTEST  yErrors, yErrors
	SUSPECT_LAST
	VPXOR   Y0, Y0, Y0
	VMOVDQU Y0, 64(rDst) // a whole block of NULs follows
	VMOVDQU Y0, 96(rDst)

done:
	MOVB rSuspects, ret+40(FP)
	VZEROUPPER
	RET

	// This half uses only Z16 and above, so it needs no VZEROUPPER.
wide:
	LOAD_UTF8_512
	VPBROADCASTD    VEC(vectors_two), zTwo
	VPBROADCASTD    VEC(vectors_space), zSpace
	VPBROADCASTD    VEC(vectors_backslash), zBackslash
	VBROADCASTI32X4 VEC(vectors_whiteSpace), zWhiteSpace
	VMOVDQU64       -64(rDst), zPrevious
	KXORQ           kErrors, kErrors, kErrors
	XORL            rRecent, rRecent
	CMPQ            rLeft, $const_Block
	JB              wideTail

	PCALIGN $32

wideLoop:
	VMOVDQU64 (rSrc), zBlock
	BLOCK_512(wideChecked)
	VMOVDQA64 zBlock, zPrevious
	ADVANCE
	CMPQ      rLeft, $const_Block
	JAE       wideLoop
	KORTESTQ  kErrors, kErrors
	SETNE     rSuspects

wideTail:
	TESTL      $const_lastWindow, rMode
	JZ         wideDone
	MOVQ       $-1, AX
	BZHIQ      rLeft, AX, AX
	KMOVQ      AX, K1 // a masked load doesn't touch the next page
	VMOVDQU8.Z (rSrc), K1, zBlock
	BLOCK_512(wideLastChecked)
	KORTESTQ   kErrors, kErrors
	SUSPECT_LAST
	VPXORD     zBlock, zBlock, zBlock
	VMOVDQU64  zBlock, 64(rDst)

wideDone:
	MOVB rSuspects, ret+40(FP)
	RET
