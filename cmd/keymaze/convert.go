package main

import (
	"errors"
	"io"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/gen/corpus"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

type convertOptions struct {
	listOptions
	rules puzzle.Rules
	files *corpus.Reader
	// These count puzzles as they are read, on another goroutine than that which writes them.
	read, illegal int
}

func newConvert() *cobra.Command {
	var o convertOptions
	o.Command = &cobra.Command{
		Use:   "convert [FILE...]",
		Short: "Write puzzles in another format, and check that they are legal",
		Long: `Write the puzzles of the files in another format, in the same order. With no FILE, or for -, it
reads standard input.

With --rules, it names each illegal puzzle with its cause, leaves no output file, and exits with 1.`,
		Example: `  keymaze convert pasted.txt --answers -o corpus.jsonl
  keymaze convert tests --rules leetcode -o /dev/null
  keymaze convert corpus.jsonl --format kattis -o keymaze`,
		RunE: o.run,
	}
	o.output.register(o.Command)
	f := o.Flags()
	f.BoolVar(&o.config.Answers, "answers", false, "add cross-checked answers, in place of any that are stated")
	f.Var(value(&o.rules, parseRules, "RULES", ""), "rules", "allow only puzzles that are legal under leetcode or aoc")
	registerLimits(f, &o.config.Limits)
	complete(o.Command, "rules", string(puzzle.LeetCode), string(puzzle.AoC))
	return o.Command
}

func (o *convertOptions) run(_ *cobra.Command, names []string) (err error) {
	if err := o.checkAnswers(); err != nil {
		return err
	}
	if o.files, err = o.openInput(names, false); err != nil {
		return err
	}
	defer o.files.Close()
	o.config.Replaced = o.noteReplaced
	wrote, stated := 0, 0
	err = o.write(task{verb: "converting", count: o.files.Count}, bench.Stream(o), func(c *puzzle.Case) {
		wrote++
		if c.Stated {
			stated++
		}
	})
	if err != nil {
		return err
	}
	if stated > 0 && !o.output.holdsAnswers() {
		o.note("Left out %s, for which --format %v has no place.",
			english.Plural(stated, "stated answer", ""), o.output.format)
	}
	if o.rules != "" {
		o.note("%s, all legal under the %s rules.", english.Plural(wrote, "puzzle", ""), o.rules)
	}
	return nil
}

// Next passes puzzles on until one is illegal. From then on it only looks for the others that are.
func (o *convertOptions) Next() (puzzle.Case, error) {
	for {
		next, err := o.files.Next()
		if errors.Is(err, io.EOF) && o.illegal > 0 {
			o.note("Illegal under the %s rules: %d of %s.", o.rules, o.illegal, english.Plural(o.read, "puzzle", ""))
			return next, errFinding
		} else if err != nil {
			return next, err
		}
		o.read++
		if o.rules != "" {
			if err := o.rules.Check(next.Puzzle); err != nil {
				o.illegal++
				o.note("%s: %v", whereIs(&next), err)
			}
		}
		if o.illegal == 0 {
			return next, o.output.check(next)
		}
	}
}
