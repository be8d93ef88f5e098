//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"

// The vector twins of bracketsPortable, and the kernel of DepthBound. DX, R14 and Y0 to Y6 are scratch.

#define rBlock   SI
#define rEnd     CX // of the text
#define rNesting DI // the *nesting, whose fields are in the next three meanwhile
#define rDepth    R8
#define rInString R9
#define rEscaped  R10

// These have a bit for each byte of the block.
#define rQuotes      AX
#define rBackslashes BX
#define rOpening     R11
#define rClosing     R12
#define rOddBits     R13 // always ODD_BITS

#define rCloser BX // on the way to found, the offset in the block of a closing bracket

// These have one byte in every lane.
#define xOnes      X13
#define yQuote     Y8
#define yBackslash Y9
#define yOpening   Y10
#define yClosing   Y11
#define zQuote     Z18
#define zBackslash Z19
#define zOpening   Z20
#define zClosing   Z21

#define ODD_BITS 0xaaaaaaaaaaaaaaaa

// UNESCAPE takes the escaped bytes out of rQuotes, rOpening and rClosing. Langdale and Lemire's subtraction
// marks every second byte of a run of backslashes, and the byte after an odd run.
// In: rBackslashes and rEscaped. Out: rEscaped for the next block. Clobbers DX and R14.
#define UNESCAPE \
	ANDNQ rBackslashes, rEscaped, DX   \ // an escaped backslash can't start a run
	LEAQ  (DX)(DX*1), R14              \
	ORQ   rOddBits, R14                \
	SUBQ  DX, R14                      \
	XORQ  rOddBits, R14                \
	ORQ   rBackslashes, rEscaped       \
	XORQ  R14, rEscaped                \ // every escaped byte
	ANDNQ rQuotes, rEscaped, rQuotes   \
	ANDNQ rOpening, rEscaped, rOpening \
	ANDNQ rClosing, rEscaped, rClosing \
	ANDQ  rBackslashes, R14            \ // the backslashes that escape
	SHRQ  $63, R14                     \
	MOVQ  R14, rEscaped

// OUTSIDE_STRINGS takes the bytes in strings out of rOpening and rClosing. A product without carries gives
// each byte the parity of the quotes up to it. Out: rInString for the next block. Clobbers rQuotes and X2.
#define OUTSIDE_STRINGS \
	VMOVQ      rQuotes, X2            \
	VPCLMULQDQ $0, xOnes, X2, X2      \
	VMOVQ      X2, AX                 \
	XORQ       rInString, AX          \ // the bytes in strings
	ANDNQ      rOpening, AX, rOpening \
	ANDNQ      rClosing, AX, rClosing \
	SARQ       $63, AX                \
	MOVQ       AX, rInString

// COUNT adds the brackets outside strings to rDepth. The closing brackets are taken one by one only if they are enough to end the value.
// In: rQuotes, rOpening and rClosing, which it clobbers with X2. It defines the labels next and mayEnd.
// Exits to block, to unfinished at the end of the text, or to found with rCloser.
#define COUNT(block, next, mayEnd) \
	OUTSIDE_STRINGS                   \
	POPCNTQ    rClosing, AX           \
	CMPQ       AX, rDepth             \
	JGE        mayEnd                 \
	SUBQ       AX, rDepth             \
next:                                 \
	POPCNTQ    rOpening, rOpening     \
	ADDQ       rOpening, rDepth       \
	ADDQ       $const_Block, rBlock   \
	CMPQ       rBlock, rEnd           \
	JB         block                  \
	JMP        unfinished             \
mayEnd:                               \
	TZCNTQ     rClosing, rCloser      \
	JCS        next                   \ // no closing bracket is left
	BLSRQ      rClosing, rClosing     \
	BZHIQ      rCloser, rOpening, AX  \
	POPCNTQ    AX, AX                 \ // the opening ones before it
	DECQ       rDepth                 \
	ADDQ       rDepth, AX             \
	JNZ        mayEnd                 \
	JMP        found

// JOIN leaves in the register to a bit for each byte of the vectors low and high. Clobbers DX.
#define JOIN(low, high, to) \
	VPMOVMSKB low, to  \
	VPMOVMSKB high, DX \
	SHLQ      $32, DX  \
	ORQ       DX, to

// CLASSIFY marks quotes in a, opening brackets in b and closing ones in both, which saves a mask.
// It replaces bytes by its backslashes, and clobbers Y6.
#define CLASSIFY(bytes, a, b) \
	VPCMPEQB bytes, yQuote, a    \
	VPCMPEQB bytes, yOpening, b  \
	VPCMPEQB bytes, yClosing, Y6 \
	VPOR     Y6, a, a            \
	VPOR     Y6, b, b            \
	VPCMPEQB bytes, yBackslash, bytes

// SEPARATE makes rQuotes, rOpening and rClosing of a block that has been classified into Y0 to Y5.
// Clobbers DX and Y2. Exits to escapes if a backslash plays a part, which in most blocks none does.
#define SEPARATE(escapes) \
	JOIN(Y2, Y4, rQuotes)            \
	JOIN(Y3, Y5, rOpening)           \
	MOVQ      rQuotes, rClosing      \
	ANDQ      rOpening, rClosing     \ // marked in both
	XORQ      rClosing, rQuotes      \
	XORQ      rClosing, rOpening     \
	VPOR      Y0, Y1, Y2             \
	VPMOVMSKB Y2, rBackslashes       \
	ORQ       rEscaped, rBackslashes \
	JNZ       escapes

