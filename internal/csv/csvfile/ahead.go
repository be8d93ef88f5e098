package csvfile

import "iter"

// How far a Reader looks ahead, give or take a row. It goes the long way only to avoid an error.
const (
	shortLook = 16 << 10
	longLook  = 1 << 20
)

// A place is where a record starts.
type place struct {
	offset      int64
	rows, lines int
}

func (r *Reader) here() place { return place{r.offset(), r.rows, r.lines} }

// hold keeps the text from here on until release, so that goTo can go back.
func (r *Reader) hold() place {
	r.window.Start, r.keep = r.pos, true
	return r.here()
}

func (r *Reader) release() { r.keep = false }

func (r *Reader) goTo(p place) { r.pos, r.rows, r.lines = int(p.offset-r.window.Base), p.rows, p.lines }

// scout returns a Reader of the rows that come next, which consumes nothing of r. It lasts until r reads on.
func (r *Reader) scout() *Reader {
	r.split.Drop()
	return &Reader{AllowUnnamed: r.AllowUnnamed, input: newInput(&peeker{in: &r.input}), layout: r.layout, rows: r.rows, lines: r.lines, started: true}
}

// A peeker reads the text of an input, and leaves it there.
type peeker struct {
	in   *input
	done int
}

func (p *peeker) Read(dst []byte) (int, error) {
	if p.in.peek(p.done) == endOfText {
		return 0, p.in.window.Err
	}
	n := copy(dst, p.in.rest()[p.done:])
	p.done += n
	return n, nil
}

// ahead yields the sound rows in about the next size bytes, and consumes none. The last row of Next stays as it is.
func (r *Reader) ahead(size int64) iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		r.inUse = r.row.Text != nil
		defer func() { r.inUse = false }()
		scout := r.scout()
		for scout.offset() < size && !scout.Failed() {
			if row, err := scout.Next(); err == nil && !yield(row) {
				return
			}
		}
	}
}
