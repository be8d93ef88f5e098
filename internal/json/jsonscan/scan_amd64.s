//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"

// These registers last throughout. AX holds the byte at hand after a PEEK; it, CX, DX, Y0 and Y1 are scratch.
#define rText     SI  // the first byte of the text
#define rAt       DI  // the offset of what comes next
#define rStops    R8  // the bitmap Stops
#define rNonSpace R9  // the bitmap NonSpace
#define rDepth    R10 // how many arrays and objects are open
#define rOuter    R11 // the depth at which the scan ends
#define rClosers  R12 // the first byte of Text.closers
#define rPause    R13 // the offset from which it returns at the next chance, so that it can be preempted
#define rSelf     R14 // the *Text
#define rCloser   BX  // the bracket that ends the innermost open array or object

// R15 has two jobs.
#define rKeyStops  R15 // the word of Stops from the start of the last key on
#define rNumberEnd R15 // where what may be a number ends

// Adding a bias to a byte and comparing with the most tells whether it lies in a range; see RANGE.
#define yDigitBias  Y2
#define yDigitMost  Y3
#define yNumberBias Y4
#define yNumberMost Y5

#define QUOTE_COLON 0x3a22 // as a little-endian word
#define CASE_BIT    0x20   // tells e from E, and { from [

// A Text starts with its Index.
#define Text_Base 0
#define Text_Stops 8
#define Text_NonSpace 16

// NEXT_BIT is one step of nextBit. Out: CX, the distance from rAt to the next bit of bitmap.
// Clobbers DX. Exits to far if that is not within a word.
#define NEXT_BIT(bitmap, far) \
	MOVQ   rAt, CX                \
	SHRQ   $3, CX                 \
	MOVL   rAt, DX                \
	ANDL   $7, DX                 \
	SHRXQ  DX, (bitmap)(CX*1), CX \
	TZCNTQ CX, CX                 \
	JCS    far

// PEEK is Text.next. Out: AX, the first byte from rAt on that is not white space.
// It defines the label solid, and exits to spaced, which a PASS_INDENT defines and comes back from.
#define PEEK(spaced, solid) \
	MOVBLZX (rText)(rAt*1), AX \
	CMPL    AX, $' '           \
	JBE     spaced             \
solid:

// PASS_INDENT passes white space that is probably as long as the last, with the instruction change applied
// to that and Text.step. The branch is predicted, so what follows need not wait for the bitmap.
// It defines the labels spaced and right, and goes on at solid with the next byte in AX. Clobbers CX and DX.
// Exits to wrong, which a CORRECT macro defines, and to far if there is much white space.
#define PASS_INDENT(spaced, change, right, wrong, solid, far) \
spaced:                            \
	MOVB    $1, Text_spaced(rSelf) \
	NEXT_BIT(rNonSpace, far)       \
	MOVQ    Text_indent(rSelf), AX \
	change  Text_step(rSelf), AX   \
	CMPQ    AX, CX                 \
	JNE     wrong                  \
right:                             \
	MOVQ    AX, Text_indent(rSelf) \
	ADDQ    AX, rAt                \
	MOVBLZX (rText)(rAt*1), AX     \
	JMP     solid

// SAME is the change that is none.
#define SAME CMPQ

// CORRECT_INDENT goes back to right with the true length, which is in CX.
#define CORRECT_INDENT(wrong, right) \
wrong:          \
	MOVQ CX, AX \
	JMP  right

// CORRECT_STEP is CORRECT_INDENT after an opening bracket, which shows how large a step is.
#define CORRECT_STEP(wrong, right) \
wrong:                          \
	MOVQ CX, AX                 \
	SUBQ Text_indent(rSelf), CX \
	MOVQ CX, Text_step(rSelf)   \
	JMP  right

#define NAMES(part) (Text_names+part)(rSelf)

