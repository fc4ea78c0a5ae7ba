package kernel

import (
	"bytes"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// onEachPath runs a test with each path that this processor has. The tests hold the exported kernels
// to their twins, and those with intricate twins to a plain definition.
func onEachPath(t *testing.T, test func(t *testing.T, rng *rand.Rand)) {
	for name := range EachPath {
		t.Run(name, func(t *testing.T) { test(t, rand.New(rand.NewPCG(1, 0))) })
	}
}

func TestChoose(t *testing.T) {
	highest := paths[len(paths)-1].name
	for name, want := range map[string]string{"": highest, "mmx": highest, "purego": "purego", "PureGo": "purego"} {
		if got := choose(name).name; got != want {
			t.Errorf("choose(%q) = %s, want %s", name, got, want)
		}
	}
}

func TestSurvey(t *testing.T)    { onEachPath(t, testSurvey) }
func TestSweep(t *testing.T)     { onEachPath(t, testSweep) }
func TestLink(t *testing.T)      { onEachPath(t, testLink) }
func TestScan(t *testing.T)      { onEachPath(t, testScan) }
func TestFlood(t *testing.T)     { onEachPath(t, testFlood) }
func TestLongFlood(t *testing.T) { onEachPath(t, testLongFlood) }
func TestMirror(t *testing.T)    { onEachPath(t, testMirror) }
func TestTours(t *testing.T)     { onEachPath(t, testTours) }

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

func testSurvey(t *testing.T, rng *rand.Rand) {
	for i := range 256 * 40 {
		cells := randomCells(rng, 1+rng.IntN(130))
		cells[rng.IntN(len(cells))] = byte(i)
		starts, valid := Survey(string(cells))
		if wantStarts, wantValid := surveyGo(string(cells)); starts != wantStarts || valid != wantValid {
			t.Fatalf("%q: %d starts, valid %v", cells, starts, valid)
		}
	}
}

func testSweep(t *testing.T, rng *rand.Rand) {
	for i := range 600 {
		const guard = 4
		n, gap := i/6, 1+rng.IntN(20)
		if i%2 == 1 {
			gap = Strip * (1 + rng.IntN(4))
			n = Strip * rng.IntN(20)
		}
		got, mask := randomWords(rng, n+2*guard), randomWords(rng, n)
		src := randomWords(rng, 512)[rng.IntN(2)*rng.IntN(8):] // which begins on a cache line, or not
		want := slices.Clone(got)
		var sweep Sweep
		sweep.Set(got[guard:][:n], mask, src, gap)
		sweep.Run()
		sweepGo(want[guard:][:n], mask, src, gap)
		if !slices.Equal(got, want) {
			t.Fatalf("%d words with gap %d: got %x, want %x", n, gap, got, want)
		}
	}
}

func testLink(t *testing.T, rng *rand.Rand) {
	for n := 1; n < 300; n++ {
		stride := 1 + rng.IntN(40)
		cells, words := randomCells(rng, n+2*stride), (n+LinkBlock-1)/LinkBlock
		got, want := bytes.Repeat([]byte{0xee}, len(cells)), bytes.Repeat([]byte{0xee}, len(cells))
		gotEnds, wantEnds := slices.Repeat([]uint32{7}, words+1), slices.Repeat([]uint32{7}, words+1)
		Link(got, gotEnds, cells, stride)
		clear(wantEnds[:words])
		for i := range n { // one cell at a time, which is the plainest loop of the twin
			var end [1]uint32
			linkGo(want[stride+i:][:1], end[:], cells[i:], stride)
			wantEnds[i/LinkBlock] |= end[0] << (i % LinkBlock)
		}
		if !bytes.Equal(got, want) || !slices.Equal(gotEnds, wantEnds) {
			t.Fatalf("%q with stride %d: got %x, %x; want %x, %x", cells, stride, got, gotEnds, want, wantEnds)
		}
	}
}

func testScan(t *testing.T, rng *rand.Rand) {
	const names = "@abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	var got Board // is used again, so it has the cells of larger grids past the end
	for _, size := range rng.Perm(4 * Side * Side) {
		rows, cols := 1+size/Side%Side, 1+size%Side
		cells, count := randomCells(rng, rows*cols), min(rows*cols, rng.IntN(40))
		if size < 3*Side*Side { // the others repeat pieces
			for at := range cells {
				cells[at] = min(cells[at], '.')
			}
			first := rng.IntN(len(cells) - count + 1)
			places := rng.Perm(max(count, rng.IntN(len(cells)-first+1))) // from crowded to far apart
			for i, name := range rng.Perm(len(names))[:count] {
				cells[first+places[i]] = names[name]
			}
		}
		var want Board
		wantPieces, wantOK := uint64(0), true
		for at, cell := range cells {
			spot := SpotAt(uint(at/cols), uint(at%cols))
			if cell != '#' {
				want.Place(0, spot)
				word, bit := want.locate(&want.open, 0)
				*word |= bit
			}
			if cell >= '@' {
				wantOK = wantOK && wantPieces>>(cell-'@')&1 == 0 && bits.OnesCount64(wantPieces) < maxPieces
				want.Spots[cell-'@'], wantPieces = spot, wantPieces|1<<(cell-'@')
			}
		}
		clear(got.Spots[:])
		pieces, ok := got.Scan(string(cells), cols)
		if ok != wantOK || got.open != want.open || ok && (pieces != wantPieces || got.Spots != want.Spots) {
			t.Fatalf("%dx%d %q: the boards differ", rows, cols, cells)
		}
		if open := len(cells) - bytes.Count(cells, []byte("#")); got.Floor != open {
			t.Fatalf("%q: %d open cells, want %d", cells, got.Floor, open)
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

// boardOf places a point on each of the cells given, and closes those from FirstLock on.
func boardOf(cells []byte, cols int, places []int) *Board {
	b := new(Board)
	b.Scan(string(cells), cols)
	for point, at := range places {
		spot := SpotAt(uint(at/cols), uint(at%cols))
		b.Place(point, spot)
		if point >= FirstLock {
			b.Close(spot)
		}
	}
	return b
}

// distances is a plain BFS from one of the places of boardOf.
func distances(cells []byte, cols int, places []int, source int) (row Row) {
	steps := slices.Repeat([]uint16{Far}, len(cells))
	steps[places[source]] = 0
	for queue := []int{places[source]}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		if steps[from] > 0 && slices.Index(places, from) >= FirstLock {
			continue
		}
		for _, to := range []int{from - cols, from + cols, from - 1, from + 1} {
			inside := to >= 0 && to < len(cells) && (to/cols == from/cols || to%cols == from%cols)
			if inside && cells[to] != '#' && steps[to] == Far {
				steps[to] = steps[from] + 1
				queue = append(queue, to)
			}
		}
	}
	row[NoPoint] = Far
	for point, at := range places {
		row[point] = steps[at]
	}
	return row
}

func testFlood(t *testing.T, rng *rand.Rand) {
	for range 1000 {
		rows, cols := 4+rng.IntN(Side-3), 4+rng.IntN(Side-3)
		cells, places := randomCells(rng, rows*cols), rng.Perm(rows*cols)
		if pillars := rng.IntN(6); pillars < 4 && rows*cols >= 30 { // as in a maze
			isPillar := func(at int) bool { return at/cols%2*2+at%cols%2 == pillars }
			for at := range cells {
				if isPillar(at) {
					cells[at] = '#'
				}
			}
			places = slices.DeleteFunc(places, isPillar)
		}
		places = places[:NoPoint]
		for _, at := range places {
			cells[at] = '.'
		}
		points := rng.Perm(NoPoint)[:1+rng.IntN(9)]
		var floods Floods
		for i, point := range points {
			floods.Put(uint(i), uint(point), uint16(rng.IntN(1<<NoPoint)&^(1<<point)|1<<((point+1)%NoPoint)))
		}
		got := farGraph()
		ok := boardOf(cells, cols, places).Flood(&got, &floods, uint(len(points)))
		for i, from := range points {
			wanted, found := floods.wanted[i], floods.Found[i]
			for to, want := range distances(cells, cols, places, from) {
				bit := uint16(1) << to
				right := got[from][to] == want || got[from][to] == Far && wanted&bit == 0
				if !ok || !right || (found&bit != 0) != (wanted&bit != 0 && want != Far) {
					t.Fatalf("%dx%d %q, points at %v: from %d to %d got %d, %x, %v; want %d",
						rows, cols, cells, places, from, to, got[from][to], found, ok, want)
				}
			}
		}
	}
}

// testLongFlood walks a corridor that winds through the whole board, from both colours.
func testLongFlood(t *testing.T, _ *rand.Rand) {
	cells := bytes.Repeat([]byte{'.'}, Side*Side)
	for row := 1; row < Side; row += 2 {
		copy(cells[row*Side+row/2%2:], bytes.Repeat([]byte{'#'}, Side-1))
	}
	for i := range 2 * 4 * Side {
		places := []int{i % 2, (Side-4)*Side + i/2}
		if cells[places[1]] == '#' {
			continue
		}
		got, want := farGraph(), distances(cells, Side, places, 0)[1]
		var floods Floods
		ok := boardOf(cells, Side, places).Flood(&got, &floods, floods.Put(0, 0, 1<<1))
		if ok && got[0][1] != want || !ok && want < 2*maxRounds-1 || ok && want > 2*maxRounds {
			t.Fatalf("got %d, %v; want %d", got[0][1], ok, want)
		}
	}
}

func testMirror(t *testing.T, rng *rand.Rand) {
	var before Graph
	for i := range Points * Points {
		before[i/Points][i%Points] = uint16(rng.Uint32())
	}
	got := before
	got.Mirror(1<<Points - 1)
	for i := range Points * Points {
		a, b := i/Points, i%Points
		if want := min(before[a][b], before[b][a]); got[a][b] != want {
			t.Fatalf("from %d to %d: got %d, want %d", a, b, got[a][b], want)
		}
	}
}

func testTours(t *testing.T, rng *rand.Rand) {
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
		if want := shortcutsGo(&g, uint(points)); useful != want {
			t.Fatalf("shortcuts of %v: got %b, want %b", g, useful, want)
		}
		gotLegs[0], wantLegs[0] = g, g
		gotLegs.Open(keys, useful)
		all := uint(1)<<keys - 1
		openGo(wantLegs, all, useful)
		if *gotLegs != *wantLegs {
			t.Fatalf("legs of %v differ", g)
		}
		var got, want Tours
		got.Shortest(gotLegs, keys, useful)
		want[0] = got[0]
		extendGo(&want, wantLegs, all, useful)
		for held := range all {
			for next := range keys {
				if held>>next&1 == 0 && got[held][next] != want[held][next] {
					t.Fatalf("tours of %v with %b: got %v, want %v", g, held, got[held], want[held])
				}
			}
		}
	}
}
