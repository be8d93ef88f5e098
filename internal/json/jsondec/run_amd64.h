// What runMembers and runElements share. Both decode the plain cases, and return to Go at anything else.
//
// A macro that reads a value either stores it and moves rAt past it, or jumps to the label
// notPlain with the target and rAt unchanged.

#include "decimal_amd64.h"

// These registers last throughout. AX, BX, CX, DX, R10 and Y0 to Y3 are scratch.
#define rText    SI  // the first byte of the indexed text
#define rAt      DI  // the offset in it of what comes next
#define rSlot    R8  // where the value at hand goes
#define rPlan    R9  // the *plan of that value
#define rRun     R11 // the *run
#define rTarget  R12 // the struct or element at hand
#define rDecoder R14 // the *decoder

#define NEXT_BYTE     (rText)(rAt*1)
#define INDEX(part)   (decoder_Text+part)(rDecoder)
#define PENDING(part) (decoder_pending+part)(rDecoder)

// A word of a bitmap that is loaded from any bit has at least this many bits of the bitmap.
#define BITS_IN_LOAD 56

// START loads the lasting registers from the arguments (d *decoder, r *run).
#define START \
	MOVQ d+0(FP), rDecoder         \
	MOVQ r+8(FP), rRun             \
	MOVQ INDEX(index_Base), rText  \
	MOVQ run_at(rRun), rAt         \
	MOVQ run_target(rRun), rTarget

// NEXT_BIT is one step of jsonscan's nextBit:
//
//	CX = bits.TrailingZeros64(Load64(bitmap, from>>3) >> (from&7))
//
// In: the offset from. Out: CX; if there is no bit, it is 64 and the carry is set. Clobbers AX and DX.
#define NEXT_BIT(bitmap, from) \
	MOVQ   INDEX(bitmap), AX  \
	MOVQ   from, CX           \
	SHRQ   $3, CX             \
	MOVL   from, DX           \
	ANDL   $7, DX             \
	SHRXQ  DX, (AX)(CX*1), CX \
	TZCNTQ CX, CX

// PASS_SPACE moves the offset at past white space. Clobbers AX, CX and DX. Exits to tooLong if there is much.
#define PASS_SPACE(at, tooLong) \
	NEXT_BIT(index_NonSpace, at) \
	JCS  tooLong                 \
	ADDQ CX, at

// PASS_INDENT is PASS_SPACE for where there is probably as much as last time, which is the run's field guess.
// The branch is predicted, so what follows need not wait for the bitmap.
// It defines the label passed, and exits to wrongGuess, which CORRECT_INDENT must define.
#define PASS_INDENT(at, guess, wrongGuess, passed) \
	NEXT_BIT(index_NonSpace, at) \
	CMPQ CX, guess(rRun)         \
	JNE  wrongGuess              \
	ADDQ guess(rRun), at         \
passed:

// CORRECT_INDENT is the rest of a PASS_INDENT with the same arguments. In: CX, the true length.
#define CORRECT_INDENT(at, guess, wrongGuess, passed, tooLong) \
wrongGuess:              \
	CMPL CX, $64         \
	JEQ  tooLong         \
	MOVQ CX, guess(rRun) \
	ADDQ CX, at          \
	JMP  passed

// CHECK_QUANTUM bounds the time for which the goroutine can't be preempted.
// Clobbers AX. Exits to late once rAt is a quantum past the offset start.
#define CHECK_QUANTUM(start, late) \
	LEAQ -const_quantum(rAt), AX \
	CMPQ AX, start               \
	JGE  late

