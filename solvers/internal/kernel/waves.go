package kernel

import "math/bits"

// WaveKeys is the most keys that [Waves] take, and WaveWords the 64-bit words that a level of one wave makes.
const (
	WaveKeys  = 6
	WaveWords = 8
)

// Waves are a BFS on a board, with a wave for each set of keys that has been held. Key k is point k of the board, and
// its lock is point FirstLock+k. A wave enters the cell of a key that it lacks, and does not go on from there.
type Waves struct {
	sets   [1 << WaveKeys]wave
	pick   [2][4][16]uint8 // by colour and element: for each key, its byte there, or 0x80
	bitOf  [Points]uint8
	spots  [Points]Spot
	taken  [FirstLock]uint64 // by key: the sets that have reached it, and their subsets
	drawn  uint64            // the sets that have a wave
	all    uint8             // the set of every key
	colour uint              // of the last level

	Moving uint64 // the sets whose waves may yet reach a key
}

// The words of a wave are those of a board, with the middle two elements of each half swapped. So one vector has the
// even rows, and another the odd.
type wave struct {
	cells, open [2 * WaveWords]uint64 // cells are those that the last level of each colour ended on

	// The missing keys that it has yet to reach, and has just reached. Key k is bits k and 16+k, or either of them.
	wanted, met uint32

	_ [56]byte // a wave is whole cache lines
}

func inWave(at Spot) Spot { return at&^(3*128) | at&128<<1 | at&256>>1 }

var noPicks = func() (pick [2][4][16]uint8) {
	for i := range 2 * 4 * 16 {
		pick[i/64][i/16%4][i%16] = 0x80
	}
	return pick
}()

// Begin starts the wave of no keys at the point Start. The board's locks must be closed.
func (w *Waves) Begin(b *Board, keys int) {
	first := &w.sets[0]
	for i := range 2 * 4 {
		copy(first.open[inWave(Spot(128*i))/64:], b.open[i/4][i%4][:])
	}
	w.pick, w.bitOf, w.spots[Start] = noPicks, b.bitOf, inWave(b.spotOf[Start])
	for key := range keys {
		at := inWave(b.spotOf[key])
		w.spots[key], w.spots[FirstLock+key] = at, at
		if b.bitOf[FirstLock+key] != 0 {
			w.spots[FirstLock+key] = inWave(b.spotOf[FirstLock+key])
		}
		w.pick[at/512%2][at/128%4][key] = uint8(at / 8 % 16)
		first.open[at/64%16] &^= 1 << (at % 64)
	}
	w.taken = [FirstLock]uint64{}
	w.all = 1<<keys - 1
	first.cells, first.wanted = [2 * WaveWords]uint64{}, uint32(w.all)*0x10001
	add(&first.cells, w.spots[Start])
	w.drawn, w.colour, w.Moving = 1, uint(w.spots[Start]/512), 1
}

func add(words *[2 * WaveWords]uint64, at Spot) { words[at/64%16] |= 1 << (at % 64) }

// subsets has a bit for each subset of a set.
var subsets = func() (of [1 << WaveKeys]uint64) {
	for i := range len(of) * len(of) {
		of[i/64] |= uint64(oneIf(i%64&^(i/64) == 0)) << (i % 64)
	}
	return of
}()

// Take passes each key that the waves of some sets have just reached to the wave that holds it too. It reports whether
// one of them is the last key. A key is skipped if a larger set has reached it, which can do all that this one can.
func (w *Waves) Take(hits uint64) (done bool) {
	for hits != 0 {
		set := uint8(bits.Len64(hits)-1) % (1 << WaveKeys) // the larger first
		hits ^= 1 << set
		from := &w.sets[set]
		met := uint8(from.met | from.met>>16)
		from.wanted &^= uint32(met) * 0x10001
		for ; met != 0; met &= met - 1 {
			key := bits.TrailingZeros8(met) % FirstLock
			if w.taken[key]>>set&1 != 0 {
				continue
			}
			w.taken[key] |= subsets[set]
			after := (set | 1<<key) % (1 << WaveKeys)
			to := &w.sets[after]
			if w.drawn>>after&1 == 0 {
				if after == w.all {
					return true
				}
				to.cells, to.open, to.wanted = [2 * WaveWords]uint64{}, from.open, uint32(w.all&^after)*0x10001
				add(&to.open, w.spots[key])
				add(&to.open, w.spots[FirstLock+key])
			}
			add(&to.cells, w.spots[key])
			w.drawn, w.Moving = w.drawn|1<<after, w.Moving|1<<after
		}
	}
	return false
}

