//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "alphabet_amd64.h"

// SI  source         CX  bytes left in it       R8  the alphabet    R10  bits of a letter
// DI  destination    DX  its end                R9  its shape

// func encodeVector(a *Alphabet, dst, src []byte) int
TEXT ·encodeVector(SB), NOSPLIT, $0-64
	MOVQ  a+0(FP), R8
	MOVQ  dst_base+8(FP), DI
	MOVQ  dst_len+16(FP), DX
	MOVQ  src_base+32(FP), SI
	MOVQ  src_len+40(FP), CX
	MOVQ  CX, ret+56(FP)
	ADDQ  DI, DX
	TESTQ CX, CX
	JZ    decline
	UNLESS_VBMI(avx2)
	JMP   encode512<>(SB)

avx2:
	MOVBLZX TABLE(alphabetTables_encoder), AX
	CMPL    AX, $6
	JNE     other
	JMP     encodeBase64<>(SB)

other:
	CMPL AX, $4
	JLT  decline
	JEQ  hex
	JMP  encodeBase32<>(SB)

hex:
	JMP encodeHex<>(SB)

decline:
	MOVQ $0, ret+56(FP)
	RET

// One AVX-512 kernel serves every alphabet. R10 becomes the bytes that make 64 letters.

#define VALUES_512(z) \
	VPERMB         z, Z4, z \
	VPMULTISHIFTQB z, Z5, z

#define STORE_512(z) \
	VALUES_512(z)       \
	VPERMB    Z6, z, z  \
	VMOVDQU64 z, (DI)   \
	ADDQ      $64, DI   \
	ADDQ      R10, SI   \
	SUBQ      R10, CX

TEXT encode512<>(SB), NOSPLIT, $0-64
	FIND_SHAPE
	SHLL      $3, R10
	VMOVDQU64 shape_gather(R9), Z4
	VMOVDQU64 shape_fields(R9), Z5
	VMOVDQU64 Alphabet_letters(R8), Z6
	CMPQ      CX, $64
	JLT       short

	PCALIGN $32

loop:
	VMOVDQU64 (SI), Z0
	STORE_512(Z0)
	CMPQ      CX, $64
	JGE       loop

short:
	FIRST(CX, K1)
	VMOVDQU8.Z (SI), K1, Z0
	CMPQ       CX, R10
	JLE        last
	STORE_512(Z0)
	JMP        short

last:
	MOVBLZX      shape_letters(R9)(CX*1), AX
	FIRST(AX, K1)
	SUBQ         DI, DX
	FIRST(DX, K2)
	VPBROADCASTB Alphabet_Pad(R8), Z1
	VALUES_512(Z0)
	VPERMB       Z6, Z0, K1, Z1
	VMOVDQU8     Z1, K2, (DI)
	VZEROUPPER
	RET

// The AVX2 kernels differ in how many bytes make the 16 letters of each half of a vector,
// and in how the values in Y0 become letters, for which they have Y12 to Y14.

#define LOAD_HALVES(from, half, x, y) \
	VMOVDQU     (from), x \
	VINSERTI128 $1, half(from), y, y

#define VALUES(spread) \
	VPSHUFB  spread, Y0, Y0 \
	VPAND    Y8, Y0, Y1  \
	VPMULHUW Y9, Y1, Y1  \
	VPAND    Y10, Y0, Y0 \
	VPMULLW  Y11, Y0, Y0 \
	VPOR     Y1, Y0, Y0

#define STEP(half, LETTERS) \
	LOAD_HALVES(SI, half, X0, Y0) \
	VALUES(Y7)                    \
	LETTERS                       \
	VMOVDQU Y0, (DI)              \
	ADDQ    $32, DI               \
	ADDQ    $(2*half), SI         \
	SUBQ    $(2*half), CX

// Past the first step, one load does for both halves: it starts so early that they meet in the middle.
#define LATER_STEP(n, half, LETTERS) \
	VMOVDQU ((2*n+1)*half-16)(SI), Y0 \
	VALUES(Y6)                        \
	LETTERS                           \
	VMOVDQU Y0, (32*n)(DI)

// A step reads up to 8 bytes more than it consumes, and the last up to 31. So if the source ends
// near the end of a page, the last steps are left undone. BX is how much the loop leaves.
#define ENCODE(half, LETTERS) \
	VMOVDQU shape_spread(R9), Y7      \
	VMOVDQU shape_evenMask(R9), Y8    \
	VMOVDQU shape_evenShift(R9), Y9   \
	VMOVDQU shape_oddMask(R9), Y10    \
	VMOVDQU shape_oddShift(R9), Y11   \
	LEAQ    -1(SI)(CX*1), AX          \
	NOTL    AX                        \
	TESTL   $(4096-32), AX            \
	MOVL    $(2*half), BX             \
	MOVL    $(half+15), AX            \
	CMOVQEQ AX, BX                    \
	CMPQ    CX, $(10*half+16)         \
	JLE     check                     \
	STEP(half, LETTERS)               \
	VMOVDQU shape_laterSpread(R9), Y6 \
	PCALIGN $32                       \