// ADD_PENDING lists a write to rSlot, and leaves its data to the caller:
//
//	d.pending.list[d.pending.count] = pendingWrite{slot: rSlot, at: from, pointeeSize: size}
//	d.pending.count++
//
// Out: DX, the address of that entry. Clobbers AX. Exits to full if the list is.
#define ADD_PENDING(from, size, full) \
	MOVQ PENDING(pendingWrites_count), DX                         \
	CMPQ DX, $const_maxPending                                    \
	JEQ  full                                                     \
	LEAQ 1(DX), AX                                                \
	MOVQ AX, PENDING(pendingWrites_count)                         \
	SHLQ $const_pendingWriteShift, DX                             \
	LEAQ (decoder_pending+pendingWrites_list)(rDecoder)(DX*1), DX \
	MOVQ rSlot, pendingWrite_slot(DX)                             \
	MOVQ from, pendingWrite_at(DX)                                \
	MOVQ size, pendingWrite_pointeeSize(DX)

// READ_STRING lists a string without escapes as a pending write, whose pointeeSize is size.
// Clobbers AX, BX, CX, DX and R10. It defines the label measured, and exits to long,
// which MEASURE_LONG_STRING must define.
#define READ_STRING(size, long, measured) \
	CMPB NEXT_BYTE, $'"'             \
	JNE  notPlain                    \
	LEAQ 1(rAt), R10                 \
	NEXT_BIT(index_Stops, R10)       \
	JCS  long                        \
measured:                            \
	LEAQ (R10)(CX*1), BX             \
	CMPB (rText)(BX*1), $'"'         \
	JNE  notPlain                    \
	ADD_PENDING(R10, size, notPlain) \
	MOVQ CX, pendingWrite_data(DX)   \
	LEAQ 1(BX), rAt

// MEASURE_LONG_STRING is the rest of a READ_STRING, whose text starts at R10. Out: CX, the length up to a stop.
#define MEASURE_LONG_STRING(long, further, measured) \
long:                             \
	MOVQ R10, BX                  \
further:                          \
	ADDQ $BITS_IN_LOAD, BX        \
	LEAQ const_maxString(R10), AX \
	CMPQ BX, AX                   \
	JA   notPlain                 \
	NEXT_BIT(index_Stops, BX)     \
	JCS  further                  \
	ADDQ BX, CX                   \
	SUBQ R10, CX                  \
	JMP  measured

// PASS_DIGITS moves the offset BX past a whole number of 1 to 19 digits. Out: CX, how many.
// Clobbers AX, DX and Y0. Exits to notWhole at a leading zero, a fraction or an exponent, or if there are no digits.
#define PASS_DIGITS(notWhole) \
	/* CX = the number of digits at BX */ \
	VMOVDQU   (rText)(BX*1), Y0           \
	VPADDB    VEC(constants_Bias), Y0, Y0 \
	VPCMPGTB  VEC(constants_Most), Y0, Y0 \
	VPMOVMSKB Y0, CX                      \
	TZCNTL    CX, CX                      \
	/* if uint(CX-1) > 18, or > 0 after a zero, exit */ \
	LEAL      -1(CX), DX                  \
	XORL      AX, AX                      \
	CMPB      (rText)(BX*1), $'0'         \
	SETNE     AX                          \
	IMUL3L    $18, AX, AX                 \
	CMPL      DX, AX                      \
	JA        notWhole                    \
	/* if number.Continues(text[BX]), exit */ \
	ADDQ      CX, BX                      \
	MOVBLZX   (rText)(BX*1), AX           \
	CMPL      AX, $'.'                    \
	JEQ       notWhole                    \
	ORL       $LOWER_CASE, AX             \
	CMPL      AX, $'e'                    \
	JEQ       notWhole

#define LOWER_CASE 0x20

// READ_INTEGER is parseInteger and a store of rPlan's size. R10 is all ones if the number is negative.
// Clobbers all the scratch registers. Its rarer cases are in READ_RARE_INTEGER.
#define READ_INTEGER \
	MOVQ       rAt, BX                       \
	XORL       R10, R10                      \
	CMPB       NEXT_BYTE, $'-'               \
	JEQ        negative                      \
