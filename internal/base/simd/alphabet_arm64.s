//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// R0  the Alphabet   R1  destination   R2  source   R3  bytes left   R4  all the bytes
//
// V0 to V3 each hold one place of 16 groups, as the structured loads and stores lay them out.
// V16 to V19 the letters, or V16 to V23 the values of ASCII.
//
// A step takes 16 groups, and a last half step 8. The arithmetic is the same for both.

#define LETTERS(v) VTBL v.B16, [V16.B16, V17.B16, V18.B16, V19.B16], v.B16

// SPELL_BASE64 turns the bytes in V0 to V2 into the letters in V0 to V3. V24 is 63.
#define SPELL_BASE64 \
	VAND  V24.B16, V2.B16, V3.B16 \
	VUSHR $6, V2.B16, V2.B16      \
	VSLI  $2, V1.B16, V2.B16      \
	VAND  V24.B16, V2.B16, V2.B16 \
	VUSHR $4, V1.B16, V1.B16      \
	VSLI  $4, V0.B16, V1.B16      \
	VAND  V24.B16, V1.B16, V1.B16 \
	VUSHR $2, V0.B16, V0.B16      \
	LETTERS(V0)                   \
	LETTERS(V1)                   \
	LETTERS(V2)                   \
	LETTERS(V3)

// SPELL_HEX turns the bytes in V0 into the letters in V0 and V1. V24 is 15.
#define SPELL_HEX \
	VAND  V24.B16, V0.B16, V1.B16   \
	VUSHR $4, V0.B16, V0.B16        \
	VTBL  V0.B16, [V16.B16], V0.B16 \
	VTBL  V1.B16, [V16.B16], V1.B16

// func encodeVector(a *Alphabet, dst, src []byte) int
TEXT ·encodeVector(SB), NOSPLIT, $0-64
	MOVD  a+0(FP), R0
	MOVD  dst_base+8(FP), R1
	MOVD  src_base+32(FP), R2
	MOVD  src_len+40(FP), R4
	MOVD  R4, R3
	ADD   $Alphabet_letters, R0, R5
	VLD1  (R5), [V16.B16, V17.B16, V18.B16, V19.B16]
	MOVBU Alphabet_bits(R0), R5
	VMOVI $15, V24.B16
	CMP   $4, R5
	BEQ   hex
	VMOVI $63, V24.B16
	CMP   $6, R5
	BNE   done

base64:
	CMP    $48, R3
	BLT    halfBase64
	VLD3.P 48(R2), [V0.B16, V1.B16, V2.B16]
	SPELL_BASE64
	VST4.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(R1)
	SUB    $48, R3
	B      base64

halfBase64:
	CMP  $24, R3
	BLT  done
	VLD3 (R2), [V0.B8, V1.B8, V2.B8]
	SPELL_BASE64
	VST4 [V0.B8, V1.B8, V2.B8, V3.B8], (R1)
	SUB  $24, R3
	B    done

hex:
	CMP    $16, R3
	BLT    halfHex
	VLD1.P 16(R2), [V0.B16]
	SPELL_HEX
	VST2.P [V0.B16, V1.B16], 32(R1)
	SUB    $16, R3
	B      hex

halfHex:
	CMP  $8, R3
	BLT  done
	VLD1 (R2), [V0.B8]
	SPELL_HEX
	VST2 [V0.B8, V1.B8], (R1)
	SUB  $8, R3

done:
	SUB  R3, R4
	MOVD R4, ret+56(FP)
	RET

// VALUES replaces the letters of v with their values. It sets the sign of V4's lane for
// a byte that is no letter or is beyond ASCII. V24 is 64.
#define VALUES(v) \
	VORR v.B16, V4.B16, V4.B16                               \
	VSUB V24.B16, v.B16, V5.B16                              \
	VTBL v.B16, [V16.B16, V17.B16, V18.B16, V19.B16], v.B16  \
	VTBX V5.B16, [V20.B16, V21.B16, V22.B16, V23.B16], v.B16 \
	VORR v.B16, V4.B16, V4.B16

// READ_BASE64 turns the letters in V0 to V3 into the bytes in V1 to V3.
#define READ_BASE64 \
	VALUES(V0)               \
	VALUES(V1)               \
	VALUES(V2)               \
	VALUES(V3)               \
	VSLI  $6, V2.B16, V3.B16 \
	VUSHR $2, V2.B16, V2.B16 \
	VSLI  $4, V1.B16, V2.B16 \
	VUSHR $4, V1.B16, V1.B16 \
	VSLI  $2, V0.B16, V1.B16

// READ_HEX turns the letters in V0 and V1 into the bytes in V1.
#define READ_HEX \
	VALUES(V0) \
	VALUES(V1) \
	VSLI $4, V0.B16, V1.B16

#define STOP_IF_BAD \
	TST $0x8080808080808080, R16 \
	BNE done

// func decodeVector(a *Alphabet, dst unsafe.Pointer, src []byte) int
TEXT ·decodeVector(SB), NOSPLIT, $0-48
	MOVD   a+0(FP), R0
	MOVD   dst+8(FP), R1
	MOVD   src_base+16(FP), R2
	MOVD   src_len+24(FP), R4
	MOVD   R4, R3
	ADD    $Alphabet_values, R0, R5
	VLD1.P 64(R5), [V16.B16, V17.B16, V18.B16, V19.B16]
	VLD1   (R5), [V20.B16, V21.B16, V22.B16, V23.B16]
	VMOVI  $64, V24.B16
	VMOVI  $0, V4.B16
	MOVBU  Alphabet_bits(R0), R5
	CMP    $4, R5
	BEQ    hex
	CMP    $6, R5
	BNE    done

base64:
	CMP    $64, R3
	BLT    halfBase64
	VLD4.P 64(R2), [V0.B16, V1.B16, V2.B16, V3.B16]
	READ_BASE64
	ANY(V4)
	STOP_IF_BAD
	VST3.P [V1.B16, V2.B16, V3.B16], 48(R1)
	SUB    $64, R3
	B      base64

halfBase64:
	CMP  $32, R3
	BLT  done
	VLD4 (R2), [V0.B8, V1.B8, V2.B8, V3.B8]
	READ_BASE64
	VMOV V4.D[0], R16
	STOP_IF_BAD
	VST3 [V1.B8, V2.B8, V3.B8], (R1)
	SUB  $32, R3
	B    done

hex:
	CMP    $32, R3
	BLT    halfHex
	VLD2.P 32(R2), [V0.B16, V1.B16]
	READ_HEX
	ANY(V4)
	STOP_IF_BAD
	VST1.P [V1.B16], 16(R1)
	SUB    $32, R3
	B      hex

halfHex:
	CMP  $16, R3
	BLT  done
	VLD2 (R2), [V0.B8, V1.B8]
	READ_HEX
	VMOV V4.D[0], R16
	STOP_IF_BAD
	VST1 [V1.B8], (R1)
	SUB  $16, R3

done:
	SUB  R3, R4
	MOVD R4, ret+40(FP)
	RET
