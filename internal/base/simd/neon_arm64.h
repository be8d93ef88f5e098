// What the NEON kernels share. These registers hold constants wherever a macro is used:
//
// V31 each lane's bit   V30 0x0f   V29 0x80   V24 to V28 those of the UTF-8 check

#define LOAD_CONSTANT(table, offset, v) \
	MOVD  $table+offset(SB), R17 \
	VLD1  (R17), [v.B16]

#define LOAD_BASICS \
	LOAD_CONSTANT(·lanes, laneTables_bit, V31) \
	VMOVI $0x0f, V30.B16                       \
	VMOVI $0x80, V29.B16

// FOLD adds the lanes of two vectors, two by two, into a. Three folds turn eight lanes,
// each with only its own bit, into a byte of a bitmap.
#define FOLD(a, b) VADDP b.B16, a.B16, a.B16

// ANY leaves in R16 what is zero only if v is. It clobbers R17.
#define ANY(v) \
	VMOV v.D[0], R16 \
	VMOV v.D[1], R17 \
	ORR  R17, R16

// IN_TABLE sets the lanes of out where table has the byte of text at its low nibble.
#define IN_TABLE(text, table, out) \
	VAND  V30.B16, text.B16, out.B16     \
	VTBL  out.B16, [table.B16], out.B16  \
	VCMEQ text.B16, out.B16, out.B16

// LOAD_TAIL loads the 0 < n < 16 bytes at src into v, followed by zeros. Close to the end of a
// page it loads the 16 bytes that end with them, and moves them down. It clobbers t, R16 and R17.
#define LOAD_TAIL(src, n, v, t) \
	AND   $4095, src, R16                     \
	CMP   $(4096-16), R16                     \
	SUB   $16, n, R16                         \
	CSEL  HI, R16, ZR, R16                    \
	ADD   R16, src, R17                       \
	VLD1  (R17), [v.B16]                      \
	MOVD  $·lanes+laneTables_number(SB), R17  \
	SUB   R16, R17                            \
	VLD1  (R17), [t.B16]                      \
	VTBL  t.B16, [v.B16], v.B16               \
	MOVD  $·vec+(vectors_window+32)(SB), R17  \
	SUB   n, R17                              \
	VLD1  (R17), [t.B16]                      \
	VAND  t.B16, v.B16, v.B16

#define LOAD_UTF8 \
	LOAD_CONSTANT(·vec, vectors_firstHigh, V24)  \
	LOAD_CONSTANT(·vec, vectors_firstLow, V25)   \
	LOAD_CONSTANT(·vec, vectors_secondHigh, V26) \
	VMOVI $(0xe0-0x80), V27.B16                  \
	VMOVI $(0xf0-0x80), V28.B16

// UTF8 leaves in V12 the errors of cur, which follows prev, and in V13 the bytes of cur moved
// on by one. It clobbers V14 and V15. A maximum before a subtraction makes that saturate.
#define UTF8(cur, prev) \
	VEXT  $15, cur.B16, prev.B16, V13.B16 \
	VEXT  $14, cur.B16, prev.B16, V14.B16 \
	VEXT  $13, cur.B16, prev.B16, V12.B16 \
	VUMAX V27.B16, V14.B16, V14.B16       \
	VSUB  V27.B16, V14.B16, V14.B16       \
	VUMAX V28.B16, V12.B16, V12.B16       \
	VSUB  V28.B16, V12.B16, V12.B16       \
	VORR  V14.B16, V12.B16, V12.B16       \
	VAND  V29.B16, V12.B16, V12.B16       \
	VUSHR $4, V13.B16, V14.B16            \
	VTBL  V14.B16, [V24.B16], V14.B16     \
	VAND  V30.B16, V13.B16, V15.B16       \
	VTBL  V15.B16, [V25.B16], V15.B16     \
	VAND  V14.B16, V15.B16, V15.B16       \
	VUSHR $4, cur.B16, V14.B16            \
	VTBL  V14.B16, [V26.B16], V14.B16     \
	VAND  V14.B16, V15.B16, V15.B16       \
	VEOR  V15.B16, V12.B16, V12.B16