// LOG_NAME is Text.LogName for the name at rAt. Clobbers AX, CX and DX. Exits to full if the log is.
#define LOG_NAME(first, full) \
	MOVQ NAMES(Names_log+8), CX     \
	CMPQ CX, NAMES(Names_log+16)    \
	JEQ  full                       \
	MOVQ rAt, AX                    \
	SHLQ $const_NameOffsetShift, AX \
	LEAQ first(AX)(rDepth*2), AX    \
	MOVQ NAMES(Names_log), DX       \
	MOVQ AX, (DX)(CX*8)             \
	INCQ CX                         \
	MOVQ CX, NAMES(Names_log+8)

// RETURN_AT returns to Go, which goes on in the given state.
#define RETURN_AT(where) \
	MOVB $where, s+48(FP) \
	JMP  leave

// func scanVector(t *Text, i, outer, depth int) (at, nowDepth int, s state)
//
// It is the state machine of Text.scan, whose labels it shares.
TEXT ·scanVector(SB), NOSPLIT|NOFRAME, $0-49
	MOVQ         t+0(FP), rSelf
	MOVQ         i+8(FP), rAt
	MOVQ         outer+16(FP), rOuter
	MOVQ         depth+24(FP), rDepth
	MOVQ         Text_Base(rSelf), rText
	MOVQ         Text_Stops(rSelf), rStops
	MOVQ         Text_NonSpace(rSelf), rNonSpace
	MOVQ         Text_closers(rSelf), rClosers
	LEAQ         const_quantum(rAt), rPause
	VPBROADCASTD ranges<>+0(SB), yDigitBias
	VPBROADCASTD ranges<>+4(SB), yDigitMost
	VPBROADCASTD ranges<>+8(SB), yNumberBias
	VPBROADCASTD ranges<>+12(SB), yNumberMost
	CMPQ         rDepth, rOuter
	JEQ          value
	MOVBLZX      -1(rClosers)(rDepth*1), rCloser

	// c, i = t.next(i); if c == '"' { i++; goto inString }
value:
	PEEK(spacedValue, dispatch)
	CMPL AX, $'"'
	JNE  notString
	INCQ rAt

	// i = t.Stop(i); the string must end there
inString:
	NEXT_BIT(rStops, longString)
	ADDQ CX, rAt
	CMPB (rText)(rAt*1), $'"'
	JNE  leaveInString
	INCQ rAt

	// if depth == outer { return }
afterValue:
	CMPQ rDepth, rOuter
	JEQ  leaveAfterValue

	// After a comma comes a key in an object, and a value in an array.
separator:
	PEEK(spacedSeparator, solidSeparator)
	CMPL AX, $','
	JNE  notComma
	CMPQ rAt, rPause
	JAE  leaveAfterValue
	INCQ rAt
	CMPL rCloser, $'}'
	JNE  value
	PEEK(spacedKey, solidKey)
	CMPL AX, $'"'
	JNE  leaveAtKey
	CMPB NAMES(Names_on), $0
	JNE  logKey

	// DX = where the key's text starts. A quote and a colon must end it.
key:
	LEAQ    1(rAt), DX
	MOVQ    DX, CX
	SHRQ    $3, CX
	MOVL    DX, AX
	ANDL    $7, AX
	SHRXQ   AX, (rStops)(CX*1), rKeyStops
	TZCNTQ  rKeyStops, CX
	JCS     longKey
	LEAQ    (DX)(CX*1), rAt
	CMPW    (rText)(rAt*1), $QUOTE_COLON
	JNE     leaveInKey
	ADDQ    $2, rAt
	MOVBLZX (rText)(rAt*1), AX
	CMPL    AX, $' '
	JBE     spacedColon

	// The word of stops that ends the key most often ends a string after it too,
	// once the key's closing quote and the string's opening one are cleared.
