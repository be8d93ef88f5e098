//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"

// DI  the start of the output    R8   the struct               R11  the floor
// SI  the field's value          R9   the field                R13  the first free frame
// CX  a number or a length       R10  the next step            R14  the field's op
//                                R12  steps left, from R10 on
//
// Output grows downward, so a store may spill over what lies below it.

// The allocator puts objects of one size side by side, in the order in which they were made.
// The output goes backward, so what lies this far below an object is probably needed soon.
#define AHEAD 256

// OPEN is a part of the innermost open frame.
#define OPEN(part) (part-frame__size)(R13)

// NEXT begins the next step.
#define NEXT \
	DECQ R12 \
	JGE  step \
	JMP  finished

#define TAG_AND_NEXT \
	MOVQ field_tag(R9), AX     \
	MOVQ AX, -8(DI)            \
	SUBQ field_tagSize(R9), DI \
	NEXT

// UNLESS_WRITTEN goes to the next step if CX is a zero that the field leaves out.
#define UNLESS_WRITTEN \
	MOVBLZX field_always(R9), AX \
	ORQ     CX, AX               \
	JZ      skip

// PUSH opens a frame, or leaves the step to Go if that would be too deep. Clobbers AX, and leaves the encoder in DX.
#define PUSH \
	MOVQ e+40(FP), DX                                           \
	LEAQ (encoder_frames+(const_shallow-1)*frame__size)(DX), AX \
	CMPQ R13, AX                                                \
	JAE  decline                                                \
	MOVQ R8, frame_parent(R13)                                  \
	MOVQ R10, frame_next(R13)                                   \
	MOVQ R12, frame_left(R13)                                   \
	ADDQ $frame__size, R13

// POP goes back to the message in which the innermost frame was opened.
#define POP \
	SUBQ $frame__size, R13     \
	MOVQ frame_parent(R13), R8 \
	MOVQ frame_next(R13), R10  \
	MOVQ frame_left(R13), R12

// ZIGZAG moves the sign of CX to its lowest bit. Clobbers AX.
#define ZIGZAG \
	LEAQ (CX)(CX*1), AX \
	SARQ $63, CX        \
	XORQ AX, CX

// SPREAD moves the bits of CX that the mask covers up by some places.
#define SPREAD(mask, places) \
	MOVQ mask, AX   \
	ANDQ CX, AX     \
	XORQ AX, CX     \
	SHLQ places, AX \
	ORQ  AX, CX

// SPREAD_VARINT spreads the low 56 bits of CX, seven to a byte. Clobbers AX.
#define SPREAD_VARINT \
	SPREAD($0x00fffffff0000000, $4) \
	SPREAD($0x0fffc0000fffc000, $2) \
	SPREAD($0x3f803f803f803f80, $1)

// PUT_VARINT writes CX, which is below 2^56. Clobbers AX, BX and CX.
#define PUT_VARINT \
	SPREAD_VARINT                  \
	BSRQ  CX, BX                   \
	NOTL  BX                       \
	ANDL  $56, BX                  \
	SHLXQ BX, CX, CX               \
	MOVQ  $0x0080808080808080, AX  \
	ORQ   AX, CX                   \
	MOVQ  CX, -8(DI)               \
	SHRL  $3, BX                   \
	LEAQ  -8(DI)(BX*1), DI

// PUT_LONGEST_VARINT writes CX, whose top byte is in BX and isn't zero. That byte is the ninth
// of the varint, and if its high bit is set there is a tenth. Clobbers AX and CX.
#define PUT_LONGEST_VARINT \
	MOVB $1, -1(DI)              \
	MOVL BX, AX                  \
	SHRL $7, AX                  \
	SUBQ AX, DI                  \
	MOVB BX, -1(DI)              \
	SHLQ $8, CX                  \
	SHRQ $8, CX                  \
	SPREAD_VARINT                \
	MOVQ $0x8080808080808080, AX \
	ORQ  AX, CX                  \
	SUBQ $9, DI                  \
	MOVQ CX, (DI)

// PUT_SHORT_VARINT writes CX, which is below 2^14, with no branch on its length. Clobbers AX, BX and CX.
#define PUT_SHORT_VARINT \
	MOVL    CX, AX                \
	ANDL    $0x3f80, AX           \
	LEAL    (CX)(AX*1), BX        \ // the high seven bits move up by one
	ORL     $0x80, BX             \
	SHLL    $8, CX                \
	CMPL    AX, $1                \ // sets the carry if one byte is enough
	CMOVLCC BX, CX                \
	MOVW    CX, -2(DI)            \
	ADCQ    $-2, DI

