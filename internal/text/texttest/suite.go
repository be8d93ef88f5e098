package texttest

import (
	"bytes"
	"flag"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var rounds = flag.Int("text.rounds", 2500, "how many inputs each property test of a text codec makes")

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// randomData returns n bytes, in which there may be runs of zeros or ones.
func randomData(r *rand.Rand, n int) []byte {
	data := make([]byte, n)
	for i := range data {
		data[i] = byte(r.Uint32())
	}
	for range r.IntN(2) * r.IntN(4) {
		at := r.IntN(n + 1)
		copy(data[at:], bytes.Repeat([]byte{pick[byte](r, 0, 0, 0xff)}, r.IntN(1<<r.IntN(12))))
	}
	return data
}

// Text returns the text of data, by the standard codec.
func (p Pair) Text(data []byte) []byte {
	text := make([]byte, p.Standard.EncodedLen(len(data)))
	return text[:p.Standard.Encode(text, data)]
}

// rough returns text as it is, or in lines, or damaged, or both. Damage favours the end.
func rough(r *rand.Rand, text []byte) []byte {
	if r.IntN(3) == 0 {
		var lines []byte
		end := pick(r, "\n", "\r\n", "\r")
		for line := range slices.Chunk(text, pick(r, 64, 76, 1+r.IntN(9), 1+r.IntN(3000))) {
			lines = append(append(lines, line...), end...)
		}
		text = lines
	}
	for range r.IntN(2) * (1 + r.IntN(3)) {
		at := len(text) - r.IntN(min(len(text), pick(r, 3, 10, len(text)))+1)
		switch c := pick(r, '=', '=', '*', '\n', '\r', ' ', 'z', 'B', 0xff, byte(r.Uint32())); r.IntN(6) {
		case 0:
			text = text[:at]
		case 1:
			text = append(text, text[at:]...)
		case 2:
			text = slices.Insert(text, at, bytes.Repeat([]byte{c}, pick(r, 1, 1, 1, 2, 6, r.IntN(9), r.IntN(1<<r.IntN(13))))...)
		case 3:
			text = slices.Delete(text, at, min(at+1, len(text)))
		default:
			copy(text[at:], []byte{c})
		}
	}
	return text
}

// Properties compares the pairs on seeded inputs: good, wrapped and damaged.
func Properties(t *testing.T, pairs ...Pair) {
	r, n := rand.New(rand.NewPCG(1, 2)), *rounds
	if testing.Short() {
		n /= 25
	}
	for round := range n {
		size := r.IntN(pick(r, 8, 8, 40, 40, 100, 100, 400, 400, 4000))
		if round%1250 >= 1248 { // long enough to take several calls of a kernel
			size = 250_000 + r.IntN(100)
		}
		p, data := pairs[round%len(pairs)], randomData(r, size)
		p.Compare(t, data, rough(r, p.Text(data)), r.Uint64())
	}
}

// Fuzz compares the pairs on the fuzzer's input as it is, and on a rough text of it.
func Fuzz(f *testing.F, pairs ...Pair) {
	r := rand.New(rand.NewPCG(1, 2))
	for i, p := range pairs {
		f.Add(p.Text(randomData(r, 1+i)), uint8(i), uint64(i))
		f.Add(p.Text(randomData(r, 200+i)), uint8(i), uint64(i))
	}
	f.Fuzz(func(t *testing.T, input []byte, pair uint8, seed uint64) {
		p := pairs[int(pair)%len(pairs)]
		p.Compare(t, input, input, seed)
		p.Compare(t, nil, rough(rand.New(rand.NewPCG(seed, 1)), p.Text(input)), seed)
	})
}

// NoAllocations fails the test if f allocates.
func NoAllocations(t *testing.T, f func()) {
	t.Helper()
	if n := testing.AllocsPerRun(5, f); n != 0 {
		t.Errorf("%v allocations, want none", n)
	}
}

// FlatMemory checks that p's streams allocate nothing once they are open, however much passes through.
func FlatMemory(t *testing.T, p Pair) {
	data := randomData(rand.New(rand.NewPCG(1, 2)), 60<<10) // whole groups in every codec
	text, back, r := p.Text(data), make([]byte, len(data)), new(bytes.Reader)
	encoder, decoder := p.Ours.NewEncoder(io.Discard), p.Ours.NewDecoder(r)
	NoAllocations(t, func() {
		r.Reset(text)
		_, writeErr := encoder.Write(data)
		if _, err := io.ReadFull(decoder, back); err != nil || writeErr != nil || !bytes.Equal(back, data) {
			t.Fatal("the data didn't come back:", writeErr, err)
		}
	})
}

// SameNames checks that the package under test exports just what the standard one at path does.
func SameNames(t *testing.T, path string) {
	if testing.Short() {
		t.Skip("parses source files")
	}
	if got, want := exported(t, "."), exported(t, path); !slices.Equal(got, want) || len(got) == 0 {
		t.Errorf("exports %v, want %v", got, want)
	}
}

// exported lists a package's exported names, with the methods of its Encoding.
func exported(t *testing.T, path string) (names []string) {
	pkg, err := build.Import(path, ".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Recv == nil || strings.HasSuffix(types.ExprString(node.Recv.List[0].Type), "Encoding") {
					names = append(names, node.Name.Name)
				}
			case *ast.TypeSpec:
				names = append(names, node.Name.Name)
			case *ast.ValueSpec:
				for _, name := range node.Names {
					names = append(names, name.Name)
				}
			default:
				return true
			}
			return false
		})
	}
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return !token.IsExported(name) })
}

// Panic returns what f panics with, or nil.
func Panic(f func()) (value any) {
	defer func() { value = recover() }()
	f()
	return nil
}
