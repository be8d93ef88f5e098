// The UTF-8 check that the index, quote and text kernels share. Type vectors explains its tables.
// For each byte, with the three before it:
//
//	pair := firstHigh[before1>>4] & firstLow[before1&15] & secondHigh[c>>4]
//	mustBeTail := (before2 >= 0xe0 || before3 >= 0xf0) ? 0x80 : 0
//	errors := pair ^ mustBeTail
//
// The top bit of pair means two continuation bytes in a row, which is right just where mustBeTail says.

#define VEC(name) ·vec+name(SB)

#define PAGE 4096 // the least size of one

// What LOAD_UTF8_256 fills.
#define yFirstHigh  Y7
#define yFirstLow   Y8
#define ySecondHigh Y9
#define yNibble     Y10

// What LOAD_UTF8_512 fills.
#define zFirstHigh  Z25
#define zFirstLow   Z26
#define zSecondHigh Z27
#define zNibble     Z28
#define zThird      Z29
#define zFourth     Z30
#define zSign       Z31

// The inputs of UTF8_512.
#define zBlock    Z16
#define zPrevious Z17 // the block before

// Truth tables for VPTERNLOGD c, b, a.
#define A_OR_B_AND_C  0xa8 // (a | b) & c
#define A_XOR_B_AND_C 0x78 // a ^ (b & c)

#define LOAD_UTF8_256 \
	VMOVDQU VEC(vectors_firstHigh), yFirstHigh   \
	VMOVDQU VEC(vectors_firstLow), yFirstLow     \
	VMOVDQU VEC(vectors_secondHigh), ySecondHigh \
	VMOVDQU VEC(vectors_nibble), yNibble

// UTF8_256 checks the 32 bytes cur, which follow prev.
// Out: Y2, zero where there is no error; Y3, the byte before each of cur. Clobbers Y4 and Y6.
#define UTF8_256(cur, prev) \
	VPERM2I128 $0x21, cur, prev, Y2        \ // the 16 bytes before each half
	VPALIGNR   $15, Y2, cur, Y3            \ // before1
	VPALIGNR   $14, Y2, cur, Y4            \ // before2
	VPALIGNR   $13, Y2, cur, Y2            \ // before3
	VPSUBUSB   VEC(vectors_third), Y4, Y4  \
	VPSUBUSB   VEC(vectors_fourth), Y2, Y2 \
	VPOR       Y4, Y2, Y2                  \
	VPAND      VEC(vectors_sign), Y2, Y2   \ // mustBeTail
	VPSRLW     $4, Y3, Y4                  \
	VPAND      yNibble, Y4, Y4             \
	VPSHUFB    Y4, yFirstHigh, Y4          \
	VPAND      yNibble, Y3, Y6             \
	VPSHUFB    Y6, yFirstLow, Y6           \
	VPAND      Y4, Y6, Y6                  \ // what before1 allows
	VPSRLW     $4, cur, Y4                 \
	VPAND      yNibble, Y4, Y4             \
	VPSHUFB    Y4, ySecondHigh, Y4         \
	VPAND      Y4, Y6, Y6                  \ // pair
	VPXOR      Y6, Y2, Y2

#define LOAD_UTF8_512 \
	VBROADCASTI32X4 VEC(vectors_firstHigh), zFirstHigh   \
	VBROADCASTI32X4 VEC(vectors_firstLow), zFirstLow     \
	VBROADCASTI32X4 VEC(vectors_secondHigh), zSecondHigh \
	VPBROADCASTD    VEC(vectors_nibble), zNibble         \
	VPBROADCASTD    VEC(vectors_third), zThird           \
	VPBROADCASTD    VEC(vectors_fourth), zFourth         \
	VPBROADCASTD    VEC(vectors_sign), zSign

// UTF8_512 is UTF8_256 for zBlock and zPrevious.
// Out: Z18, the errors; Z19, the byte before each. Clobbers Z20, and Z17, which is zPrevious.
#define UTF8_512 \
	VALIGNQ    $6, zPrevious, zBlock, Z18     \ // the 16 bytes before each quarter
	VPALIGNR   $15, Z18, zBlock, Z19          \
	VPALIGNR   $14, Z18, zBlock, Z20          \
	VPALIGNR   $13, Z18, zBlock, Z18          \
	VPSUBUSB   zThird, Z20, Z20               \
	VPSUBUSB   zFourth, Z18, Z18              \
	VPTERNLOGD $A_OR_B_AND_C, zSign, Z20, Z18 \ // mustBeTail
	VPSRLW     $4, Z19, Z20                   \
	VPANDD     zNibble, Z20, Z20              \
	VPSHUFB    Z20, zFirstHigh, Z20           \
	VPANDD     zNibble, Z19, Z17              \
	VPSHUFB    Z17, zFirstLow, Z17            \
	VPANDD     Z17, Z20, Z20                  \ // what before1 allows
	VPSRLW     $4, zBlock, Z17                \
	VPANDD     zNibble, Z17, Z17              \
	VPSHUFB    Z17, zSecondHigh, Z17          \
	VPTERNLOGD $A_XOR_B_AND_C, Z17, Z20, Z18

// LOAD_TAIL_256 loads the n < 32 bytes at src into Y0, followed by zeros. Close to the end of a page
// they go one by one through the 32 bytes at spare. Clobbers the registers t and u.
// It defines the labels bytes, load and done, and falls through.
#define LOAD_TAIL_256(src, n, spare, t, u, bytes, load, done) \
	VPXOR   Y0, Y0, Y0                      \
	TESTQ   n, n                            \
	JZ      done                            \
	MOVQ    src, u                          \
	MOVL    src, t                          \
	ANDL    $(PAGE-1), t                    \
	CMPL    t, $(PAGE-32)                   \
	JBE     load                            \
	XORL    t, t                            \
bytes:                                      \
	MOVBLZX (src)(t*1), u                   \
	MOVB    u, (spare)(t*1)                 \
	INCQ    t                               \
	CMPQ    t, n                            \
	JB      bytes                           \
	MOVQ    spare, u                        \
load:                                       \
	LEAQ    ·vec+(vectors_window+32)(SB), t \
	SUBQ    n, t                            \ // a mask of the first n bytes
	VMOVDQU (u), Y0                         \
	VPAND   (t), Y0, Y0                     \
done:
