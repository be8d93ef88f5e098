//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "alphabet_amd64.h"

// SI  source         CX  letters left in it     R8  the alphabet    R10  bits of a letter
// DI  destination                               R9  its shape
//
// Nothing is stored before its letters are checked. A store runs over only where the next one covers it.

// RETURN gives the number of letters before SI.
#define RETURN \
	SUBQ src_base+16(FP), SI \
	MOVQ SI, ret+40(FP)      \
	VZEROUPPER               \
	RET

// func decodeVector(a *Alphabet, dst unsafe.Pointer, src []byte) int
TEXT ·decodeVector(SB), NOSPLIT, $0-48
	MOVQ  a+0(FP), R8
	MOVQ  dst+8(FP), DI
	MOVQ  src_base+16(FP), SI
	MOVQ  src_len+24(FP), CX
	UNLESS_VBMI(avx2)
	CMPQ  CX, $2
	JLT   decline
	CMPB  TABLE(alphabetTables_ascii), $0
	JEQ   avx2
	FIND_SHAPE
	CMPL  R10, $5
	JEQ   eights
	JMP   decodeFours512<>(SB)

eights:
	JMP decodeEights512<>(SB)

avx2:
	CMPQ    CX, $32
	JLT     decline
	MOVBLZX TABLE(alphabetTables_decoder), AX
	CMPL    AX, $6
	JNE     other
	JMP     decodeBase64<>(SB)

other:
	CMPL AX, $4
	JLT  decline
	JEQ  hex
	JMP  decodeBase32<>(SB)

hex:
	JMP decodeHex<>(SB)

decline:
	MOVQ $0, ret+40(FP)
	RET

// AVX-512: Z8 and Z9 are the values of ASCII. A letter and its value both have a clear sign.
// R11 is the bytes in 64 letters, and K2 their mask.

#define LOOK_UP_512(letters, values) \
	VMOVDQA64 letters, values \
	VPERMI2B  Z9, Z8, values

#define JOIN_FOURS_512(z) \
	VPMADDUBSW Z10, z, z \
	VPMADDWD   Z11, z, z

#define BYTES_512(z) \
	JOIN_FOURS_512(z) \
	VPERMB z, Z12, z

// Four letters of base32 are no whole bytes, so it joins eight.
#define BASE32_BYTES_512(z) \
	JOIN_FOURS_512(z)  \
	VPSLLQ $20, z, Z13 \
	VPSRLQ $32, z, z   \
	VPORQ  Z13, z, z   \
	VPERMB z, Z12, z

#define OR_3 $0xfe

#define DECODE_512(BYTES) \
	VMOVDQU64    Alphabet_values(R8), Z8      \
	VMOVDQU64    (Alphabet_values+64)(R8), Z9 \
	VPBROADCASTD shape_joinPairs(R9), Z10     \
	VPBROADCASTD shape_joinQuads(R9), Z11     \
	VMOVDQU64    shape_scatter(R9), Z12       \
	CMPQ         CX, $64                      \
	JLE          last                         \
	LEAQ         (R10*8), R11                 \
	FIRST(R11, K2)                            \
	CMPQ         CX, $256                     \
	JLE          single                       \
	PCALIGN      $32                          \
four:                                         \
	VMOVDQU64    (SI), Z4                     \
	VMOVDQU64    64(SI), Z5                   \
	VMOVDQU64    128(SI), Z6                  \
	VMOVDQU64    192(SI), Z7                  \
	LOOK_UP_512(Z4, Z0)                       \
	LOOK_UP_512(Z5, Z1)                       \
	LOOK_UP_512(Z6, Z2)                       \
	LOOK_UP_512(Z7, Z3)                       \
	VPTERNLOGD   OR_3, Z5, Z6, Z4             \
	VPTERNLOGD   OR_3, Z0, Z1, Z7             \
	VPTERNLOGD   OR_3, Z2, Z3, Z4             \
	VPORD        Z7, Z4, Z4                   \
	VPMOVB2M     Z4, K1                       \
	KORTESTQ     K1, K1                       \
	JNZ          single                       \
	BYTES(Z0)                                 \
	BYTES(Z1)                                 \
	BYTES(Z2)                                 \
	BYTES(Z3)                                 \
	VMOVDQU64    Z0, (DI)                     \
	VMOVDQU64    Z1, (DI)(R11*1)              \
	LEAQ         (DI)(R11*2), DI              \
	VMOVDQU64    Z2, (DI)                     \
	VMOVDQU8     Z3, K2, (DI)(R11*1)          \
	LEAQ         (DI)(R11*2), DI              \
	ADDQ         $256, SI                     \
	SUBQ         $256, CX                     \
	CMPQ         CX, $256                     \
	JGT          four                         \
	JMP          check                        \