member:
	CMPL   AX, $'"'
	JNE    notString
	INCQ   rAt
	BLSRQ  rKeyStops, rKeyStops
	BLSRQ  rKeyStops, rKeyStops
	JZ     inString
	TZCNTQ rKeyStops, CX
	LEAQ   (DX)(CX*1), rAt
	CMPB   (rText)(rAt*1), $'"'
	JNE    leaveInString
	INCQ   rAt
	JMP    separator

	// The flags still compare the byte after the colon with a space. One space is passed here.
spacedColon:
	JNE     value
	MOVB    $1, Text_spaced(rSelf)
	INCQ    rAt
	MOVBLZX (rText)(rAt*1), AX
	CMPL    AX, $' '
	JA      member
	JMP     value

notComma:
	CMPL AX, rCloser
	JNE  leaveAfterValue

	// i++; depth--; closer = t.closers[depth-1]
closed:
	INCQ    rAt
	DECQ    rDepth
	CMPQ    rDepth, rOuter
	JEQ     leaveAfterValue
	MOVBLZX -1(rClosers)(rDepth*1), rCloser
	JMP     separator

	// DX = CloserOf(c); if IsOpener(c) { t.closers[depth] = closer; depth++; i++ }. Go deepens closers.
notString:
	CMPL AX, $'9'
	JBE  number
	LEAL 2(AX), DX
	ORL  $CASE_BIT, AX
	CMPL AX, $'{'
	JNE  literal
	CMPQ rDepth, (Text_closers+8)(rSelf)
	JAE  leaveAtValue
	MOVL DX, rCloser
	MOVB rCloser, (rClosers)(rDepth*1)
	INCQ rDepth
	INCQ rAt
	CMPL rCloser, $'}'
	JNE  firstValue
	PEEK(spacedFirstKey, solidFirstKey)
	CMPL AX, $'"'
	JNE  noFirstKey
	CMPB NAMES(Names_on), $0
	JEQ  key
	LOG_NAME(1, leaveAtFirstKey)
	JMP  key

logKey:
	LOG_NAME(0, leaveAtKey)
	JMP key

noFirstKey:
	CMPL AX, rCloser
	JEQ  closed

leaveAtFirstKey:
	RETURN_AT(const_atFirstKey)

	// An array may close at once. At the end of the text, Go needs to know that it still may.
firstValue:
	PEEK(spacedFirstValue, solidFirstValue)
	CMPL  AX, rCloser
	JEQ   closed
	TESTL AX, AX
	JNZ   dispatch

leaveAtFirstValue:
	RETURN_AT(const_atFirstValue)

	// With the f of false passed over, each literal is four bytes that its first letter tells.
	// Bits 3 and 4 of that letter are the offset in literals. An a would pass for the f.
literal:
	XORL    CX, CX
	CMPB    (rText)(rAt*1), $'f'
	SETEQ   CX
	ADDQ    rAt, CX
	ANDL    $0x18, AX
	LEAQ    literals<>(SB), DX
	MOVL    (DX)(AX*1), DX
	CMPL    DX, (rText)(CX*1)
	JNE     leaveAtValue
	CMPB    (rText)(rAt*1), $'a'
	JEQ     leaveAtValue
	LEAQ    4(CX), rAt
	JMP     afterValue

	// rNumberEnd is the end of the bytes from - to 9. It is quick to find, and what follows waits for nothing else.
	// The rest checks that they are digits with at most a sign and a point, and leaves anything else to Go.
