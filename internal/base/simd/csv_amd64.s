//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"

// SI  the text   CX  its length   DX  the offset   DI  the output   AX  a bit for each delimiter
// Y2  fixedDelimiters   Y3  the separator

#define PAGE 4096

// DELIMITERS sets a bit of out for each delimiter in text. A byte beyond ASCII looks up a zero.
#define DELIMITERS(text, out) \
	VPSHUFB   text, Y2, Y4 \
	VPCMPEQB  text, Y4, Y4 \
	VPCMPEQB  text, Y3, Y5 \
	VPOR      Y4, Y5, Y4   \
	VPMOVMSKB Y4, out

#define BLOCK(at) \
	VMOVDQU (at), Y0   \
	VMOVDQU 32(at), Y1 \
	DELIMITERS(Y0, AX) \
	DELIMITERS(Y1, BX) \
	SHLQ    $32, BX    \
	ORQ     BX, AX

#define MARK(k) \
	TZCNTQ AX, BX \
	BLSRQ  AX, AX \
	ADDL   DX, BX \
	MOVW   BX, (2*k)(R8)

#define MARK_4(k) \
	MARK(k)     \
	MARK((k+1)) \
	MARK((k+2)) \
	MARK((k+3))

// func markDelimitersVector(marks []uint16, text []byte, separator byte) int
TEXT ·markDelimitersVector(SB), NOSPLIT, $0-64
	MOVQ           marks_base+0(FP), DI
	MOVQ           text_base+24(FP), SI
	MOVQ           text_len+32(FP), CX
	VBROADCASTI128 ·fixedDelimiters(SB), Y2
	VPBROADCASTB   separator+48(FP), Y3
	XORL           DX, DX

next:
	MOVQ CX, R9
	SUBQ DX, R9         // the bytes left
	JLE  done
	LEAQ (SI)(DX*1), R8
	CMPQ R9, $64
	JB   last
	BLOCK(R8)

found:
	// Marks are written twelve at a time, needed or not, which spares a branch for each.
	MOVQ    DI, R8
	POPCNTQ AX, BX
	LEAQ    (DI)(BX*2), DI

more:
	MARK_4(0)
	MARK_4(4)
	MARK_4(8)
	ADDQ $24, R8
	CMPQ R8, DI
	JB   more
	ADDQ $64, DX
	JMP  next

last:
	MOVL  R8, AX
	ANDL  $(PAGE-1), AX
	CMPL  AX, $(PAGE-64)
	JA    pageEnd
	BLOCK(R8)
	BZHIQ R9, AX, AX
	JMP   found

pageEnd:
	// The block that ends with the text starts in the same page as the rest of it.
	LEAQ  -64(SI)(CX*1), R8
	BLOCK(R8)
	NEGQ  R9
	SHRXQ R9, AX, AX
	JMP   found

done:
	SUBQ marks_base+0(FP), DI
	SHRQ $1, DI
	MOVQ DI, ret+56(FP)
	VZEROUPPER
	RET

// func CopyToDelimiter(dst unsafe.Pointer, s string, separator byte) int
TEXT ·CopyToDelimiter(SB), NOSPLIT, $0-40
	MOVQ s_base+8(FP), SI
	MOVQ s_len+16(FP), CX
	CMPB ·current(SB), $const_portable
	JEQ  twin

	// The twin also takes an empty or a huge text, and one that ends near the end of a page.
	LEAQ -1(CX), AX
	CMPQ AX, $const_indexWindow
	JAE  twin
	ADDL SI, AX
	ANDL $(PAGE-1), AX
	CMPL AX, $(PAGE-32)
	JA   twin

	MOVQ           dst+0(FP), DI
	VBROADCASTI128 ·fixedDelimiters(SB), Y2
	VPBROADCASTB   separator+24(FP), Y3
	XORL           DX, DX

next:
	VMOVDQU (SI)(DX*1), Y0
	VMOVDQU Y0, (DI)(DX*1)
	DELIMITERS(Y0, AX)
	LEAQ    32(DX), BX
	CMPQ    BX, CX
	JAE     done
	TESTL   AX, AX
	JNZ     done
	MOVQ    BX, DX
	JMP     next

done:
	TZCNTL  AX, AX
	ADDQ    DX, AX
	CMPQ    AX, CX
	CMOVQHI CX, AX
	MOVQ    AX, ret+32(FP)
	VZEROUPPER
	RET

twin:
	JMP ·copyToDelimiter(SB)
