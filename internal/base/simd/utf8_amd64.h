// The UTF-8 check that the index and quote kernels share.

#define VEC(name) ·vec+name(SB)

// LOAD_UTF8_256 fills Y7 to Y10.
#define LOAD_UTF8_256 \
	VMOVDQU VEC(vectors_firstHigh), Y7  \
	VMOVDQU VEC(vectors_firstLow), Y8   \
	VMOVDQU VEC(vectors_secondHigh), Y9 \
	VMOVDQU VEC(vectors_nibble), Y10

// UTF8_256 leaves in Y2 the errors of cur, which follows prev, and in Y3 the bytes of cur
// moved on by one. It clobbers Y4 and Y6.
#define UTF8_256(cur, prev) \
	VPERM2I128 $0x21, cur, prev, Y2        \
	VPALIGNR   $15, Y2, cur, Y3            \
	VPALIGNR   $14, Y2, cur, Y4            \
	VPALIGNR   $13, Y2, cur, Y2            \
	VPSUBUSB   VEC(vectors_third), Y4, Y4  \
	VPSUBUSB   VEC(vectors_fourth), Y2, Y2 \
	VPOR       Y4, Y2, Y2                  \
	VPAND      VEC(vectors_sign), Y2, Y2   \
	VPSRLW     $4, Y3, Y4                  \
	VPAND      Y10, Y4, Y4                 \
	VPSHUFB    Y4, Y7, Y4                  \
	VPAND      Y10, Y3, Y6                 \
	VPSHUFB    Y6, Y8, Y6                  \
	VPAND      Y4, Y6, Y6                  \
	VPSRLW     $4, cur, Y4                 \
	VPAND      Y10, Y4, Y4                 \
	VPSHUFB    Y4, Y9, Y4                  \
	VPAND      Y4, Y6, Y6                  \
	VPXOR      Y6, Y2, Y2

// LOAD_UTF8_512 fills Z25 to Z31.
#define LOAD_UTF8_512 \
	VBROADCASTI32X4 VEC(vectors_firstHigh), Z25  \
	VBROADCASTI32X4 VEC(vectors_firstLow), Z26   \
	VBROADCASTI32X4 VEC(vectors_secondHigh), Z27 \
	VPBROADCASTD    VEC(vectors_nibble), Z28     \
	VPBROADCASTD    VEC(vectors_third), Z29      \
	VPBROADCASTD    VEC(vectors_fourth), Z30     \
	VPBROADCASTD    VEC(vectors_sign), Z31

// UTF8_512 leaves in Z18 the errors of Z16, which follows Z17, and in Z19 the bytes of Z16
// moved on by one. It clobbers Z17 and Z20.
#define UTF8_512 \
	VALIGNQ    $6, Z17, Z16, Z18     \
	VPALIGNR   $15, Z18, Z16, Z19    \
	VPALIGNR   $14, Z18, Z16, Z20    \
	VPALIGNR   $13, Z18, Z16, Z18    \
	VPSUBUSB   Z29, Z20, Z20         \
	VPSUBUSB   Z30, Z18, Z18         \
	VPTERNLOGD $0xa8, Z31, Z20, Z18  \
	VPSRLW     $4, Z19, Z20          \
	VPANDD     Z28, Z20, Z20         \
	VPSHUFB    Z20, Z25, Z20         \
	VPANDD     Z28, Z19, Z17         \
	VPSHUFB    Z17, Z26, Z17         \
	VPANDD     Z17, Z20, Z20         \
	VPSRLW     $4, Z16, Z17          \
	VPANDD     Z28, Z17, Z17         \
	VPSHUFB    Z17, Z27, Z17         \
	VPTERNLOGD $0x78, Z17, Z20, Z18

// LOAD_TAIL_256 loads the n < 32 bytes at src into Y0, followed by zeros. Close to the end
// of a page they go one by one through the 32 bytes at spare. It clobbers t, u and Y0 only.
#define LOAD_TAIL_256(src, n, spare, t, u, bytes, load, done) \
	VPXOR   Y0, Y0, Y0                      \
	TESTQ   n, n                            \
	JZ      done                            \
	MOVQ    src, u                          \
	MOVL    src, t                          \
	ANDL    $4095, t                        \
	CMPL    t, $(4096-32)                   \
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
	SUBQ    n, t                            \
	VMOVDQU (u), Y0                         \
	VPAND   (t), Y0, Y0                     \
done:
