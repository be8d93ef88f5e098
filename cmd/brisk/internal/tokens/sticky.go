package tokens

import "io"

// A StickyReader repeats the first error of Src, so that a look ahead can't use it up.
type StickyReader struct {
	Src   io.Reader
	Count int64 // of the bytes read
	err   error
}

func (r *StickyReader) Read(p []byte) (n int, _ error) {
	if r.err == nil {
		n, r.err = r.Src.Read(p)
		r.Count += int64(n)
	}
	return n, r.err
}
