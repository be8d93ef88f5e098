//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "run_amd64.h"

// The *field that is expected next, or whose value is at hand.
#define rField R13

// Two bytes of text, as little-endian words.
#define QUOTE_COLON 0x3a22
#define EMPTY_ARRAY 0x5d5b

#define STRING_SIZE 16

#define NAMES(part) (decoder_Text+text_names+part)(rDecoder)

// MATCH_KEY passes the key at rAt and its colon, if they are rField's; see field.leads.
// Clobbers AX and Y0. Exits to lookUp if they aren't, and to wideKey if there is more than a vector to compare.
#define MATCH_KEY \
	VMOVDQU NEXT_BYTE, Y0              \
	VPXOR   field_word(rField), Y0, Y0 \
	VPTEST  field_mask(rField), Y0     \
	JNZ     lookUp                     \
	MOVQ    field_width(rField), AX    \
	CMPQ    AX, $32                    \
	JA      wideKey                    \
	ADDQ    AX, rAt

// PASS_BLANK passes the one space that may follow a colon, and defines the label passed.
#define PASS_BLANK(passed) \
	CMPB NEXT_BYTE, $' ' \
	JNE  passed          \
	INCQ rAt             \
passed:

// SWITCH_ON_OP jumps to the code for rField's op. The two commonest are tested first.
#define SWITCH_ON_OP \
	CMPB field_op(rField), $const_opInteger \
	JB   string                             \
	JEQ  integer                            \
	JMP  rarer

// DISPATCH starts on the value of rField at rAt, and doesn't fall through. Out: rSlot and rPlan.
#define DISPATCH \
	MOVQ field_offset(rField), rSlot \
	ADDQ rTarget, rSlot              \
	MOVQ field_plan(rField), rPlan   \
	CMPB run_checks(rRun), $0        \
	JNE  checked                     \
	SWITCH_ON_OP

// NEXT_MEMBER goes on from the end of a value, with rField as the guess, and doesn't fall through.
#define NEXT_MEMBER \
	CMPB NEXT_BYTE, $',' \
	JNE  notComma        \
	INCQ rAt             \
	CMPB NEXT_BYTE, $' ' \
	JBE  spaced          \
	MATCH_KEY            \
	DISPATCH

// NEXT_FIELD is NEXT_MEMBER after rField's own value. Each op has its own copy, which spares a jump.
#define NEXT_FIELD \
	ADDQ $field__size, rField \
	NEXT_MEMBER

// RETURN_AT saves the run, with the given step as what comes next, and returns to Go.
#define RETURN_AT(next) \
	MOVB $next, run_next(rRun)   \
	MOVQ rAt, run_at(rRun)       \
	MOVQ rField, run_field(rRun) \
	VZEROUPPER                   \
	RET

// COMPARE_SAMPLE adds to DX the bits in which word differs from that part of the sample of the *nameKey in BX. Clobbers AX.
#define COMPARE_SAMPLE(word, part) \
	MOVQ word, AX                      \
	ANDQ (nameKey_mask+part)(BX), AX   \
	XORQ (nameKey_sample+part)(BX), AX \
	ORQ  AX, DX

// func runMembers(d *decoder, r *run)
//
// It is the loop of decoder.portableObject, for members whose values are plain.
TEXT ·runMembers(SB), NOSPLIT, $32-16
	START
	MOVQ run_field(rRun), rField
	CMPB run_next(rRun), $const_afterValue
	JB   key
	JA   dispatch

separator:
	NEXT_MEMBER

spaced:
	PASS_INDENT(rAt, run_keyIndent, keyMoved, key)
	MATCH_KEY

afterColon:
	PASS_BLANK(dispatch)
	DISPATCH

	// The rest of MATCH_KEY. AX is the key's width.
wideKey:
	VMOVDQU 32(rText)(rAt*1), X0
	VPXOR   (field_word+32)(rField), X0, X0
	VPTEST  (field_mask+32)(rField), X0
	JNZ     lookUp
	ADDQ    AX, rAt
	JMP     afterColon

string:
	READ_STRING($0, longString, measured)
	NEXT_FIELD
	MEASURE_LONG_STRING(longString, further, measured)

integer:
	READ_INTEGER
	NEXT_FIELD
	READ_RARE_INTEGER

	// if r.checks&unique != 0 && r.had.add(field.number), exit
