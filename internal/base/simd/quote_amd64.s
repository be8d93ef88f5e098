//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "utf8_amd64.h"

// The vector twins of Quote. Each block is stored as it is, and then patched if it has bytes to escape.
// The zeros after the last block expose a truncated character.

#define rSrc     SI  // the block
#define rDst     DI  // byte i of the block belongs at rDst+i, and each escape moves rDst on
#define rLeft    DX  // bytes, from the block on
#define rEscapes R8  // the *Escapes
#define rTaken   R10 // bytes of the string in this block
#define rMarks   R12 // a bit for each byte of the block that may need an escape
#define rCopy    R13 // the block, with as much again readable after it

// The block is in Y0.
#define rSeparators BX // a bit for each byte that may end U+2028 or U+2029
#define yPrevious   Y5
#define ySpecials   Y11
#define ySpace      Y12

// The block is in zBlock.
#define rHigh         R11 // a bit for each byte beyond ASCII
#define rPreviousHigh R9
#define zSpecials     Z21
#define zSpace        Z22
#define zBackslash    Z23
#define kTaken        K1
#define kSeparators   K4

#define LENGTH_SHIFT 56 // an escape's top byte is its length
#define LESS         1  // a predicate of VPCMPUB

// ESCAPE_BLOCK writes the escape of each marked byte, and then the rest of the block again. A marked byte
// beyond ASCII may end U+2028 or U+2029, whose escape starts two bytes back.
// In: rMarks, which is not zero; rCopy; move, the instruction that copies a block.
// Clobbers AX, CX and the vector v. It starts at its label escape, and exits to advance.
//
//	for i := range marks {
//		escape := escapes.text[src[i]]
//		mem.Store64(dst, i, escape)
//		dst += escape>>56 - 1
//		copy(dst[i+1:], block[i+1:])
//	}
#define ESCAPE_BLOCK(move, v) \
escape:                                          \
	TZCNTQ  rMarks, CX                           \
	MOVBLZX (rSrc)(CX*1), AX                     \
	TESTB   AX, AX                               \
	JS      separator                            \
replace:                                         \
	MOVQ    Escapes_text(rEscapes)(AX*8), AX     \
	MOVQ    AX, (rDst)(CX*1)                     \
	SHRQ    $LENGTH_SHIFT, AX                    \
	LEAQ    -1(rDst)(AX*1), rDst                 \
	move    1(rCopy)(CX*1), v                    \
	move    v, 1(rDst)(CX*1)                     \
escaped:                                         \
	BLSRQ   rMarks, rMarks                       \
	JNZ     escape                               \
	JMP     advance                              \
separator:                                       \
	CMPB    -2(rSrc)(CX*1), $const_separatorLead \
	JNE     escaped                              \
	SUBQ    $2, rDst                             \
	JMP     replace

// SPECIALS_256 leaves in Y1 the printable bytes of Y0 that are escaped. Clobbers Y2.
#define SPECIALS_256 \
	VPSHUFB  Y0, ySpecials, Y1              \
	VPCMPEQB Y0, Y1, Y1                     \
	VPCMPEQB VEC(vectors_backslash), Y0, Y2 \
	VPOR     Y2, Y1, Y1

// func QuoteVector(dst unsafe.Pointer, s string, escapes *Escapes) (end unsafe.Pointer)
TEXT ·QuoteVector(SB), NOSPLIT|NOFRAME, $0-40
	MOVQ dst+0(FP), rDst
	MOVQ s_base+8(FP), rSrc
	MOVQ s_len+16(FP), rLeft
	MOVQ escapes+24(FP), rEscapes
	MOVB $'"', (rDst)
	INCQ rDst
	CMPB ·current(SB), $const_avx2
	JNE  other

	// Up to 32 bytes of plain ASCII, not close to the end of a page, take no branch on their length.
	VMOVDQU   Escapes_specials(rEscapes), ySpecials
	VMOVDQU   VEC(vectors_space), ySpace
	TESTQ     rLeft, rLeft
	CMOVQEQ   rEscapes, rSrc // an empty string may point anywhere
	CMPQ      rLeft, $32
	JA        long
	MOVL      rSrc, AX
	ANDL      $(PAGE-1), AX
	CMPL      AX, $(PAGE-32)
	JA        long
	VMOVDQU   (rSrc), Y0
	VMOVDQU   Y0, (rDst)
	SPECIALS_256
	VPCMPGTB  Y0, ySpace, Y2 // signed, so bytes from 0x80 up too
	VPOR      Y2, Y1, Y1
	VPMOVMSKB Y1, AX
	BZHIL     rLeft, AX, AX  // ignore what follows the string
	JNZ       long
	MOVB      $'"', (rDst)(rLeft*1)
	LEAQ      1(rDst)(rLeft*1), rDst
	MOVQ      rDst, end+32(FP)
	VZEROUPPER
	RET

long:
	JMP quote256<>(SB)

other:
	JB  none // the portable tier
	JMP quote512<>(SB)

none:
	MOVQ $0, end+32(FP)
	RET

