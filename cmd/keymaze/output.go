package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"time"

	"github.com/spf13/cobra"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/gen/corpus"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// outputFlags say where and how gen, convert and suite write their puzzles.
type outputFlags struct {
	path      string
	format    corpus.Format
	timeLimit time.Duration
}

func (o *outputFlags) register(command *cobra.Command) {
	f := command.Flags()
	f.StringVarP(&o.path, "output", "o", "",
		"write to `PATH`, compressed if it ends in .gz or .zst (default standard output)")
	f.Var(value(&o.format, corpus.ParseFormat, "FORMAT", "jsonl"), "format",
		"jsonl, text, leetcode, or a folder: cases, or the problem packages kattis and kattis-legacy")
	f.Var(value(&o.timeLimit, parseDuration, "DURATION", ""), "time-limit",
		"a problem package's limit (default 1s, or what suite works out from the solvers)")
	complete(command, "format", "jsonl", "text", "leetcode", "cases", "kattis", "kattis-legacy")
}

func (o *outputFlags) toStdout() bool { return o.path == "" || o.path == "-" }

func (o *outputFlags) isPackage() bool {
	return o.format == corpus.Kattis || o.format == corpus.KattisLegacy
}

func (o *outputFlags) isFolder() bool { return o.format == corpus.Cases || o.isPackage() }

func (o *outputFlags) holdsAnswers() bool { return o.format == corpus.JSONLines || o.isFolder() }

// create returns the writer. Call it before the work, since it fails for a path that cannot be written.
func (o *outputFlags) create(c *console) (*corpus.Writer, error) {
	switch {
	case o.timeLimit > 0 && !o.isPackage() && c.Name() != "suite":
		return nil, errors.New("--time-limit is for --format kattis and kattis-legacy")
	case o.toStdout() && o.isFolder():
		return nil, fmt.Errorf("--format %v writes a folder: name it with -o", o.format)
	case o.toStdout():
		return corpus.NewWriter(c.OutOrStdout(), o.format), nil
	}
	writer, err := corpus.Create(o.path, o.format)
	if err != nil {
		return nil, err
	}
	writer.TimeLimit = o.timeLimit
	absolute, _ := filepath.Abs(o.path) // Without it there is only no advice.
	if name := filepath.Base(absolute); o.isPackage() && !packageName.MatchString(name) {
		c.note("Judges want a package's name in a-z and 0-9 only, so rename %q before use.", name)
	}
	return writer, nil
}

var packageName = regexp.MustCompile(`^[a-z0-9]+$`)

// check refuses a puzzle that the format cannot hold, before any time is spent on it.
func (o *outputFlags) check(c puzzle.Case) error {
	if !o.isPackage() {
		return nil
	}
	if err := puzzle.LeetCode.Check(c.Puzzle); err != nil {
		return fmt.Errorf("%s: %w. The statement and validator of --format %v allow only what LeetCode does; "+
			"--format cases takes any puzzle", c.Name(), err, o.format)
	}
	return nil
}

func (c *console) noteReplaced(stated puzzle.Case, right int) {
	c.note("%s: the stated answer %d is wrong, and is replaced by %d", whereIs(&stated), stated.Answer, right)
}

// listOptions are what gen and convert share.
type listOptions struct {
	console
	output outputFlags
	config bench.ListConfig
}

// checkAnswers settles whether to find answers, given --answers.
func (o *listOptions) checkAnswers() error {
	if o.config.Answers && !o.output.holdsAnswers() {
		return fmt.Errorf("--answers needs --format jsonl or cases: %v has no place for an answer", o.output.format)
	}
	o.config.Answers = o.config.Answers || o.output.isPackage()
	return nil
}

// write writes all of a source to the output. It shows each puzzle to seen.
func (o *listOptions) write(t task, source bench.Source, seen func(*puzzle.Case)) error {
	writer, err := o.output.create(&o.console)
	if err != nil {
		return err
	}
	defer writer.Abort()
	o.config.Source, t.prints = source, o.output.toStdout()
	stop := o.showProgress(t)
	err = bench.List(o.Context(), o.config, func(cases []puzzle.Case) error {
		for i := range cases {
			if err := writer.Write(cases[i]); err != nil {
				return err
			}
			seen(&cases[i])
		}
		o.done.Add(int64(len(cases)))
		return nil
	})
	stop()
	if errors.Is(err, bench.ErrUnconfirmed) {
		o.note("keymaze: %v", err)
		return errFinding
	} else if err != nil {
		return err
	}
	return writer.Close()
}