// BELOW sets in mask a bit for each of the last CX bytes of Y0 that is from 0x80 up to a bound of leadBounds.
#define BELOW(bound, mask) \
	VPBROADCASTB ·leadBounds+bound(SB), Y1 \
	VPCMPGTB     Y0, Y1, Y1                \
	VPMOVMSKB    Y1, mask                  \
	SHLXQ        CX, mask, mask            \
	SHRQ         $32, mask

// func stepsVector(dst, p unsafe.Pointer, f *field, n int, room int, e *encoder, base int) (written, left int)
TEXT ·stepsVector(SB), NOSPLIT, $0-72
	MOVQ  dst+0(FP), DI
	MOVQ  p+8(FP), R8
	MOVQ  f+16(FP), R10
	MOVQ  n+24(FP), R12
	MOVQ  DI, R11
	SUBQ  room+32(FP), R11
	MOVQ  e+40(FP), R13
	TESTQ R13, R13
	JZ    skip

	// From here on base holds the address of its frame. Without an encoder, it and R13 are both zero.
	MOVQ   base+48(FP), AX
	IMUL3Q $frame__size, AX, AX
	IMUL3Q $frame__size, encoder_depth(R13), BX
	LEAQ   encoder_frames(R13)(AX*1), AX
	LEAQ   encoder_frames(R13)(BX*1), R13
	MOVQ   AX, base+48(FP)

	PCALIGN $32

skip:
	DECQ R12
	JL   finished

step:
	MOVQ R10, R9
	ADDQ $field__size, R10
	MOVQ field_offset(R9), SI
	ADDQ R8, SI
	CMPB field_nilable(R9), $0
	JEQ  notNil
	CMPQ (SI), $0
	JEQ  skip

notNil:
	CMPQ DI, R11
	JB   decline

value:
	MOVBLZX field_op(R9), R14
	CMPL    R14, $const_opString
	JNE     notText

text:
	MOVQ 8(SI), CX
	MOVQ (SI), SI

copy:
	LEAQ -1(CX), BX
	CMPQ BX, $32
	JAE  emptyOrLong

	// Copy the 32 bytes that end with the string, unless they may start in another page.
	TESTL     $(4096-32), SI
	JZ        nearPageStart
	VMOVDQU   -31(SI)(BX*1), Y0

loaded:
	VMOVDQU   Y0, -32(DI)
	VPMOVMSKB Y0, AX
	SHLXQ     CX, AX, AX
	SHRQ      $32, AX
	JNZ       shortBeyondASCII

short:
	SUBQ CX, DI
	DECQ DI
	MOVB CX, (DI)
	TAG_AND_NEXT

	// The 32 bytes that start with the string are in its page. They are shifted by way of the slack.
nearPageStart:
	VMOVDQU (SI), Y0
	MOVQ    DI, DX
	SUBQ    CX, DX
	VMOVDQU Y0, -32(DX)
	VMOVDQU -64(DI), Y0
	JMP     loaded

	// Text is valid if its bytes beyond ASCII are leads that any tails may follow, and just their tails.
shortBeyondASCII:
	CMPL  R14, $const_opString
	JNE   short
	BELOW(0, SI)
	BELOW(1, BX)
	BELOW(2, DX)
	XORQ  DX, BX         // C2 to DF, which lead two bytes
	XORQ  SI, AX
	XORQ  BX, AX
	LEAQ  (BX)(BX*1), R14
	BELOW(3, BX)
	BELOW(4, DX)
	XORQ  DX, BX         // E1 to EC, which lead three
	CMPQ  AX, BX
	JNE   decline
	LEAQ  (BX)(BX*1), AX
	SHLQ  $2, BX
	ORQ   AX, R14
	ORQ   BX, R14
	CMPQ  R14, SI
	JEQ   short
	JMP   decline

emptyOrLong:
	TESTQ   CX, CX
	JZ      varint
	CMPQ    CX, $const_maxVectorText
	JA      decline
	MOVQ    DI, DX
	SUBQ    CX, DX
	CMPQ    DX, R11
	JB      decline
	PREFETCHT0 -AHEAD(SI)
	VMOVDQU (SI), Y1
	VMOVDQU Y1, (DX)
	MOVQ    CX, BX

block:
	VMOVDQU   -32(SI)(BX*1), Y0
	VMOVDQU   Y0, -32(DX)(BX*1)
	VPOR      Y0, Y1, Y1
	SUBQ      $32, BX
	CMPQ      BX, $32
	JA        block
	VPMOVMSKB Y1, AX
	TESTL     AX, AX
	JZ        long
	CMPL      R14, $const_opString
	JEQ       decline

long:
	MOVQ DX, DI
	JMP  varint

notText:
	JA   wrapper
	CMPL R14, $const_opVarint64
	JNE  notVarint64
	MOVQ (SI), CX

