// Package features measures how much a puzzle asks of a solution. Most features are the least limit
// with which some kind of solution is right on it: the length of a queue, the width of a beam, the
// number of routes kept. So the puzzle with the highest value breaks that kind at every lower limit.
package features

import (
	"context"
	"slices"
	"sort"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Feature is one way in which a puzzle can be extreme.
type Feature int

// The features. Those from Queue on are 0 for a puzzle with several robots, a letter past f, a piece
// twice or over 4,096 cells.
const (
	Wide     Feature = iota // columns for each row
	Tall                    // rows for each column
	Tiny                    // how often it fits in a thousand cells
	FreeKeys                // keys behind no lock
	Chain                   // the longest chain of keys, each behind the lock of the one before
	Steps                   // the answer

	Queue      // states that a breadth-first search queues
	Ring       // its widest level
	LateQueue  // Queue, if states are marked as they leave the queue
	LateRing   // the widest level of that search
	Unsolvable // Queue, if there is no answer
	Frontier   // the widest level of a flood of the floor
	Labels     // routes to all cells, if each has its set of locks

	Dominance   // the lead in keys at which a state may be dropped for another on its cell
	SetsPerCell // sets of keys to keep for a cell
	SetsPerSize // sets of one size to keep for a cell
	KeyBeam     // states to keep of a level, by most keys
	QueueBeam   // states to keep of a level, by their order
	Overwrite   // room in a ring that loses its oldest state when full
	Box         // the margin round the pieces

	Nearest  // keys to try next
	TourBeam // partial tours to keep of each length
	Lag      // steps by which a partial tour may trail the best of its length
	Leg      // steps from one key to the next

	ShortRoutes   // routes to keep between two keys, by length
	OpenRoutes    // by fewest locks
	ExtremeRoutes // by both
	EqualRoutes   // for each number of locks
	Detour        // steps by which a route may be longer than the shortest

	Count // the number of features
)

// A definition either counts, or has a solver that prunes down to a limit.
type definition struct {
	name   string
	count  func(*Probe) int
	pruned func(p *Probe, limit int) int
	unit   int // limits are tried in steps of this size, or of 1
}

var definitions = [Count]definition{
	Wide:     {name: "wide", count: func(p *Probe) int { return p.puzzle.Cols() / p.puzzle.Rows() }},
	Tall:     {name: "tall", count: func(p *Probe) int { return p.puzzle.Rows() / p.puzzle.Cols() }},
	Tiny:     {name: "tiny", count: func(p *Probe) int { return 1000 / len(p.puzzle.Cells()) }},
	FreeKeys: {name: "free-keys", count: func(p *Probe) int { return count(p.reached().Free) }},
	Chain:    {name: "chain", count: func(p *Probe) int { return p.reached().Stages }},
	Steps:    {name: "steps"},

	Queue:      {name: "queue", count: func(p *Probe) int { return p.usage(early).queued }},
	Ring:       {name: "ring", count: func(p *Probe) int { return p.usage(early).level }},
	LateQueue:  {name: "late-queue", count: func(p *Probe) int { return p.usage(late).queued }},
	LateRing:   {name: "late-ring", count: func(p *Probe) int { return p.usage(late).level }},
	Unsolvable: {name: "unsolvable", count: (*Probe).queuedInVain},
	Frontier:   {name: "frontier", count: func(p *Probe) int { return p.flood(start, new([pieces]int32)) }},
	Labels:     {name: "labels", count: (*Probe).labels},

	Dominance:   {name: "dominance", pruned: (*Probe).dominated},
	SetsPerCell: {name: "sets-per-cell", pruned: firstSets(func(state) int { return 0 })},
	SetsPerSize: {name: "sets-per-size", pruned: firstSets(keysHeld)},
	KeyBeam:     {name: "key-beam", pruned: (*Probe).richest, unit: 16},
	QueueBeam:   {name: "queue-beam", pruned: (*Probe).earliest, unit: 16},
	Overwrite:   {name: "overwrite", pruned: (*Probe).overwriting, unit: 16},
	Box:         {name: "box", pruned: (*Probe).boxed},

	Nearest:  {name: "nearest", pruned: func(p *Probe, n int) int { return p.eitherWay(pruning{nearest: n}) }},
	TourBeam: {name: "tour-beam", pruned: func(p *Probe, n int) int { return p.eitherWay(pruning{width: n}) }},
	Lag:      {name: "lag", pruned: func(p *Probe, n int) int { return p.eitherWay(pruning{lag: n}) }},
	Leg:      {name: "leg", pruned: func(p *Probe, n int) int { return p.eitherWay(pruning{leg: n}) }},

	ShortRoutes:   {name: "short-routes", pruned: someRoutes(byLength)},
	OpenRoutes:    {name: "open-routes", pruned: someRoutes(byLocks)},
	ExtremeRoutes: {name: "extreme-routes", pruned: someRoutes(byEither)},
	EqualRoutes:   {name: "equal-routes", pruned: someRoutes(amongEquals)},
	Detour:        {name: "detour", pruned: someRoutes(byDetour)},
}

func (f Feature) String() string { return definitions[f].name }

func (p *Probe) queuedInVain() int {
	if p.keyGraph().answer < never {
		return 0
	}
	return p.usage(early).queued
}

// A Vector holds the value of each feature.
type Vector [Count]int

// Of measures the given features of a puzzle, or every one if none is given.
func Of(ctx context.Context, grid puzzle.Puzzle, only ...Feature) (v Vector) {
	p := NewProbe(grid)
	defer p.Close()
	for f := range Count {
		if only == nil || slices.Contains(only, f) {
			v[f] = p.Measure(ctx, f, 0)
		}
	}
	return v
}

// Measure returns the value of a feature. If that is below floor, it may save time and return 0.
func (p *Probe) Measure(ctx context.Context, f Feature, floor int) int {
	d := &definitions[f]
	switch {
	case f == Steps:
		return p.steps(ctx) % never
	case f >= Queue && !p.small:
		return 0
	case d.count != nil:
		return d.count(p)
	}
	unit, answer := max(d.unit, 1), p.keyGraph().answer
	wrong := func(units int) bool { return d.pruned(p, units*unit) != answer }
	known := max(floor-1, 0) / unit // a number of units that is too few
	if answer == never || known > 0 && !wrong(known) {
		return 0
	}
	stride := 1
	for wrong(known + stride) {
		known, stride = known+stride, 2*stride
	}
	more := sort.Search(stride-1, func(i int) bool { return !wrong(known + 1 + i) })
	return (known+more)*unit + 1
}