// func bracketsVector(s *nesting, src unsafe.Pointer, n int) int
TEXT ·bracketsVector(SB), NOSPLIT, $0-32
	MOVQ     s+0(FP), rNesting
	MOVQ     src+8(FP), rBlock
	MOVQ     n+16(FP), rEnd
	ADDQ     rBlock, rEnd
	MOVQ     nesting_depth(rNesting), rDepth
	MOVQ     nesting_inString(rNesting), rInString
	MOVQ     nesting_escaped(rNesting), rEscaped
	MOVQ     $ODD_BITS, rOddBits
	VPCMPEQB xOnes, xOnes, xOnes
	CMPB     ·current(SB), $const_avx512
	JEQ      wide

	VPBROADCASTB delimiters<>+0(SB), yQuote
	VPBROADCASTB delimiters<>+1(SB), yBackslash
	VPBROADCASTB (nesting_brackets+0)(rNesting), yOpening
	VPBROADCASTB (nesting_brackets+1)(rNesting), yClosing

	PCALIGN $32

block:
	VMOVDQU   (rBlock), Y0
	VMOVDQU   32(rBlock), Y1
	CLASSIFY(Y0, Y2, Y3)
	CLASSIFY(Y1, Y4, Y5)
	SEPARATE(escapes)

plain:
	COUNT(block, next, mayEnd)

escapes:
	JOIN(Y0, Y1, rBackslashes)
	UNESCAPE
	JMP plain

wide:
	VPBROADCASTB delimiters<>+0(SB), zQuote
	VPBROADCASTB delimiters<>+1(SB), zBackslash
	VPBROADCASTB (nesting_brackets+0)(rNesting), zOpening
	VPBROADCASTB (nesting_brackets+1)(rNesting), zClosing

	PCALIGN $32

wideBlock:
	VMOVDQU64 (rBlock), Z16
	VPCMPEQB  Z16, zQuote, K1
	VPCMPEQB  Z16, zBackslash, K2
	VPCMPEQB  Z16, zOpening, K3
	VPCMPEQB  Z16, zClosing, K4
	KMOVQ     K1, rQuotes
	KMOVQ     K2, rBackslashes
	KMOVQ     K3, rOpening
	KMOVQ     K4, rClosing
	MOVQ      rBackslashes, DX
	ORQ       rEscaped, DX
	JNZ       wideEscapes

widePlain:
	COUNT(wideBlock, wideNext, wideMayEnd)

wideEscapes:
	UNESCAPE
	JMP widePlain

unfinished:
	MOVQ rDepth, nesting_depth(rNesting)
	MOVQ rInString, nesting_inString(rNesting)
	MOVQ rEscaped, nesting_escaped(rNesting)
	MOVQ $0, ret+24(FP)
	VZEROUPPER
	RET

found:
	SUBQ src+8(FP), rBlock
	LEAQ 1(rBlock)(rCloser*1), AX // the offset after the bracket
	MOVQ AX, ret+24(FP)
	VZEROUPPER
	RET

#define yCaseBit Y12 // tells { from [
#define rDeepest R15

// CLASSIFY_ANY is CLASSIFY for brackets of both kinds. It clobbers Y7 too.
#define CLASSIFY_ANY(bytes, a, b) \
	VPOR     bytes, yCaseBit, Y7 \
	VPCMPEQB bytes, yQuote, a    \
	VPCMPEQB Y7, yOpening, b     \
	VPCMPEQB Y7, yClosing, Y6    \
	VPOR     Y6, a, a            \
	VPOR     Y6, b, b            \
	VPCMPEQB bytes, yBackslash, bytes

// func depthVector(s *nesting, src unsafe.Pointer, n int)
TEXT ·depthVector(SB), NOSPLIT, $0-24
	MOVQ         s+0(FP), rNesting
	MOVQ         src+8(FP), rBlock
	MOVQ         n+16(FP), rEnd
	ADDQ         rBlock, rEnd
	VPBROADCASTB delimiters<>+0(SB), yQuote
	VPBROADCASTB delimiters<>+1(SB), yBackslash
	VPBROADCASTB delimiters<>+2(SB), yOpening
	VPBROADCASTB delimiters<>+3(SB), yClosing
	VPBROADCASTB delimiters<>+4(SB), yCaseBit
	VPCMPEQB     xOnes, xOnes, xOnes
	MOVQ         nesting_depth(rNesting), rDepth
	MOVQ         nesting_deepest(rNesting), rDeepest
	MOVQ         nesting_inString(rNesting), rInString
	MOVQ         nesting_escaped(rNesting), rEscaped
	MOVQ         $ODD_BITS, rOddBits

	PCALIGN $32

block:
	VMOVDQU   (rBlock), Y0
	VMOVDQU   32(rBlock), Y1
	CLASSIFY_ANY(Y0, Y2, Y3)
	CLASSIFY_ANY(Y1, Y4, Y5)
	SEPARATE(escapes)

	// depth += opening; deepest = max(deepest, depth); depth -= closing
plain:
	OUTSIDE_STRINGS
	POPCNTQ rOpening, rOpening
	POPCNTQ rClosing, rClosing
	ADDQ    rOpening, rDepth
	CMPQ    rDepth, rDeepest
	CMOVQGT rDepth, rDeepest
	SUBQ    rClosing, rDepth
	ADDQ    $const_Block, rBlock
	CMPQ    rBlock, rEnd
	JB      block

	MOVQ rDepth, nesting_depth(rNesting)
	MOVQ rDeepest, nesting_deepest(rNesting)
	MOVQ rInString, nesting_inString(rNesting)
	MOVQ rEscaped, nesting_escaped(rNesting)
	VZEROUPPER
	RET

escapes:
	JOIN(Y0, Y1, rBackslashes)
	UNESCAPE
	JMP plain

DATA delimiters<>+0(SB)/5, $"\"\\{} "
GLOBL delimiters<>(SB), RODATA|NOPTR, $5