// quote256 goes on from QuoteVector, with its registers and arguments.
// Each loop ends with a partial block, which may be empty.
TEXT quote256<>(SB), NOSPLIT, $64-40
	LOAD_UTF8_256
	VPXOR yPrevious, yPrevious, yPrevious
	MOVL  $32, rTaken
	CMPQ  rLeft, rTaken
	JB    tail

	PCALIGN $32

block:
	VMOVDQU (rSrc), Y0

loaded:
	VMOVDQU   Y0, (rDst)
	VPOR      Y0, yPrevious, Y1
	VPMOVMSKB Y1, rSeparators
	TESTL     rSeparators, rSeparators
	JZ        checked                           // this block and the last are ASCII
	UTF8_256(Y0, yPrevious)
	VPOR      VEC(vectors_one), Y0, Y4
	VPCMPEQB  VEC(vectors_separatorEnd), Y4, Y4 // 0xa8 or 0xa9,
	VPCMPEQB  VEC(vectors_sign), Y3, Y3         // after 0x80
	VPAND     Y3, Y4, Y4
	VPMOVMSKB Y4, rSeparators
	VPTEST    Y2, Y2
	JNZ       fail

checked:
	SPECIALS_256
	VPCMPGTB  Y0, ySpace, Y2
	VPANDN    Y2, Y0, Y2 // of the bytes below a space, when signed, those that are ASCII
	VPOR      Y2, Y1, Y1
	VPMOVMSKB Y1, rMarks
	ORL       rSeparators, rMarks
	BZHIL     rTaken, rMarks, rMarks
	JNZ       escapes

advance:
	ADDQ    rTaken, rDst
	VMOVDQA Y0, yPrevious
	ADDQ    $32, rSrc
	SUBQ    $32, rLeft
	CMPQ    rLeft, $32
	JGE     block
	TESTQ   rLeft, rLeft
	JS      done // that was the partial block

tail:
	MOVQ rLeft, rTaken
	LOAD_TAIL_256(rSrc, rLeft, rDst, AX, CX, tailBytes, tailLoad, tailLoaded)
	JMP  loaded

escapes:
	MOVQ    rSrc, rCopy
	CMPQ    rLeft, $64
	JGE     escape
	MOVQ    SP, rCopy // too close to the end to read on
	VMOVDQU Y0, (SP)
	ESCAPE_BLOCK(VMOVDQU, Y1)

done:
	MOVB $'"', (rDst)
	INCQ rDst
	MOVQ rDst, end+32(FP)
	VZEROUPPER
	RET

fail:
	MOVQ $0, end+32(FP)
	VZEROUPPER
	RET

// quote512 is quote256 for AVX-512. It uses only Z16 and above, so it needs no VZEROUPPER.
TEXT quote512<>(SB), NOSPLIT, $128-40
	VBROADCASTI32X4 Escapes_specials(rEscapes), zSpecials
	VPBROADCASTD    VEC(vectors_space), zSpace
	VPBROADCASTD    VEC(vectors_backslash), zBackslash
	VPXORD          zPrevious, zPrevious, zPrevious
	XORL            rPreviousHigh, rPreviousHigh
	TESTQ           rLeft, rLeft
	JZ              done

block:
	MOVL       $64, rTaken
	CMPQ       rLeft, rTaken
	CMOVQLT    rLeft, rTaken
	MOVQ       $-1, AX
	BZHIQ      rTaken, AX, AX
	KMOVQ      AX, kTaken
	VMOVDQU8.Z (rSrc), kTaken, zBlock
	VMOVDQU64  zBlock, (rDst)
	VPMOVB2M   zBlock, K2
	KMOVQ      K2, rHigh
	ORQ        rHigh, rPreviousHigh
	JNZ        check
	KXORQ      kSeparators, kSeparators, kSeparators

checked:
	VPSHUFB  zBlock, zSpecials, Z18
	VPCMPEQB zBlock, Z18, K2
	VPCMPEQB zBlock, zBackslash, K3
	KORQ     K2, K3, K2
	KORQ     K2, kSeparators, K2
	VPCMPUB  $LESS, zSpace, zBlock, kTaken, K3
	KORTESTQ K2, K3
	JNZ      escapes

advance:
	ADDQ      rTaken, rDst
	VMOVDQA64 zBlock, zPrevious
	MOVQ      rHigh, rPreviousHigh
	ADDQ      $64, rSrc
	SUBQ      $64, rLeft
	JGE       block

done:
	MOVB $'"', (rDst)
	INCQ rDst
	MOVQ rDst, end+32(FP)
	RET

check:
	LOAD_UTF8_512
	UTF8_512
	VPTESTMB     Z18, Z18, K2
	VPCMPEQB     zSign, Z19, K3            // after 0x80,
	VPORD.BCST   VEC(vectors_one), zBlock, Z18
	VPBROADCASTD VEC(vectors_separatorEnd), Z19
	VPCMPEQB     Z18, Z19, K3, kSeparators // 0xa8 or 0xa9
	KORTESTQ     K2, K2
	JZ           checked
	MOVQ         $0, end+32(FP)            // bad UTF-8
	RET

escapes:
	KORQ      K2, K3, K2
	KMOVQ     K2, rMarks
	MOVQ      SP, rCopy
	VMOVDQU64 zBlock, (SP)
	ESCAPE_BLOCK(VMOVDQU64, Z18)
