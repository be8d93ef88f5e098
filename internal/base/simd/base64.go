package simd

// Base64Slack is how many bytes EncodeBase64 may write after its result.
const Base64Slack = 32

var stdBase64 = NewAlphabet("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", '=')

// Base64Len returns the length of the padded base64 of n bytes.
func Base64Len(n int) int { return (n + 2) / 3 * 4 }

// EncodeBase64 writes src to dst in the standard alphabet, with padding. It may use
// Base64Slack more bytes of dst.
func EncodeBase64(dst, src []byte) { stdBase64.Encode(dst[:Base64Len(len(src)):len(dst)], src) }

// DecodedBase64Len returns how many bytes src holds, if it is padded base64 on one line.
func DecodedBase64Len(src []byte) int {
	n := len(src) / 4 * 3
	if n > 0 && src[len(src)-1] == '=' {
		if n--; src[len(src)-2] == '=' {
			n--
		}
	}
	return n
}

// DecodeBase64 fills out, whose length is DecodedBase64Len(text). It reports whether text is padded
// base64 in the standard alphabet, on one line.
func DecodeBase64(out, text []byte) bool {
	letters := len(out) + len(text)>>2 // each group has one letter more than it has bytes
	return len(text)&3 == 0 && stdBase64.Decode(out, text[:letters]) == letters
}
