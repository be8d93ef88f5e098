//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"

// These registers last throughout. AX, BX and Y0 to Y2 are scratch.
#define rData   SI  // the caller's own bytes, which have no padding
#define rAt     DI  // the offset of what comes next
#define rLast   R8  // the last offset from which it may load
#define rLength R9  // of the wanted name
#define rResume R10 // where Go is to go on: the start of the member or value at hand

// Each has one byte in every lane, but for the last two.
#define yQuotes      Y8
#define yBackslashes Y9
#define yMinuses     Y10
#define yBraces      Y11
#define ySpaceTable  Y12
#define yName        Y13

// A load takes a vector, and up to four bytes after what it finds are looked at.
#define LOOKAHEAD 36

// Two bytes of text, as little-endian words.
#define QUOTE_COLON 0x3a22
#define QUOTE_COMMA 0x2c22

// FIND_STOP looks in Y0 for a quote or a backslash. Out: AX, its offset; if there is none, AX is 32
// and the carry is set. Clobbers Y1 and Y2.
#define FIND_STOP \
	VPCMPEQB  Y0, yQuotes, Y1      \
	VPCMPEQB  Y0, yBackslashes, Y2 \
	VPOR      Y1, Y2, Y1           \
	VPMOVMSKB Y1, AX               \
	TZCNTL    AX, AX

// LOAD_NEXT loads Y0 from rAt. Exits to outside near the end of the data or of the quantum.
#define LOAD_NEXT(outside) \
	CMPQ    rAt, rLast         \
	JGT     outside            \
	VMOVDQU (rData)(rAt*1), Y0

// func seekVector(data []byte, i int, name *[32]byte, length int) (at int, s state)
//
// It is the loop of seekMember.
TEXT ·seekVector(SB), NOSPLIT, $0-57
	MOVQ           data_base+0(FP), rData
	MOVQ           data_len+8(FP), rLast
	MOVQ           i+24(FP), rAt
	MOVQ           name+32(FP), AX
	MOVQ           length+40(FP), rLength
	VMOVDQU        (AX), yName
	SUBQ           $LOOKAHEAD, rLast
	LEAQ           const_quantum(rAt), AX
	CMPQ           AX, rLast
	CMOVQLT        AX, rLast
	VPBROADCASTB   bytes<>+0(SB), yQuotes
	VPBROADCASTB   bytes<>+1(SB), yBackslashes
	VPBROADCASTB   bytes<>+2(SB), yMinuses
	VPBROADCASTB   bytes<>+3(SB), yBraces
	VBROADCASTI128 whiteSpace<>(SB), ySpaceTable

	// i = skipSpace(data, i), which must lead to a quote
member:
	MOVQ      rAt, rResume
	LOAD_NEXT(leaveAtKey)
	VPSHUFB   Y0, ySpaceTable, Y1
	VPCMPEQB  Y0, Y1, Y1
	VPMOVMSKB Y1, AX
	NOTL      AX
	TZCNTL    AX, AX
	CMPB      (rData)(rAt*1), $'"'
	JEQ       key
	ADDQ      AX, rAt
	CMPB      (rData)(rAt*1), $'"'
	JNE       leaveAtKey

	// passName: AX = the length of a name without escapes; a colon and perhaps a space follow
key:
	INCQ      rAt
	LOAD_NEXT(leaveAtKey)
	FIND_STOP
	JCS       leaveAtKey
	ADDQ      AX, rAt
	CMPW      (rData)(rAt*1), $QUOTE_COLON
	JNE       leaveAtKey
	ADDQ      $2, rAt
	CMPB      (rData)(rAt*1), $' '
	JNE       compare
	INCQ      rAt

	// if key == name { return i, atColon }
compare:
	MOVQ      rAt, rResume
	CMPQ      AX, rLength
	JNE       value
	VPCMPEQB  Y0, yName, Y1
	VPMOVMSKB Y1, BX
	NOTL      BX
	BZHIL     AX, BX, BX
	JNZ       value
	MOVB      $const_atColon, s+56(FP)
	JMP       leave

	// passElement, for a string without escapes or a scalar, with the comma right after it
value:
	MOVBLZX (rData)(rAt*1), AX
	CMPL    AX, $'"'
	JNE     scalar
	INCQ    rAt

string:
	LOAD_NEXT(leaveAtValue)
	FIND_STOP
	LEAQ (rAt)(AX*1), rAt
	JCS  string
	CMPW (rData)(rAt*1), $QUOTE_COMMA
	JNE  leaveAtValue
	ADDQ $2, rAt
	JMP  member

	// Arrays and objects are left to Go.
	// A number or literal ends at a closing brace, or at a byte up to the comma.
scalar:
	ORL       $0x20, AX
	CMPL      AX, $'{'
	JEQ       leaveAtValue
	LOAD_NEXT(leaveAtValue)
	VPCMPGTB  Y0, yMinuses, Y1
	VPCMPEQB  Y0, yBraces, Y2
	VPOR      Y1, Y2, Y1
	VPMOVMSKB Y1, AX
	TZCNTL    AX, AX
	JBE       leaveAtValue
	LEAQ      1(rAt)(AX*1), rAt
	CMPB      -1(rData)(rAt*1), $','
	JEQ       member

leaveAtValue:
	MOVB $const_atValue, s+56(FP)
	JMP  leave

leaveAtKey:
	MOVB $const_atKey, s+56(FP)

leave:
	MOVQ rResume, at+48(FP)
	VZEROUPPER
	RET

DATA bytes<>+0(SB)/4, $"\"\\-}"
GLOBL bytes<>(SB), RODATA|NOPTR, $4

// Each white-space byte stands at its low nibble.
DATA whiteSpace<>+0(SB)/16, $" \x00\x00\x00\x00\x00\x00\x00\x00\t\n\x00\x00\r\x00\x00"
GLOBL whiteSpace<>(SB), RODATA|NOPTR, $16
