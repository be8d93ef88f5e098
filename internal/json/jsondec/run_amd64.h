// What runs of members and of elements share. Throughout:
//
//	SI  the text      R8  where the value goes   R11  the run
//	DI  the offset    R9  its plan               R12  the target     R14  the decoder
//
// AX to DX, R10 and Y0 to Y3 are free. A macro that reads a value stores it and moves DI past it,
// or jumps to other with nothing changed.

#include "decimal_amd64.h"

#define TEXT_OF(part) (decoder_Text+part)(R14)
#define CHUNKS(part) (decoder_memory+part)(R14)
#define OWED(part) (decoder_owed+part)(R14)

// BITS leaves in CX the distance from the offset in from to the next bit of a bitmap.
// If that is not within a word, CX is 64 and the carry is set.
#define BITS(bitmap, from) \
	MOVQ   TEXT_OF(bitmap), AX \
	MOVQ   from, CX            \
	SHRQ   $3, CX              \
	MOVL   from, DX            \
	ANDL   $7, DX              \
	SHRXQ  DX, (AX)(CX*1), CX  \
	TZCNTQ CX, CX

// SPACE moves the offset in at past any white space, or jumps to far.
#define SPACE(at, far) \
	BITS(index_Solids, at) \
	JCS  far               \
	ADDQ CX, at

// PEEK is SPACE for where there seldom is any.
#define PEEK(at, solid, far) \
	CMPB (SI)(at*1), $' ' \
	JA   solid            \
	SPACE(at, far)        \
solid:

// INDENT is SPACE for where there is probably as much as last time, which the run has in guess.
// The branch is predicted, so what follows need not wait for the bitmap. It goes with MEND.
#define INDENT(at, guess, wrong, right) \
	BITS(index_Solids, at) \
	CMPQ CX, guess(R11)    \
	JNE  wrong             \
	ADDQ guess(R11), at    \
right:

#define MEND(at, guess, wrong, right, far) \
wrong:                  \
	CMPL CX, $64        \
	JEQ  far            \
	MOVQ CX, guess(R11) \
	ADDQ CX, at         \
	JMP  right

// IN_TIME jumps to late once DI is a quantum past start.
#define IN_TIME(start, late) \
	LEAQ -const_quantum(DI), AX \
	CMPQ AX, start              \
	JGE  late

// OWE lists the pointer in value for the slot at R8. DX holds the number of debts.
#define OWE(value) \
	LEAQ 1(DX), AX                                              \
	MOVQ AX, OWED(debts_n)                                      \
	ADDQ DX, DX                                                 \
	MOVQ R8, (decoder_owed+debts_list+debt_slot)(R14)(DX*8)     \
	MOVQ value, (decoder_owed+debts_list+debt_value)(R14)(DX*8)

// STRING reads a string without escapes that the chunk has room for. It copies whole vectors.
// CX is its length, and the code for a long one stands apart in LONG_STRING.
#define STRING \
	CMPB    (SI)(DI*1), $'"'         \
	JNE     other                    \
	LEAQ    1(DI), R10               \
	BITS(index_Stops, R10)           \
	JCS     longString               \
measured:                            \
	LEAQ    (SI)(R10*1), R9          \
	CMPB    (R9)(CX*1), $'"'         \
	JNE     other                    \
	MOVQ    CHUNKS(chunks_free), AX  \
	MOVQ    CHUNKS(chunks_block), BX \
	SUBQ    AX, BX                   \
	SUBQ    CX, AX                   \
	CMPQ    AX, $32                  \
	JLE     other                    \
	MOVQ    OWED(debts_n), DX        \
	CMPQ    DX, $const_maxDebts      \
	JEQ     other                    \
	MOVQ    AX, CHUNKS(chunks_free)  \
	ADDQ    $const_blockSize, BX     \
	OWE(BX)                          \
	MOVQ    CX, 8(R8)                \
	LEAQ    1(R10)(CX*1), DI         \
copy:                                \
	VMOVDQU (R9), Y0                 \
	VMOVDQU Y0, (BX)                 \
	SUBQ    $32, CX                  \
	JG      copyMore

#define LONG_STRING \
longString:                            \
	MOVQ R10, BX                       \
further:                               \
	ADDQ $56, BX                       \
	LEAQ (const_maxCarved-64)(R10), AX \
	CMPQ BX, AX                        \
	JA   other                         \
	BITS(index_Stops, BX)              \
	JCS  further                       \
	ADDQ BX, CX                        \
	SUBQ R10, CX                       \
	JMP  measured                      \
copyMore:                              \
	ADDQ $32, R9                       \
	ADDQ $32, BX                       \
	JMP  copy