number:
	XORL      CX, CX
	CMPL      AX, $'-'
	SETEQ     CX
	VMOVDQU   (rText)(rAt*1), Y0
	VPADDB    Y0, yNumberBias, Y1
	VPCMPGTB  yNumberMost, Y1, Y1
	VPMOVMSKB Y1, rNumberEnd
	TZCNTL    rNumberEnd, rNumberEnd
	JCS       leaveAtValue

	// CX = the offset of the first digit; DX = the number of digits before a point
	VPADDB    Y0, yDigitBias, Y0
	VPCMPGTB  yDigitMost, Y0, Y0
	VPMOVMSKB Y0, AX
	SHRXL     CX, AX, AX
	ADDQ      rAt, CX
	TZCNTL    AX, DX
	JEQ       leaveAtValue          // no digit

	// A number that touches the end of the text may go on in the next read.
	ADDQ      rAt, rNumberEnd
	CMPQ      rNumberEnd, Text_Len(rSelf)
	JEQ       leaveAtValue

	// AX = the offset after the digits, and after a point and more digits if there are any
	ADDQ      rText, CX
	BLSRL     AX, AX
	TZCNTL    AX, AX
	CMPB      (CX)(DX*1), $'.'
	CMOVLNE   DX, AX
	ADDQ      CX, AX
	SUBQ      rText, AX
	CMPQ      AX, rNumberEnd
	JNE       leaveAtValue

	// No point may end it, and no exponent follow.
	CMPB      -1(rText)(rNumberEnd*1), $'.'
	JEQ       leaveAtValue
	MOVBLZX   (rText)(rNumberEnd*1), AX
	ORL       $CASE_BIT, AX
	CMPL      AX, $'e'
	JEQ       leaveAtValue

	// A leading zero must be the only digit before the point.
	MOVL      $1, AX
	CMPB      (CX), $'0'
	CMOVLNE   AX, DX
	CMPL      DX, AX
	JNE       leaveAtValue
	MOVQ      rNumberEnd, rAt
	JMP       afterValue

	PASS_INDENT(spacedValue, SAME, valueRight, valueWrong, dispatch, leaveAtValue)
	PASS_INDENT(spacedKey, SAME, keyRight, keyWrong, solidKey, leaveAtKey)
	PASS_INDENT(spacedSeparator, SUBQ, separatorRight, separatorWrong, solidSeparator, leaveAfterValue)
	PASS_INDENT(spacedFirstKey, ADDQ, firstKeyRight, firstKeyWrong, solidFirstKey, leaveAtFirstKey)
	PASS_INDENT(spacedFirstValue, ADDQ, firstValueRight, firstValueWrong, solidFirstValue, leaveAtFirstValue)
	CORRECT_INDENT(valueWrong, valueRight)
	CORRECT_INDENT(keyWrong, keyRight)
	CORRECT_INDENT(separatorWrong, separatorRight)
	CORRECT_STEP(firstKeyWrong, firstKeyRight)
	CORRECT_STEP(firstValueWrong, firstValueRight)

longKey:
	MOVQ DX, rAt
	JMP  leaveInKey

	// No stop lies within a word.
longString:
	ADDQ $const_bitsInLoad, rAt
	CMPQ rAt, rPause
	JB   inString

leaveInString:
	RETURN_AT(const_inString)

leaveAtKey:
	RETURN_AT(const_atKey)

leaveInKey:
	RETURN_AT(const_inKey)

leaveAtValue:
	RETURN_AT(const_atValue)

leaveAfterValue:
	MOVB $const_afterValue, s+48(FP)

leave:
	MOVQ rAt, at+32(FP)
	MOVQ rDepth, nowDepth+40(FP)
	VZEROUPPER
	RET

// In each pair, adding the first makes a range of bytes the least signed ones, of which the second is the greatest.
#define RANGE(at, from, to) \
	DATA ranges<>+at(SB)/4, $((0x80-from)*0x01010101)        \
	DATA ranges<>+(at+4)(SB)/4, $((0x80+to-from)*0x01010101)

RANGE(0, '0', '9')
RANGE(8, '-', '9')
GLOBL ranges<>(SB), RODATA|NOPTR, $16

DATA literals<>+0(SB)/4, $"alse"
DATA literals<>+8(SB)/4, $"null"
DATA literals<>+16(SB)/4, $"true"
DATA literals<>+24(SB)/4, $"true"
GLOBL literals<>(SB), RODATA|NOPTR, $28