unsigned:                                    \
	PASS_DIGITS(notPlain)                    \
	/* X0 = the last 16 bytes as digits, with zeros before the number */ \
	LEAQ       VEC(constants_Window), AX     \
	VMOVDQU    -16(rText)(BX*1), X0          \
	VPSUBB     VEC(constants_Zero), X0, X0   \
	VPAND      16(AX)(CX*1), X0, X0          \
	/* AX = their value: joined by twos, fours and eights, and then the two halves */ \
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
	JA         over16Digits                  \
joined:                                      \
	/* if AX > plan.max - sign, exit; AX = AX ^ sign - sign */ \
	MOVQ       plan_max(rPlan), DX           \
	SUBQ       R10, DX                       \
	CMPQ       AX, DX                        \
	JA         notPlain                      \
	XORQ       R10, AX                       \
	SUBQ       R10, AX                       \
	MOVQ       BX, rAt                       \
	CMPQ       plan_size(rPlan), $8          \
	JNE        under8Bytes                   \
	MOVQ       AX, (rSlot)                   \
stored:

// READ_RARE_INTEGER is the rest of READ_INTEGER, which it jumps back into.
#define READ_RARE_INTEGER \
negative:                                        \
	CMPB   plan_class(rPlan), $const_signedClass \
	JNE    notPlain                              \
	INCQ   BX                                    \
	DECQ   R10                                   \
	JMP    unsigned                              \
over16Digits:                                    \
	/* DX = the 4 bytes before the last 16, with what precedes the number shifted out */ \
	MOVL   -20(rText)(BX*1), DX                  \
	ANDL   $0x0f0f0f0f, DX                       \
	IMUL3L $-8, CX, CX                           \
	SHRXL  CX, DX, DX                            \
	SHLXL  CX, DX, DX                            \
	/* AX += their value * 1e16 */               \
	IMUL3L $(10<<8+1), DX, DX                    \
	SHRL   $8, DX                                \
	ANDL   $0x00ff00ff, DX                       \
	IMUL3L $(100<<16+1), DX, DX                  \
	SHRL   $16, DX                               \
	MOVQ   $10000000000000000, CX                \
	IMULQ  CX, DX                                \
	ADDQ   DX, AX                                \
	JMP    joined                                \
under8Bytes:                                     \
	CMPQ   plan_size(rPlan), $2                  \
	JB     oneByte                               \
	JEQ    twoBytes                              \
	MOVL   AX, (rSlot)                           \
	JMP    stored                                \
twoBytes:                                        \
	MOVW   AX, (rSlot)                           \
	JMP    stored                                \
oneByte:                                         \
	MOVB   AX, (rSlot)                           \
	JMP    stored

// READ_FLOAT is number.ParseFloat and a store of rPlan's size. The macros of decimal_amd64.h take
// the text and the offset in SI and DI, and clobber SI and R8 to R12, so those wait in the first
// 32 bytes of the frame. Its rarer cases are in READ_RARE_FLOAT.
#define READ_FLOAT \
	MOVQ   rAt, start-8(SP)       \
	MOVQ   rSlot, slot-16(SP)     \
	MOVQ   rPlan, kind-24(SP)     \
	MOVQ   rTarget, target-32(SP) \
	READ_DECIMAL                  \
	CONVERT                       \
	MOVQ   slot-16(SP), rSlot     \
	MOVQ   kind-24(SP), rPlan     \
	CMPQ   plan_size(rPlan), $8   \
	JNE    float32                \
	VMOVSD X0, (rSlot)            \
floatStored:                      \
	RESTORE_AFTER_FLOAT

// READ_RARE_FLOAT is the rest of READ_FLOAT. The decimal macros exit to its label decline.
#define READ_RARE_FLOAT \
float32:                    \
	NARROW                  \
	VMOVSS X0, (rSlot)      \
	JMP    floatStored      \
decline:                    \
	MOVQ   start-8(SP), rAt \
	RESTORE_AFTER_FLOAT     \
	JMP    notPlain

#define RESTORE_AFTER_FLOAT \
	MOVQ INDEX(index_Base), rText \
	MOVQ r+8(FP), rRun            \
	MOVQ target-32(SP), rTarget