four:                                 \
	LATER_STEP(0, half, LETTERS)      \
	LATER_STEP(1, half, LETTERS)      \
	LATER_STEP(2, half, LETTERS)      \
	LATER_STEP(3, half, LETTERS)      \
	ADDQ    $128, DI                  \
	ADDQ    $(8*half), SI             \
	SUBQ    $(8*half), CX             \
	CMPQ    CX, $(8*half+16)          \
	JGT     four                      \
	JMP     check                     \
loop:                                 \
	STEP(half, LETTERS)               \
check:                                \
	CMPQ    CX, BX                    \
	JGT     loop                      \
	CMPL    BX, $(2*half)             \
	JEQ     last                      \
	SUBQ    CX, ret+56(FP)            \
	VZEROUPPER                        \
	RET                               \
last:                                 \
	LOAD_HALVES(SI, half, X0, Y0)     \
	LEAQ    ·vec+(vectors_window+32)(SB), BX \
	MOVQ    BX, AX                    \
	SUBQ    CX, AX                    \
	LOAD_HALVES(AX, half, X1, Y1)     \
	VPAND   Y1, Y0, Y0                \
	VALUES(Y7)                        \
	LETTERS                           \
	JMP     finish<>(SB)

#define HEX_LETTERS VPSHUFB Y0, Y12, Y0

TEXT encodeHex<>(SB), NOSPLIT, $0-64
	KNOW_SHAPE(8)
	VBROADCASTI128 Alphabet_letters(R8), Y12
	ENCODE(8, HEX_LETTERS)

#define BASE32_LETTERS \
	VPSHUFB   Y0, Y12, Y1 \
	VPSHUFB   Y0, Y13, Y2 \
	VPSLLW    $3, Y0, Y0  \
	VPBLENDVB Y0, Y2, Y1, Y0

TEXT encodeBase32<>(SB), NOSPLIT, $0-64
	KNOW_SHAPE(10)
	VBROADCASTI128 Alphabet_letters(R8), Y12
	VBROADCASTI128 (Alphabet_letters+16)(R8), Y13
	ENCODE(10, BASE32_LETTERS)

#define BASE64_LETTERS \
	VPSUBUSB Y12, Y0, Y1 \
	VPCMPGTB Y13, Y0, Y2 \
	VPSUBB   Y2, Y1, Y1  \
	VPSHUFB  Y1, Y14, Y1 \
	VPADDB   Y1, Y0, Y0

TEXT encodeBase64<>(SB), NOSPLIT, $0-64
	KNOW_SHAPE(12)
	VMOVDQU        shape_lastLower(R9), Y12
	VMOVDQU        shape_lastUpper(R9), Y13
	VBROADCASTI128 TABLE(alphabetTables_toLetter), Y14
	ENCODE(12, BASE64_LETTERS)

// finish pads and stores the letters in Y0, which the last CX bytes made. BX is the middle of the window.
TEXT finish<>(SB), NOSPLIT, $0-64
	MOVBLZX      shape_letters(R9)(CX*1), AX
	SUBQ         AX, BX
	VMOVDQU      (BX), Y1
	VPBROADCASTB Alphabet_Pad(R8), Y2
	VPBLENDVB    Y1, Y0, Y2, Y0
	MOVQ         dst_base+8(FP), AX
	ADDQ         dst_cap+24(FP), AX
	SUBQ         DI, AX
	CMPQ         AX, $32
	JLT          exact
	VMOVDQU      Y0, (DI)
	VZEROUPPER
	RET

exact:
	SUBQ         DI, DX
	TESTL        $16, DX
	JZ           eight
	VMOVDQU      X0, (DI)
	VEXTRACTI128 $1, Y0, X0
	ADDQ         $16, DI

eight:
	TESTL   $8, DX
	JZ      four
	VMOVQ   X0, (DI)
	VPSRLDQ $8, X0, X0
	ADDQ    $8, DI

four:
	VMOVQ X0, AX
	TESTL $4, DX
	JZ    two
	MOVL  AX, (DI)
	SHRQ  $32, AX
	ADDQ  $4, DI

two:
	TESTL $2, DX
	JZ    one
	MOVW  AX, (DI)
	SHRL  $16, AX
	ADDQ  $2, DI

one:
	TESTL $1, DX
	JZ    done
	MOVB  AX, (DI)

done:
	VZEROUPPER
	RET
