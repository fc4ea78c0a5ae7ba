package main

import (
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// genFlags say which puzzles to generate.
type genFlags struct {
	flags *pflag.FlagSet // all of the command's
	spec  gen.Spec
	count int64
}

// specFlags rewords a [gen.SpecError], with the flag that sets each field in place of its name.
var specFlags = strings.NewReplacer(
	"Spec.Preset", "--preset", "Spec.Families", "--family", "Spec.Rows/Cols", "--size", "Spec.Keys", "--keys",
	"Spec.Robots", "--robots", "Spec.Walls", "--walls", "Spec.Solvable", "--solvable", "Spec.MinSteps", "--min-steps",
	"Spec.Exhaustive", "--exhaustive", "Spec.Sweep", "--sweep")

func (g *genFlags) register(command *cobra.Command, count string) {
	setSize := func(text string) (size, error) {
		s, err := parseSize(text)
		g.spec.Rows, g.spec.Cols = s.rows, s.cols
		return s, err
	}
	f := command.Flags()
	f.VarP(value(&g.count, parseCount, "COUNT", count), "count", "n", "how many puzzles to generate")
	f.Var(value(&g.spec.Seed, parseSeed, "N", "1"), "seed", "the same flags and seed give the same puzzles")
	f.StringVar(&g.spec.Preset, "preset", "",
		"`NAME` of the default sizes and families: leetcode or aoc (default leetcode)")
	f.StringSliceVar(&g.spec.Families, "family", nil,
		"`NAMES` of the families to draw from (default all that fit the preset)")
	f.Var(value(new(size), setSize, "SIZE", ""), "size", "rows x columns such as 30x30, or a range such as 5..30")
	f.Var(value(&g.spec.Keys, parseRange, "KEYS", ""), "keys", "a number such as 6, or a range such as 1..6")
	f.Var(value(&g.spec.Robots, between(1, puzzle.MaxRobots), "N", ""), "robots", "the number of starts (default 1)")
	f.Var(value(&g.spec.Walls, optional(parseFraction), "SHARE", ""), "walls",
		"the share of walls in the scatter family, such as 0.25")
	f.Var(value(&g.spec.Solvable, parseSolvable, "WHICH", "any"), "solvable", "yes, no or any")
	f.Var(value(&g.spec.MinSteps, between(0, math.MaxInt32), "N", ""), "min-steps", "the least answer")
	f.BoolVar(&g.spec.Exhaustive, "exhaustive", false, "list every legal puzzle of --size and --keys")
	g.flags = f

	var families []string
	for _, family := range gen.Families() {
		families = append(families, cobra.CompletionWithDesc(family.Name, family.Description))
	}
	complete(command, "family", families...)
	complete(command, "preset", "leetcode", "aoc")
	complete(command, "solvable", "yes", "no", "any")
}

// given returns the name of the first flag about generated puzzles that was given, except for some, or "".
func (g *genFlags) given(except ...string) string {
	const names = "count seed preset family size keys robots walls solvable min-steps exhaustive sweep"
	for name := range strings.FieldsSeq(names) {
		if g.flags.Changed(name) && !slices.Contains(except, name) && (name != "exhaustive" || g.spec.Exhaustive) {
			return name
		}
	}
	return ""
}

func (g *genFlags) counted() bool { return g.flags.Changed("count") }

// shaped reports whether a flag says what kind of puzzles to generate.
func (g *genFlags) shaped() bool { return g.given("count", "seed") != "" }

// picksFamilies reports whether the flags leave only some ways to make a puzzle.
func (g *genFlags) picksFamilies() bool {
	return g.spec.Families != nil || g.spec.Exhaustive || g.spec.Walls != nil
}

// generator returns the generator and how many of its puzzles to take. It announces the length of
// an exhaustive listing.
func (g *genFlags) generator(c *console) (*gen.Generator, int64, error) {
	generator, err := gen.New(g.spec)
	if err != nil {
		return nil, 0, err
	}
	listed, exhaustive := generator.Len()
	switch {
	case !exhaustive:
		return generator, g.count, nil
	case g.counted() && g.count < listed:
		c.note("There are %d such puzzles; taking the first %d.", listed, g.count)
		return generator, g.count, nil
	}
	c.note("There are %d such puzzles.", listed)
	return generator, listed, nil
}