single:                                       \
	VMOVDQU64    (SI), Z4                     \
	LOOK_UP_512(Z4, Z0)                       \
	VPORD        Z0, Z4, Z4                   \
	VPMOVB2M     Z4, K1                       \
	KORTESTQ     K1, K1                       \
	JNZ          done                         \
	BYTES(Z0)                                 \
	VMOVDQU8     Z0, K2, (DI)                 \
	ADDQ         R11, DI                      \
	ADDQ         $64, SI                      \
	SUBQ         $64, CX                      \
check:                                        \
	CMPQ         CX, $64                      \
	JGT          single                       \
last:                                         \
	FIRST(CX, K3)                             \
	VMOVDQU8.Z   (SI), K3, Z4                 \
	VMOVDQA64    Z4, Z0                       \
	VPERMI2B.Z   Z9, Z8, K3, Z0               \
	VPORD        Z0, Z4, Z4                   \
	VPMOVB2M     Z4, K1                       \
	KORTESTQ     K1, K1                       \
	JNZ          done                         \
	IMULL        CX, R10                      \
	SHRL         $3, R10                      \
	FIRST(R10, K2)                            \
	BYTES(Z0)                                 \
	VMOVDQU8     Z0, K2, (DI)                 \
	ADDQ         CX, SI                       \
done:                                         \
	RETURN

TEXT decodeFours512<>(SB), NOSPLIT, $0-48
	DECODE_512(BYTES_512)

TEXT decodeEights512<>(SB), NOSPLIT, $0-48
	DECODE_512(BASE32_BYTES_512)

// AVX2: VALUES turns letters to values, with the tables in Y9 to Y14, and sets a sign in Y4 for
// anything else. BYTES leaves so many bytes at the start of each half, by the shuffle in Y8.
// Y5 and Y6 are scratch.

#define LOAD_TABLES \
	VBROADCASTI128 TABLE(alphabetTables_toValue), Y9     \
	VBROADCASTI128 TABLE(alphabetTables_toValue+16), Y10 \
	VBROADCASTI128 TABLE(alphabetTables_toValue+32), Y11

// See fillRanks.
#define RANKED_VALUES(y) \
	VPSRLW  $4, y, Y5    \
	VPAND   Y12, Y5, Y5  \
	VPSHUFB Y5, Y9, Y5   \
	VPSHUFB y, Y10, Y6   \
	VPADDB  Y6, Y5, Y5   \
	VPOR    Y5, Y4, Y4   \
	VPSHUFB Y5, Y11, Y5  \
	VPADDB  Y5, y, y

#define ROW(y, row, table, to) \
	VPXOR    row, y, to              \
	VPADDUSB shape_inRow(R9), to, to \
	VPSHUFB  to, table, to

#define ROW_VALUES(y) \
	ROW(y, Y12, Y9, Y5)                 \
	ROW(y, Y13, Y10, Y6)                \
	ROW(y, Y14, Y11, y)                 \
	VPOR   Y6, Y5, Y5                   \
	VPOR   Y5, y, y                     \
	VPSUBB ·vec+vectors_one(SB), y, y   \
	VPOR   y, Y4, Y4

#define JOIN_FOURS(y) \
	VPMADDUBSW shape_joinPairs(R9), y, y \
	VPMADDWD   shape_joinQuads(R9), y, y

#define WORD_BYTES(y) \
	JOIN_FOURS(y) \
	VPSHUFB Y8, y, y

#define BASE32_BYTES(y) \
	JOIN_FOURS(y)      \
	VPSLLQ  $20, y, Y5 \
	VPSRLQ  $32, y, y  \
	VPOR    Y5, y, y   \
	VPSHUFB Y8, y, y