checked:
	TESTB $const_unique, run_checks(rRun)
	JZ    guarded
	MOVL  field_number(rField), AX
	MOVL  AX, CX
	SHRL  $6, CX
	MOVQ  run_had(rRun), BX
	MOVQ  (BX)(CX*8), DX
	BTSQ  AX, DX
	JCS   leaveAtRepeated
	MOVQ  DX, (BX)(CX*8)
	TESTB $const_guarded, run_checks(rRun)
	JNZ   guarded
	SWITCH_ON_OP

leaveAtRepeated:
	RETURN_AT(const_atRepeated)

	// decoder.claim: a scalar of the caller's that isn't zero is left to Go. The other ops
	// write only over nil. Each load has the field's size, so that no neighbour is read.
guarded:
	CMPB field_op(rField), $const_opBool
	JA   rarer
	MOVQ plan_size(rPlan), AX
	CMPL AX, $8
	JB   guardedSmall
	CMPQ -8(rSlot)(AX*1), $0 // a number, or the length of a string

claimed:
	JNE leaveAtValue
	SWITCH_ON_OP

guardedSmall:
	CMPL AX, $2
	JA   guarded4Bytes
	JEQ  guarded2Bytes
	CMPB (rSlot), $0
	JMP  claimed

guarded2Bytes:
	CMPW (rSlot), $0
	JMP  claimed

guarded4Bytes:
	CMPL (rSlot), $0
	JMP  claimed

	// The ops after opInteger.
rarer:
	MOVBLZX field_op(rField), AX
	CMPL    AX, $const_opBool
	JEQ     bool
	JB      float
	CMPL    AX, $const_opSlice
	JEQ     slice
	CMPL    AX, $const_opAny
	JEQ     reference
	CMPL    AX, $const_opPointer
	JEQ     pointer

leaveAtValue:
	RETURN_AT(const_atValue)

float:
	READ_FLOAT
	NEXT_FIELD
	READ_RARE_FLOAT

	// Without a branch on the value, which is often as likely true as false:
	// CX = 1 after an f, and then the four bytes from there must be "true" or "alse".
bool:
	MOVL    $const_trueWord, AX
	MOVL    $const_alseWord, BX
	XORL    CX, CX
	CMPB    NEXT_BYTE, $'f'
	CMOVLEQ BX, AX
	SETEQ   CX
	LEAQ    (rAt)(CX*1), DX
	CMPL    AX, (rText)(DX*1)
	JNE     notPlain
	XORL    $1, CX
	MOVB    CX, (rSlot)
	LEAQ    4(DX), rAt
	NEXT_FIELD

	// if the text is [] and the slice is nil: *slot = mem.EmptySlice()
slice:
	CMPW NEXT_BYTE, $EMPTY_ARRAY
	JNE  reference
	CMPQ (rSlot), $0
	JNE  leaveAtValue
	CMPQ decoder_depth(rDecoder), $const_maxDepth
	JGE  leaveAtValue
	MOVQ ·placeholder(SB), AX
	MOVQ AX, (rSlot)
	ADDQ $2, rAt
	NEXT_FIELD

	// A nil pointer to a scalar becomes a pending write. Until Go has made that, the slot
	// holds the placeholder, as it must not look nil to a repeated key.
pointer:
	CMPB    NEXT_BYTE, $'n'
	JEQ     reference
	MOVQ    plan_elem(rPlan), rPlan
	MOVBLZX plan_op(rPlan), R10
	CMPL    R10, $const_opBool
	JA      leaveAtValue
	CMPB    NEXT_BYTE, $' '
	JBE     leaveAtValue
	CMPQ    (rSlot), $0
	JNE     leaveAtValue
	CMPL    R10, $const_opString
	JEQ     stringPointer

	// A number or a bool is read into the entry itself.
	MOVQ plan_size(rPlan), CX
	ADD_PENDING(rAt, CX, leaveAtValue)
	MOVQ ·placeholder(SB), AX
	MOVQ AX, (rSlot)
	LEAQ pendingWrite_data(DX), rSlot
	CMPL R10, $const_opInteger
	JEQ  integer
	CMPL R10, $const_opBool
	JEQ  bool
	JMP  float

stringPointer:
	READ_STRING($STRING_SIZE, longPointee, pointeeMeasured)
	MOVQ ·placeholder(SB), AX
	MOVQ AX, (rSlot)
	NEXT_FIELD
	MEASURE_LONG_STRING(longPointee, pointeeFurther, pointeeMeasured)

	// null changes neither a pointer, slice or interface that is nil, nor a scalar.
