package jsondec

import (
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// scratch is where values wait until their number is known. It is empty between calls, but its
// size follows that of the largest recent input.
type scratch struct {
	slabs     mem.Slabs
	dynamic   dynamic
	seen      seenFields
	fieldSets []fieldSet // by depth, of the open structs, when names must be unique
	ends      []int      // of the elements of one array; see countedSlice
	folded    []byte     // a name in the case that fields are matched in
}

// maxIdleScratch is how much a stream may keep however little it has to decode.
const maxIdleScratch = 32 << 10

// scratchSize returns about how many bytes d holds besides its text.
func (d *decoder) scratchSize() int {
	const memberSize = int(unsafe.Sizeof(member[any]{}))
	dyn := &d.dynamic
	waiting := cap(dyn.pending) + cap(dyn.members) + cap(dyn.strings) + cap(dyn.raws) + cap(dyn.words) + cap(d.seen.words) + cap(d.ends) + cap(d.fieldSets)
	return d.slabs.Size() + waiting*memberSize + cap(d.folded) + d.ScratchSize() + d.checker.Excess()
}

// dropScratch drops the scratch space.
func (d *decoder) dropScratch() {
	d.scratch = scratch{}
	d.slabs.Share(d.has(SharedBlocks))
	d.DropScratch()
}

// stowed has the scratch space that streams have put away while they wait.
var stowed sync.Pool

// stowScratch is dropScratch for a stream, which may soon need as much again.
func (d *decoder) stowScratch() {
	d.slabs.Release()
	if d.slabs.Size() > maxIdleScratch/2 {
		stowed.Put(new(d.scratch))
	}
	d.dropScratch()
	d.checker.Trim()
}

// prepareFor takes stowed scratch space, if a value of the given size probably needs more than d has.
func (d *decoder) prepareFor(size int) {
	if size < maxIdleScratch || d.slabs.Size() > maxIdleScratch/2 {
		return
	}
	if s, ok := stowed.Get().(*scratch); ok {
		d.scratch = *s
		d.slabs.Share(d.has(SharedBlocks))
	}
}
