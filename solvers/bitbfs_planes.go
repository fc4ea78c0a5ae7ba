package solvers

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/kernel"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// solve draws the planes, and searches from the move onto the start.
func (s *bitBFS) solve(b *budget.Budget, shape padded.Shape) (int, error) {
	const bitsPerWord = 64 + 64 + 8 + 32 + 16 // reached, allowed, links, trial and the queue
	further := max(0, shape.Keys-wordKeys)
	pickupBits := int64(96*shape.Copies/shape.Size + 1)
	if err := admit(b, shape, further, bitsPerWord+pickupBits); err != nil {
		return 0, err
	}
	if (shape.Size+1)/2 >= 1<<30>>further { // places are int32s
		return 0, errTable
	}
	shape = s.layOut(shape, further)
	s.lastPlane, s.goal = 2*(s.half-s.area), 1<<(shape.AllKeys()%64)
	if err := b.Ask(s.setUpWork(shape, further)); err != nil {
		return 0, err
	}
	s.allocate(b, shape, further)
	s.drawFirstPlane()
	for plane := 1<<further - 1; plane >= 0; plane-- {
		b.Poll()
		s.drawPlane(plane)
	}
	s.listWays()
	for colour := range s.sweeps {
		s.setSweep(&s.sweeps[colour], colour, s.inner(s.reached, colour))
	}
	s.level, s.swept, s.work = 0, 0, 0
	s.queue = append(s.queue[:0], bitMove{sets: 1, to: int32(s.grid.Start)})
	return s.search(b)
}

func (s *bitBFS) listWays() {
	steps, opposite := s.grid.Steps(), [4]uint8{kernel.Down, kernel.Up, kernel.Right, kernel.Left}
	for links := uint(1); links <= allLinks; links++ {
		first := bits.TrailingZeros(links)
		s.firstWay[links] = way{int32(steps[first]), opposite[first]}
	}
}

func (s *bitBFS) setUpWork(shape padded.Shape, further int) int {
	bytes := 2 * s.half * (8 + 8 + 1)
	work := 100 + shape.Size + 2*shape.Copies<<further + tableWork(bytes)
	if 2*s.half > cap(s.reached) {
		work += bytes / 2 // New pages cost more than all the rest.
	}
	return work
}

// layOut sizes the planes, and returns the shape to search. That has wider rows if they can then be
// swept in strips, and are at most half as wide again.
func (s *bitBFS) layOut(shape padded.Shape, further int) padded.Shape {
	roundUp := func(words, unit int) int { return (words + unit - 1) &^ (unit - 1) }
	wide := shape
	wide.Stride = 2*roundUp(shape.Stride/2, kernel.Strip) + 1
	wide.Size = shape.Size / shape.Stride * wide.Stride
	wideArea := roundUp((wide.Size+1)/2, 2*kernel.Strip)

	area, wordsPerMove := (shape.Size+1)/2, 20 // how many are swept in the time of one move
	if 2*wide.Stride <= 3*shape.Stride && kernel.SweepsStrips(wideArea<<further) {
		shape, area, wordsPerMove = wide, wideArea, 64
	}
	s.area, s.half = area, area<<further
	s.queueLimit = s.half/wordsPerMove + 4
	return shape
}

func (s *bitBFS) allocate(b *budget.Budget, shape padded.Shape, further int) {
	s.grid.Load(b, shape)
	var stops [2]int // of each colour
	for _, cell := range s.grid.Stops {
		stops[cell%2]++
	}
	budget.Empty(b, &s.pickups[0], stops[0]<<further)
	budget.Empty(b, &s.pickups[1], stops[1]<<further)
	budget.Resize(b, &s.reached, 2*s.half)
	budget.Resize(b, &s.allowed, 2*s.half)
	budget.Resize(b, &s.links, 2*s.half)
	budget.Resize(b, &s.deadEnds, shape.Size/kernel.LinkBlock+1)
	budget.Resize(b, &s.trial, s.half)
	budget.Resize(b, &s.queue, s.queueRoom())
}

// openWords[n] has a full word for each of the four bits of n.
var openWords = func() (words [16][4]uint64) {
	for n := range words {
		for bit := range words[n] {
			words[n][bit] = -uint64(n >> bit & 1)
		}
	}
	return words
}()

// drawFirstPlane allows every set on every cell but the walls.
func (s *bitBFS) drawFirstPlane() {
	const ones = 0x0101010101010101
	const gather = 0x0110022004400880 // moves the low bit of each byte into the top byte
	cells := s.grid.Cells
	kernel.Link(s.links, s.deadEnds, cells, s.grid.Stride)
	even, odd := s.allowed[:s.area], s.allowed[s.half:][:s.area]
	i := 0
	for rest := cells; len(rest) >= 8; rest, i = rest[8:], i+4 {
		open := (binary.LittleEndian.Uint64(rest) + (0x7f-puzzle.Wall)*ones) >> 7 & ones
		nibbles := open * gather >> 56 // the even cells, and above them the odd
		*(*[4]uint64)(even[i : i+4]) = openWords[nibbles&15]
		*(*[4]uint64)(odd[i : i+4]) = openWords[nibbles>>4]
	}
	clear(even[i:])
	clear(odd[i:])
	for cell := 2 * i; cell < len(cells); cell++ {
		if cells[cell] != puzzle.Wall {
			s.allowed[s.wordOf(cell)] = math.MaxUint64
		}
	}
}

// drawPlane copies the first plane, leaves each lock to the sets that hold its key, and marks the keys
// that are still to take.
func (s *bitBFS) drawPlane(plane int) {
	offset, held := plane*s.area, uint32(plane)<<wordKeys
	for _, first := range [2]int{0, s.half} {
		copy(s.allowed[first+offset:][:s.area], s.allowed[first:])
		clear(s.reached[first+offset:][:s.area])
	}
	copy(s.links[2*offset:][:2*s.area], s.links)
	for _, cell := range s.grid.Locks {
		key, word := s.grid.Cells[cell]-'A', &s.allowed[s.wordOf(int(cell))+offset]
		if key < wordKeys {
			*word = holding[key]
		} else if held>>key&1 == 0 {
			*word = 0
		}
	}
	for _, cell := range s.grid.Stops {
		key := s.grid.Cells[cell] - 'a'
		if int(cell) == s.grid.Start || held>>key&1 != 0 {
			continue
		}
		place := 2*offset + int(cell)
		s.links[place] = keyMark + key
		s.pickups[cell%2] = append(s.pickups[cell%2], s.pickupAt(place, key))
	}
}

func (s *bitBFS) pickupAt(place int, key uint8) pickup {
	p := pickup{from: int32(s.wordOf(place)), key: min(key, wordKeys)}
	if key < wordKeys {
		p.shift = 1 << key
	} else {
		place += 2 * s.area << (key - wordKeys)
	}
	p.to = int32(s.wordOf(place))
	if place >= s.lastPlane {
		p.last = -1
	}
	return p
}