reference:
	CMPQ (rSlot), $0
	JNE  leaveAtValue

notPlain:
	CMPL NEXT_BYTE, $const_nullWord
	JNE  leaveAtValue

	// In encoding/json/v2 it clears a scalar. Once the text is validated, that may not be zero.
	TESTB $const_V2, decoder_Flags(rDecoder)
	JZ    passNull
	CMPB  decoder_validated(rDecoder), $0
	JNE   leaveAtValue

passNull:
	ADDQ $4, rAt
	NEXT_FIELD

	// If the object ends, another follows it and there is a target for that, the run goes on there.
	// BX looks ahead over `},{"`, with any indentation, and rAt moves only if all of it is there.
notComma:
	CMPB NEXT_BYTE, $' '
	JA   closer
	PASS_INDENT(rAt, run_braceIndent, closerMoved, closer)
	CMPB NEXT_BYTE, $'}'
	JNE  leaveAfterValue
	CMPQ run_left(rRun), $1
	JEQ  leaveAfterValue
	CMPB 1(rText)(rAt*1), $','
	JNE  leaveAfterValue
	LEAQ 2(rAt), BX
	CMPB (rText)(BX*1), $' '
	JA   opener
	PASS_INDENT(BX, run_braceIndent, openerMoved, opener)
	CMPB (rText)(BX*1), $'{'
	JNE  leaveAfterValue
	INCQ BX
	CMPB (rText)(BX*1), $' '
	JA   quote
	PASS_INDENT(BX, run_keyIndent, quoteMoved, quote)
	CMPB (rText)(BX*1), $'"'
	JNE  leaveAfterValue
	CHECK_QUANTUM(run_at(rRun), leaveAfterValue)

	// r.left--; r.target += r.plan.size; field = &r.plan.object.fields[0]
	MOVQ BX, rAt
	DECQ run_left(rRun)
	MOVQ run_plan(rRun), AX
	ADDQ plan_size(AX), rTarget
	MOVQ rTarget, run_target(rRun)
	MOVQ plan_object(AX), AX
	MOVQ structPlan_fields(AX), rField

	// clear(r.had)
	MOVQ  (run_had+8)(rRun), CX
	TESTQ CX, CX
	JZ    key
	MOVQ  run_had(rRun), AX

forget:
	MOVQ $0, -8(AX)(CX*8)
	DECQ CX
	JNZ  forget
	JMP  key

	CORRECT_INDENT(rAt, run_keyIndent, keyMoved, key, leaveAtKey)
	CORRECT_INDENT(rAt, run_braceIndent, closerMoved, closer, leaveAfterValue)
	CORRECT_INDENT(BX, run_braceIndent, openerMoved, opener, leaveAfterValue)
	CORRECT_INDENT(BX, run_keyIndent, quoteMoved, quote, leaveAfterValue)

leaveAfterValue:
	RETURN_AT(const_afterValue)

// No value is at hand while a name is looked up, so its registers hold the name's sample.
#define rHead   R8
#define rMiddle R9
#define rTail   R10

	// decoder.find, for a name without escapes that its sample holds whole.
	// BX = the name; CX = its length, which must be from 1 to sampled.
lookUp:
	CHECK_QUANTUM(run_at(rRun), leaveAtKey)
	CMPB NEXT_BYTE, $'"'
	JNE  leaveAtKey
	LEAQ 1(rAt), BX
	NEXT_BIT(index_Stops, BX)
	LEAL -1(CX), AX
	CMPL AX, $const_sampled
	JAE  leaveAtKey
	ADDQ rText, BX
	CMPW (BX)(CX*1), $QUOTE_COLON
	JNE  leaveAtKey
	MOVQ CX, length-8(SP)

	// sampleOf: DX = max(length-8, 0); AX = the name's length in bits
	XORL    AX, AX
	MOVL    CX, DX
	SUBL    $8, DX
	CMOVLCS AX, DX
	LEAL    (AX)(CX*8), AX
	BZHIQ   AX, (BX), rHead
	BZHIQ   AX, (BX)(DX*1), rTail
	SHRL    $1, DX
	BZHIQ   AX, (BX)(DX*1), rMiddle

	// CX = sample.hash(length) >> object.shift; AX = the *structPlan
	MOVQ  $const_caseBits, BX
	MOVQ  rHead, AX
	ORQ   BX, AX
	ADDQ  AX, CX
	MOVQ  rMiddle, AX
	ORQ   BX, AX
	ROLQ  $const_middleRotation, AX
	ADDQ  AX, CX
	ORQ   rTail, BX
	ROLQ  $const_tailRotation, BX
	ADDQ  BX, CX
	MOVQ  $const_hashFactor, AX
	IMULQ AX, CX
	MOVQ  run_plan(rRun), AX
	MOVQ  plan_object(AX), AX
	MOVQ  AX, object-16(SP)
	MOVQ  structPlan_shift(AX), DX
	SHRXQ DX, CX, CX

	// BX = object.slots[CX]; if its length and sample match, its field is the one