// Has reports whether a moving wave has reached a cell.
func (w *Waves) Has(at Spot) bool {
	var cells uint64
	for sets := w.Moving; sets != 0; sets &= sets - 1 {
		cells |= w.sets[bits.TrailingZeros64(sets)].cells[inWave(at)/64]
	}
	return cells>>(at%64)&1 != 0
}

// Spread makes at least one level and up to so many, and stops after one that leaves no wave moving or has hits: sets
// whose waves have reached a key. Some wave must be moving, and the hits must be taken before the next call.
func (w *Waves) Spread(most int) (levels int, hits uint64) { return active.spread(w, most) }

// spreadGo stops the waves that are done only on levels of colour 0, which saves more than it costs.
func spreadGo(w *Waves, most int) (levels int, hits uint64) {
	for ; levels < most && hits == 0 && w.Moving != 0; levels++ {
		colour, keys := 1-w.colour%2, uint32(0)
		for key, at := range w.spots[:WaveKeys] {
			keys |= uint32(oneIf(uint(at/512) == colour)) << key
		}
		w.colour = colour
		for sets := w.Moving; sets != 0; sets &= sets - 1 {
			v := &w.sets[bits.TrailingZeros64(sets)%(1<<WaveKeys)]
			var entered [WaveWords]uint64
			grew, met := v.step(&entered, colour), uint32(0)
			for rest := v.wanted & keys; rest != 0; rest &= rest - 1 {
				at := w.spots[bits.TrailingZeros32(rest)%Points]
				met |= rest & -rest & -uint32(entered[at/64%WaveWords]>>(at%64)&1)
			}
			if v.met = met; met != 0 {
				hits |= sets & -sets
			}
			if colour == 0 && (!grew || v.wanted == 0) {
				w.Moving &^= sets & -sets
			}
		}
	}
	return levels, hits
}

// step makes the cells of a colour from those of the other, as [half.step] does, and reports whether they changed.
func (v *wave) step(entered *[WaveWords]uint64, colour uint) (grew bool) {
	const low, high = 0x7fff7fff7fff7fff, 0xfffefffefffefffe // what stays in its lane when shifted down, and up
	from := (*[WaveWords]uint64)(v.cells[(1-colour%2)*WaveWords:])
	to, open := (*[WaveWords]uint64)(v.cells[colour%2*WaveWords:]), (*[WaveWords]uint64)(v.open[colour%2*WaveWords:])
	var changes uint64
	for i, above, below := 0, uint64(0), from[1]<<48; i < 2; i, above, below = i+1, from[6]>>48, 0 {
		r0, r2, r1, r3 := from[i], from[2+i], from[4+i], from[6+i]
		set := func(word int, cells uint64) {
			entered[word], cells = cells, cells&open[word]
			to[word], changes = cells, changes|(cells^to[word])
		}
		if colour == 1 {
			set(i, r0|r1|r3<<16|above|r0>>1&low)
			set(2+i, r2|r3|r1|r2>>1&low)
			set(4+i, r0|r1|r2|r1<<1&high)
			set(6+i, r2|r3|r0>>16|below|r3<<1&high)
		} else {
			set(i, r0|r1|r3<<16|above|r0<<1&high)
			set(2+i, r2|r3|r1|r2<<1&high)
			set(4+i, r0|r1|r2|r1>>1&low)
			set(6+i, r2|r3|r0>>16|below|r3>>1&low)
		}
	}
	return changes != 0
}