#define STORE_LOOSELY(x, y, at, half) \
	VMOVDQU      x, (at)(DI) \
	VEXTRACTI128 $1, y, (at+half)(DI)

// The last 8 bytes overlap the first 8 of the upper half.
#define STORE_EXACTLY(x, y, at, half) \
	VMOVDQU      x, (at)(DI)       \
	VEXTRACTI128 $1, y, X5         \
	VMOVQ        X5, (at+half)(DI) \
	VPSRLDQ      $(half-8), X5, X5 \
	VMOVQ        X5, (at+2*half-8)(DI)

#define UNLESS_LETTERS(label) \
	VPMOVMSKB Y4, AX \
	TESTL     AX, AX \
	JNZ       label

// It takes whole groups, at least 32 letters. The last vector overlaps the one before, and is
// loaded first, to Y7, since decoding in place may overwrite it.
#define DECODE(group, half, VALUES, BYTES) \
	KNOW_SHAPE(half)                  \
	VBROADCASTI128 shape_scatter(R9), Y8 \
	ANDQ    $-group, CX               \
	VMOVDQU -32(SI)(CX*1), Y7         \
	VPXOR   Y4, Y4, Y4                \
	CMPQ    CX, $128                  \
	JLE     check                     \
	PCALIGN $32                       \
four:                                 \
	VMOVDQU (SI), Y0                  \
	VMOVDQU 32(SI), Y1                \
	VMOVDQU 64(SI), Y2                \
	VMOVDQU 96(SI), Y3                \
	VPXOR   Y4, Y4, Y4                \
	VALUES(Y0)                        \
	VALUES(Y1)                        \
	VALUES(Y2)                        \
	VALUES(Y3)                        \
	UNLESS_LETTERS(single)            \
	BYTES(Y0)                         \
	BYTES(Y1)                         \
	BYTES(Y2)                         \
	BYTES(Y3)                         \
	STORE_LOOSELY(X0, Y0, 0, half)    \
	STORE_LOOSELY(X1, Y1, 2*half, half) \
	STORE_LOOSELY(X2, Y2, 4*half, half) \
	STORE_EXACTLY(X3, Y3, 6*half, half) \
	ADDQ    $(8*half), DI             \
	ADDQ    $128, SI                  \
	SUBQ    $128, CX                  \
	CMPQ    CX, $128                  \
	JGT     four                      \
	JMP     check                     \
single:                               \
	VMOVDQU (SI), Y0                  \
	VPXOR   Y4, Y4, Y4                \
	VALUES(Y0)                        \
	UNLESS_LETTERS(done)              \
	BYTES(Y0)                         \
	STORE_EXACTLY(X0, Y0, 0, half)    \
	ADDQ    $(2*half), DI             \
	ADDQ    $32, SI                   \
	SUBQ    $32, CX                   \
check:                                \
	CMPQ    CX, $32                   \
	JGT     single                    \
	VALUES(Y7)                        \
	UNLESS_LETTERS(done)              \
	BYTES(Y7)                         \
	ADDQ    CX, SI                    \
	IMUL3L  $half, CX, CX             \
	SHRL    $4, CX                    \
	ADDQ    CX, DI                    \
	STORE_EXACTLY(X7, Y7, -2*half, half) \
done:                                 \
	RETURN

TEXT decodeHex<>(SB), NOSPLIT, $0-48
	LOAD_TABLES
	VMOVDQU ·vec+vectors_nibble(SB), Y12
	DECODE(2, 8, RANKED_VALUES, WORD_BYTES)

TEXT decodeBase32<>(SB), NOSPLIT, $0-48
	LOAD_TABLES
	VPBROADCASTB TABLE(alphabetTables_rows), Y12
	VPBROADCASTB TABLE(alphabetTables_rows+1), Y13
	VPBROADCASTB TABLE(alphabetTables_rows+2), Y14
	DECODE(8, 10, ROW_VALUES, BASE32_BYTES)

TEXT decodeBase64<>(SB), NOSPLIT, $0-48
	LOAD_TABLES
	VMOVDQU ·vec+vectors_nibble(SB), Y12
	DECODE(4, 12, RANKED_VALUES, WORD_BYTES)