// DIGITS moves BX past a whole number of up to 19 digits, which CX counts, or jumps to fail.
#define DIGITS(fail) \
	VMOVDQU   (SI)(BX*1), Y0              \
	VPADDB    VEC(constants_Bias), Y0, Y0 \
	VPCMPGTB  VEC(constants_Most), Y0, Y0 \
	VPMOVMSKB Y0, CX                      \
	TZCNTL    CX, CX                      \
	LEAL      -1(CX), DX                  \
	XORL      AX, AX                      \
	CMPB      (SI)(BX*1), $'0'            \
	SETNE     AX                          \
	IMUL3L    $18, AX, AX                 \
	CMPL      DX, AX                      \
	JA        fail                        \
	ADDQ      CX, BX                      \
	MOVBLZX   (SI)(BX*1), AX              \
	CMPL      AX, $'.'                    \
	JEQ       fail                        \
	ORL       $0x20, AX                   \
	CMPL      AX, $'e'                    \
	JEQ       fail

// INTEGER reads an integer that the plan's type holds. One vector takes the last 16 digits.
// R10 is all ones if it is negative. The rarer cases stand apart in ODD_INTEGER.
#define INTEGER \
	MOVQ       DI, BX                        \
	XORL       R10, R10                      \
	CMPB       (SI)(DI*1), $'-'              \
	JEQ        negative                      \
unsigned:                                    \
	DIGITS(other)                            \
	LEAQ       VEC(constants_Window), AX     \
	VMOVDQU    -16(SI)(BX*1), X0             \
	VPSUBB     VEC(constants_Zero), X0, X0   \
	VPAND      16(AX)(CX*1), X0, X0          \
	VPMADDUBSW VEC(constants_Pairs), X0, X0  \
	VPMADDWD   VEC(constants_Fours), X0, X0  \
	VPACKUSDW  X0, X0, X0                    \
	VPMADDWD   VEC(constants_Eights), X0, X0 \
	VMOVQ      X0, AX                        \
	MOVL       AX, DX                        \
	SHRQ       $32, AX                       \
	IMUL3Q     $100000000, DX, DX            \
	ADDQ       DX, AX                        \
	CMPL       CX, $16                       \
	JA         huge                          \
joined:                                      \
	MOVQ       plan_max(R9), DX              \
	SUBQ       R10, DX                       \
	CMPQ       AX, DX                        \
	JA         other                         \
	XORQ       R10, AX                       \
	SUBQ       R10, AX                       \
	MOVQ       BX, DI                        \
	CMPQ       plan_size(R9), $8             \
	JNE        narrow                        \
	MOVQ       AX, (R8)                      \
stored:

// The digits before the last 16 end a word, whose bytes before them are shifted out.
#define ODD_INTEGER \
negative:                                     \
	CMPB   plan_class(R9), $const_signedClass \
	JNE    other                              \
	INCQ   BX                                 \
	DECQ   R10                                \
	JMP    unsigned                           \
huge:                                         \
	MOVL   -20(SI)(BX*1), DX                  \
	ANDL   $0x0f0f0f0f, DX                    \
	IMUL3L $-8, CX, CX                        \
	SHRXL  CX, DX, DX                         \
	SHLXL  CX, DX, DX                         \
	IMUL3L $(10<<8+1), DX, DX                 \
	SHRL   $8, DX                             \
	ANDL   $0x00ff00ff, DX                    \
	IMUL3L $(100<<16+1), DX, DX               \
	SHRL   $16, DX                            \
	MOVQ   $10000000000000000, CX             \
	IMULQ  CX, DX                             \
	ADDQ   DX, AX                             \
	JMP    joined                             \
narrow:                                       \
	CMPQ   plan_size(R9), $2                  \
	JB     oneByte                            \
	JEQ    twoBytes                           \
	MOVL   AX, (R8)                           \
	JMP    stored                             \
twoBytes:                                     \
	MOVW   AX, (R8)                           \
	JMP    stored                             \
oneByte:                                      \
	MOVB   AX, (R8)                           \
	JMP    stored

// FLOAT reads a float of the plan's size. The decimal macros need most registers, so those wait
// in the frame. The rarer cases stand apart in ODD_FLOAT.
#define FLOAT \
	MOVQ   DI, start-8(SP)    \
	MOVQ   R8, slot-16(SP)    \
	MOVQ   R9, kind-24(SP)    \
	MOVQ   R12, target-32(SP) \
	READ_DECIMAL              \
	CONVERT                   \
	MOVQ   slot-16(SP), R8    \
	MOVQ   kind-24(SP), R9    \
	CMPQ   plan_size(R9), $8  \
	JNE    single             \
	VMOVSD X0, (R8)           \
placed:                       \
	RESTORE

#define ODD_FLOAT \
single:                    \
	NARROW                 \
	VMOVSS X0, (R8)        \
	JMP    placed          \
decline:                   \
	MOVQ   start-8(SP), DI \
	RESTORE                \
	JMP    other

#define RESTORE \
	MOVQ TEXT_OF(index_Base), SI \
	MOVQ r+8(FP), R11            \
	MOVQ target-32(SP), R12

#define BEGIN \
	MOVQ d+0(FP), R14            \
	MOVQ r+8(FP), R11            \
	MOVQ TEXT_OF(index_Base), SI \
	MOVQ run_at(R11), DI         \
	MOVQ run_target(R11), R12