probe:
	MOVQ  structPlan_slots(AX), BX
	MOVQ  (BX)(CX*8), BX
	TESTQ BX, BX
	JZ    unknown
	MOVQ  length-8(SP), DX
	XORQ  nameKey_length(BX), DX
	COMPARE_SAMPLE(rHead, sample_head)
	COMPARE_SAMPLE(rMiddle, sample_middle)
	COMPARE_SAMPLE(rTail, sample_tail)
	JNZ   collision
	MOVQ  nameKey_field(BX), rField
	ADDQ  length-8(SP), rAt
	ADDQ  $3, rAt                    // two quotes and a colon
	JMP   afterColon

	// CX = (CX+1) % len(object.slots)
collision:
	MOVQ object-16(SP), AX
	MOVQ (structPlan_slots+8)(AX), DX
	DECQ DX
	INCQ CX
	ANDQ DX, CX
	JMP  probe

	// The table lacks the name. Its value is passed, unless the name may match by folding or is an error.
unknown:
	ORQ   rMiddle, rHead
	ORQ   rTail, rHead
	MOVQ  $const_highBits, DX
	TESTQ DX, rHead
	JNZ   leaveAtKey
	CMPB  structPlan_tableIsFinal(AX), $0
	JEQ   leaveAtKey
	TESTB $const_RejectUnknown, decoder_Flags(rDecoder)
	JNZ   leaveAtKey
	CMPB  NAMES(names_on), $0
	JNE   logUnknown

unknownLogged:
	ADDQ length-8(SP), rAt
	ADDQ $3, rAt
	PASS_BLANK(unwanted)

	// AX = the value's first four bytes. A short string without escapes is passed here.
	MOVL NEXT_BYTE, AX
	CMPB AX, $'"'
	JNE  unwantedLiteral
	LEAQ 1(rAt), BX
	NEXT_BIT(index_Stops, BX)
	JCS  leaveAtUnknown
	ADDQ CX, BX
	CMPB (rText)(BX*1), $'"'
	JNE  leaveAtUnknown
	LEAQ 1(BX), rAt
	JMP  separator

	// BX = the end of null, true or false
unwantedLiteral:
	LEAQ 4(rAt), BX
	CMPL AX, $const_nullWord
	JEQ  unwantedEnd
	CMPL AX, $const_trueWord
	JEQ  unwantedEnd
	CMPB AX, $'f'
	JNE  unwantedNumber
	INCQ BX
	CMPL 1(rText)(rAt*1), $const_alseWord
	JEQ  unwantedEnd

leaveAtUnknown:
	RETURN_AT(const_atUnknown)

unwantedNumber:
	MOVQ rAt, BX
	PASS_DIGITS(leaveAtUnknown)

unwantedEnd:
	MOVQ BX, rAt
	JMP  separator

	// decoder.logUnknown, unless the log is full. AX = 1 if this is the object's first unknown member.
logUnknown:
	MOVQ NAMES(names_log+8), CX
	CMPQ CX, NAMES(names_log+16)
	JEQ  leaveAtKey
	MOVQ run_had(rRun), BX
	MOVQ (BX), DX
	XORL AX, AX
	BTSQ $const_unknownMember, DX
	SETCC AX
	MOVQ DX, (BX)
	MOVQ rAt, DX
	SHLQ $const_nameOffsetShift, DX
	ADDQ DX, AX
	MOVQ decoder_depth(rDecoder), DX
	LEAQ (AX)(DX*2), AX
	MOVQ NAMES(names_log), DX
	MOVQ AX, (DX)(CX*8)
	INCQ CX
	MOVQ CX, NAMES(names_log+8)
	JMP  unknownLogged

leaveAtKey:
	RETURN_AT(const_atKey)