varint:
	CMPQ CX, $(1<<14)
	JAE  longVarint
	UNLESS_WRITTEN
	PUT_SHORT_VARINT
	TAG_AND_NEXT

	// This is putAnyVarint.
longVarint:
	MOVQ  CX, BX
	SHRQ  $56, BX
	JNZ   longestVarint
	PUT_VARINT
	TAG_AND_NEXT

longestVarint:
	PUT_LONGEST_VARINT
	TAG_AND_NEXT

notVarint64:
	CMPL R14, $const_opFixed64
	JNE  notFixed64
	MOVQ (SI), CX
	UNLESS_WRITTEN
	SUBQ $8, DI
	MOVQ CX, (DI)
	TAG_AND_NEXT

notFixed64:
	CMPL    R14, $const_opBool
	JNE     notBool
	MOVBLZX (SI), CX
	MOVQ    DI, DX
	MOVB    CX, -1(DX)
	MOVQ    field_tag(R9), AX
	MOVQ    AX, -9(DX)
	SUBQ    field_tagSize(R9), DX
	DECQ    DX
	ORB     field_always(R9), CX
	CMOVQNE DX, DI
	NEXT

notBool:
	CMPL    R14, $const_opSint64
	JEQ     sint64
	CMPL    R14, $const_opResized
	JEQ     decline
	MOVLQSX (SI), CX
	CMPL    R14, $const_opInt32
	JEQ     varint
	CMPL    R14, $const_opSint32
	JEQ     zigzag
	MOVL    CX, CX
	CMPL    R14, $const_opUint32
	JEQ     varint
	UNLESS_WRITTEN
	SUBQ    $4, DI
	MOVL    CX, (DI)
	TAG_AND_NEXT

sint64:
	MOVQ (SI), CX

zigzag:
	ZIGZAG
	JMP varint

wrapper:
	CMPL R14, $const_opPointer
	JNE  notPointer

pointer:
	MOVQ  (SI), SI
	TESTQ SI, SI
	JZ    nilPointer

unwrap:
	MOVQ field_inner(R9), R9
	ADDQ field_offset(R9), SI
	JMP  value

nilPointer:
	CMPB field_always(R9), $0
	JEQ  skip
	JMP  decline

notPointer:
	CMPL R14, $const_opMessage
	JNE  notMessage
	PUSH
	MOVQ $0, OPEN(frame_remaining)
	MOVQ SI, R8

	// R9 is the field of the message at R8, and DX the encoder.
open:
	PREFETCHT0 -AHEAD(R8)
	PREFETCHT0 (-AHEAD-64)(R8)
	MOVQ R9, OPEN(frame_field)
	MOVQ encoder_origin(DX), AX
	SUBQ DI, AX
	MOVQ AX, OPEN(frame_mark)
	MOVQ field_message(R9), AX
	MOVQ message_steps(AX), R10
	MOVQ (message_steps+8)(AX), R12
	NEXT

notMessage:
	CMPL R14, $const_opRawString
	JBE  text
	CMPL R14, $const_opOneof
	JNE  notOneof
	MOVQ (SI), AX
	MOVQ (field_members+8)(R9), CX
	MOVQ field_members(R9), R9
	ADDQ $8, SI

member:
	CMPQ AX, field_wrapper(R9)
	JEQ  pointer
	ADDQ $field__size, R9
	DECQ CX
	JNZ  member
	JMP  skip

notOneof:
	CMPL   R14, $const_opRepeated
	JNE    notRepeated
	CMPB   field_vector(R9), $0
	JEQ    decline
	MOVQ   8(SI), CX
	TESTQ  CX, CX
	JZ     skip
	PUSH
	MOVQ   field_inner(R9), R9
	MOVQ   R9, OPEN(frame_link)
	MOVQ   field_size(R9), R8
	IMULQ  CX, R8
	ADDQ   (SI), R8
	PREFETCHT0 -AHEAD(R8)

	// CX elements remain, which end at R8. R9 is their field, and DX the encoder.
element:
	DECQ    CX
	MOVQ    CX, OPEN(frame_remaining)
	SUBQ    field_size(R9), R8
	MOVQ    R8, OPEN(frame_element)
	CMPB    field_op(R9), $const_opMessage
	JEQ     open
	JB      simpleElement
	MOVQ    (R8), R8
	TESTQ   R8, R8
	CMOVQEQ field_empty(R9), R8
	MOVQ    field_inner(R9), R9
	JMP     open

	// A number or a string is taken as a message of one step, which has no field of its own.
simpleElement:
	MOVQ $0, OPEN(frame_field)
	MOVQ R9, R10
	XORL R12, R12
	JMP  step

