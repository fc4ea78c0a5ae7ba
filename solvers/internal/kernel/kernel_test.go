package kernel

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

// The exported kernels are the assembly where the processor has AVX2, and are held to their twins.
// Elsewhere both sides are the twin, which the tests of the solvers check.

func randomCells(rng *rand.Rand, n int) []byte {
	cells, walls := make([]byte, n), rng.IntN(50)
	for i := range cells {
		switch roll := rng.IntN(100); {
		case roll < walls:
			cells[i] = '#'
		case roll < 96:
			cells[i] = '.'
		default:
			cells[i] = "@azAZ"[rng.IntN(5)]
		}
	}
	return cells
}

func randomWords(rng *rand.Rand, n int) []uint64 {
	words := make([]uint64, n)
	for i := range words {
		words[i] = rng.Uint64() & rng.Uint64()
	}
	return words
}

func TestSweep(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for n := range 70 {
		const guard = 4
		gap := 1 + rng.IntN(20)
		got, mask, src := randomWords(rng, n+2*guard), randomWords(rng, n), randomWords(rng, n+2*gap+1)
		want := slices.Clone(got)
		Sweep(got[guard:][:n], mask, src, gap)
		if sweepGo(want[guard:][:n], mask, src, gap); !slices.Equal(got, want) {
			t.Fatalf("%d words with gap %d: got %x, want %x", n, gap, got, want)
		}
	}
}

func TestLink(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	for n := 1; n < 300; n++ {
		stride := 1 + rng.IntN(40)
		cells, words := randomCells(rng, n+2*stride), (n+LinkBlock-1)/LinkBlock
		got, want := bytes.Repeat([]byte{0xee}, len(cells)), bytes.Repeat([]byte{0xee}, len(cells))
		gotEnds, wantEnds := slices.Repeat([]uint32{7}, words+1), slices.Repeat([]uint32{7}, words+1)
		Link(got, gotEnds, cells, stride)
		linkGo(want[stride:][:n], wantEnds[:words], cells, stride)
		if !bytes.Equal(got, want) || !slices.Equal(gotEnds, wantEnds) {
			t.Fatalf("%q with stride %d: got %x, %x; want %x, %x", cells, stride, got, gotEnds, want, wantEnds)
		}
	}
}

func TestScan(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	var got Board // is used again, so it has the cells of larger grids past the end
	for _, rows := range rng.Perm(Side) {
		for _, cols := range rng.Perm(Side) {
			cells := randomCells(rng, (rows+1)*(cols+1))
			var want Board
			copy(want.Cells[:], cells)
			gotRows, wantRows := got.Scan(string(cells), rows+1, cols+1), want.scanGo(rows+1, cols+1)
			if gotRows != wantRows || got.open != want.open || !slices.Equal(got.Pieces[:rows+1], want.Pieces[:rows+1]) {
				t.Fatalf("%dx%d %q: the boards differ", rows+1, cols+1, cells)
			}
		}
	}
}

func farGraph() (g Graph) {
	for from := range g {
		for to := range g {
			if from != to {
				g[from][to] = Far
			}
		}
	}
	return g
}

func TestFlood(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 0))
	for range 3000 {
		rows, cols := 4+rng.IntN(Side-3), 4+rng.IntN(Side-3)
		cells := randomCells(rng, rows*cols)
		places := rng.Perm(rows * cols)[:Points]
		for _, at := range places {
			cells[at] = '.'
		}
		var b Board
		b.Scan(string(cells), rows, cols)
		for point, at := range places {
			spot := SpotAt(uint(at/cols), uint(at%cols))
			if b.Place(point, spot); point >= FirstLock {
				b.Close(spot)
			}
		}
		sources := [2]int{rng.IntN(Points), rng.IntN(Points)}
		wanted := rng.Uint32() &^ (1<<sources[0] | 1<<(16+sources[1]))
		got := farGraph()
		reached, ok := b.Flood(&got, sources[0], sources[1], wanted)
		for i, from := range sources {
			want := farGraph()
			b.floodGo(&want, from, ^uint16(1<<from))
			for to, distance := range got[from] {
				bit := uint32(1) << (16*i + to)
				if !ok || distance != want[from][to] && (wanted&bit != 0 || distance != Far) || reached&wanted&bit != 0 != (wanted&bit != 0 && distance != Far) {
					t.Fatalf("%dx%d %q, points at %v: from %d got %v, %x, %v; want %v", rows, cols, cells, places, from, got[from], reached, ok, want[from])
				}
			}
		}
	}
}

func TestTours(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 0))
	gotLegs, wantLegs := new(Legs), new(Legs)
	for range 500 {
		keys, g := 1+rng.IntN(MaxKeys), farGraph()
		points := uint16(1<<keys-1) | 1<<Start | uint16(rng.IntN(1<<keys))<<FirstLock
		least := 1 + rng.IntN(40)
		for from := range Points {
			for to := range from {
				if points>>from&(points>>to)&1 != 0 && rng.IntN(8) != 0 {
					g[from][to] = uint16(least + rng.IntN(40))
					g[to][from] = g[from][to]
				}
			}
		}
		useful := g.Shortcuts(points)
		if want := g.shortcutsGo(points); useful != want {
			t.Fatalf("shortcuts of %v: got %b, want %b", g, useful, want)
		}
		gotLegs[0], wantLegs[0] = g, g
		gotLegs.Open(keys, useful)
		if wantLegs.openGo(keys, useful); *gotLegs != *wantLegs {
			t.Fatalf("legs of %v differ", g)
		}
		var got, want Tours
		got.Shortest(gotLegs, keys, useful)
		want[0] = got[0]
		if want.extendGo(wantLegs, 1<<keys-1, useful); got != want {
			t.Fatalf("tours of %v: got %v, want %v", g, got, want)
		}
	}
}
