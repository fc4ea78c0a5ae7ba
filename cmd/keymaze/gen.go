package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

type genOptions struct {
	listOptions
	genFlags
	ids   []string
	stats corpusStats
}

func newGen() *cobra.Command {
	var o genOptions
	long := "Generate puzzles. The same flags and seed give the same bytes, and a longer corpus begins with\n" +
		"the shorter one.\n\nFamilies:"
	for _, family := range gen.Families() {
		long += fmt.Sprintf("\n  %-9s %s", family.Name, family.Description)
	}
	o.Command = &cobra.Command{
		Use:   "gen",
		Short: "Generate a corpus of puzzles",
		Long:  long,
		Example: `  keymaze gen -n 1000 --answers -o corpus.jsonl.gz
  keymaze gen -n 3 --family rooms --size 15x30 --format text
  keymaze gen -n 50 --min-steps 2500 --answers --format cases -o tests
  keymaze gen --preset aoc --robots 4 -n 1 --format text
  keymaze gen --exhaustive --size 2x3 --keys 1 --format leetcode`,
		Args: takes(cobra.NoArgs, "no arguments (name its output with -o)"),
		RunE: o.run,
	}
	o.register(o.Command, "10")
	f := o.Flags()
	f.StringArrayVar(&o.ids, "id", nil, "make the puzzle with this `ID` again; may be repeated")
	o.output.register(o.Command)
	f.BoolVar(&o.config.Answers, "answers", false, "add cross-checked answers, which text and leetcode cannot hold")
	registerLimits(f, &o.config.Limits)
	return o.Command
}

func (o *genOptions) run(*cobra.Command, []string) error {
	// Up to this count, much of a corpus is the small puzzles that it opens with.
	const smallCount = 200
	if err := o.checkAnswers(); err != nil {
		return err
	}
	at, count := o.fromID, int64(len(o.ids))
	if count == 0 {
		generator, listed, err := o.generator(&o.console)
		if err != nil {
			return err
		}
		at, count = generator.At, listed
	} else if flag := o.given(); flag != "" {
		return fmt.Errorf("an id says all about its puzzle, so --id cannot go with --%s", flag)
	}
	if err := o.generate(count, at); err != nil {
		return err
	}
	o.stats.solveSample(o.Context(), o.config.Limits)
	o.note("%s", &o.stats)
	if count <= smallCount && len(o.ids) == 0 && !o.spec.Exhaustive {
		o.note("So few random puzzles make weak tests. For strong ones, use keymaze suite.")
	}
	return nil
}

func (o *genOptions) generate(count int64, at func(context.Context, int64) (puzzle.Case, error)) error {
	// Collecting seldom trades some megabytes for a twentieth of the time of generating, which keeps next to nothing
	// alive. A solver's tables are too large for that.
	if !o.config.Answers {
		usual := debug.SetGCPercent(300)
		defer debug.SetGCPercent(usual)
	}
	source := bench.Indexed(count, func(ctx context.Context, i int64) (puzzle.Case, error) {
		c, err := at(ctx, i)
		if err != nil {
			return c, err
		}
		return c, o.output.check(c)
	})
	return o.write(task{verb: "generating", count: exactly(count)}, source, o.stats.add)
}

func (o *genOptions) fromID(ctx context.Context, i int64) (puzzle.Case, error) {
	c, err := bench.Find(ctx, o.ids[i])
	if errors.Is(err, fs.ErrNotExist) {
		c, err = gen.FromID(ctx, o.ids[i]) // Its error shows what an id looks like.
	}
	if err != nil {
		err = fmt.Errorf("--id %w", err)
	}
	return c, err
}