notRepeated:
	CMPL    R14, $const_opPacked
	JNE     notPacked
	MOVQ    8(SI), DX                  // numbers that are left
	TESTQ   DX, DX
	JZ      skip
	MOVQ    (SI), SI
	PREFETCHT0 -AHEAD(SI)
	MOVQ    field_inner(R9), BX
	MOVBLZX field_op(BX), R14
	CMPL    R14, $const_opResized
	JEQ     decline
	LEAL    -const_opInt32(R14), AX
	CMPL    AX, $(const_opSint64-const_opInt32)
	JBE     packedVarints
	MOVQ    field_size(BX), CX         // bools and fixed numbers are the same in memory
	IMULQ   DX, CX
	JMP     copy

packedVarints:
	IMUL3Q $10, DX, AX
	ADDQ   R11, AX
	CMPQ   DI, AX
	JB     decline
	VMOVQ  DI, X2     // where the numbers end

packedVarint:
	CMPL R14, $const_opVarint64
	JNE  packedOther
	MOVQ -8(SI)(DX*8), CX

packedLoaded:
	CMPQ CX, $(1<<14)
	JAE  packedLong
	PUT_SHORT_VARINT

packedNext:
	DECQ  DX
	JNZ   packedVarint
	VMOVQ X2, CX
	SUBQ  DI, CX
	JMP   varint

packedOther:
	CMPL    R14, $const_opSint64
	JEQ     packedSint64
	MOVL    -4(SI)(DX*4), CX
	CMPL    R14, $const_opUint32
	JEQ     packedLoaded
	MOVLQSX CX, CX
	CMPL    R14, $const_opInt32
	JEQ     packedLoaded
	JMP     packedZigzag

packedSint64:
	MOVQ -8(SI)(DX*8), CX

packedZigzag:
	ZIGZAG
	JMP packedLoaded

packedLong:
	MOVQ CX, BX
	SHRQ $56, BX
	JNZ  packedLongest
	PUT_VARINT
	JMP  packedNext

packedLongest:
	PUT_LONGEST_VARINT
	JMP packedNext

notPacked:
	CMPL R14, $const_opOptional
	JNE  notOptional
	CMPB (SI), $const_present
	JEQ  unwrap
	JMP  skip

notOptional:
	CMPL R14, $const_opRequired
	JNE  decline
	CMPQ (SI), $0
	JNE  skip
	JMP  decline

	// A message has no more steps. Unless it is the outermost, it gets its length and its tag.
finished:
	CMPQ  R13, base+48(FP)
	JEQ   exit
	CMPQ  DI, R11
	JB    exit
	MOVQ  e+40(FP), DX
	MOVQ  OPEN(frame_field), R9
	TESTQ R9, R9
	JZ    closeSimple
	MOVQ  encoder_origin(DX), CX
	SUBQ  DI, CX
	SUBQ  OPEN(frame_mark), CX
	CMPQ  OPEN(frame_remaining), $0
	JNE   closeElement
	POP
	CMPQ  CX, $0x80
	JAE   varint
	UNLESS_WRITTEN
	DECQ  DI
	MOVB  CX, (DI)
	TAG_AND_NEXT

closeElement:
	CMPQ CX, $0x80
	JAE  longElement
	DECQ DI
	MOVB CX, (DI)

tagElement:
	MOVQ field_tag(R9), AX
	MOVQ AX, -8(DI)
	SUBQ field_tagSize(R9), DI

nextElement:
	MOVQ OPEN(frame_remaining), CX
	MOVQ OPEN(frame_element), R8
	MOVQ OPEN(frame_link), R9
	JMP  element

closeSimple:
	CMPQ OPEN(frame_remaining), $0
	JNE  nextElement
	POP
	NEXT

longElement:
	CMPQ CX, $(1<<14)
	JAE  longerElement
	PUT_SHORT_VARINT
	JMP  tagElement

longerElement:
	PUT_VARINT
	JMP tagElement

	// Go takes the step that was begun, from its start.
decline:
	SUBQ $field__size, R10
	INCQ R12

exit:
	MOVQ dst+0(FP), AX
	SUBQ DI, AX
	MOVQ AX, written+56(FP)
	XORL AX, AX
	TESTQ R12, R12
	CMOVQLT AX, R12
	MOVQ R12, left+64(FP)
	MOVQ e+40(FP), DX
	TESTQ DX, DX
	JZ   return
	MOVQ R8, (encoder_stop+stop_p)(DX)
	MOVQ R10, (encoder_stop+stop_step)(DX)
	LEAQ encoder_frames(DX), AX
	SUBQ AX, R13
	SHRQ $const_frameShift, R13
	MOVQ R13, encoder_depth(DX)

return:
	VZEROUPPER
	RET
