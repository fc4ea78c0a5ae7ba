// Package grade gives each of many submissions a mark, and an example of its failure that can be sent to
// its author.
package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Config describes a call of [Run].
type Config struct {
	Submissions []external.Submission
	// Tests, if nil, are private ones. Their seed is Seed, or if that is nil, comes from the submissions.
	Tests *bench.Source
	Seed  *uint64
	// Points is the mark for passing every test.
	Points float64
	Limits bench.Limits
	// Store needs a folder.
	Store results.Store
	// Command is recorded, to say how to repeat the run.
	Command []string
	// Progress, if set, is told how many submissions are done. Several goroutines may call it at once.
	Progress func(done int64)
}

// A grading is a run in progress.
type grading struct {
	Config
	tests    []puzzle.Case
	recorder *results.Recorder
	done     atomic.Int64
}

// Run grades every submission that the run folder has no mark for. A fault of the machine with one
// submission is no error here: its status is not-graded, and the summary is not complete.
//
// If the run began, the summary comes even with an error.
func Run(ctx context.Context, config Config) (*results.Summary, error) {
	started := time.Now()
	g := &grading{Config: config}
	g.Limits = g.Limits.WithDefaults(1)
	corpus, err := g.chooseTests(ctx)
	if err != nil {
		return nil, err
	}
	if g.recorder, err = results.Begin(ctx, g.manifest(corpus, started), g.Store); err != nil {
		return nil, err
	}
	if err := g.checkIdentities(ctx); err != nil {
		return nil, errors.Join(err, g.recorder.Close())
	}
	err = g.complete(ctx, started)
	err = cmp.Or(g.recorder.Close(), err) // Lost work matters more than why the run stopped.
	return g.recorder.Summary(), err
}

func (g *grading) manifest(corpus results.Corpus, started time.Time) results.Run {
	run := results.Run{
		Command: g.Command, Started: started, Corpus: corpus, KeepGoing: true,
		Timeout: g.Limits.Timeout, MemoryLimit: g.Limits.Memory, Workers: g.Limits.Workers,
		Machine: results.ThisMachine(), Build: bench.ThisBuild(), Grading: &results.Grading{Points: g.Points},
	}
	for _, test := range g.tests {
		p := test.Puzzle
		run.Grading.Tests = append(run.Grading.Tests, fmt.Sprintf("%s (%dx%d)", test.Name(), p.Rows(), p.Cols()))
	}
	for i, name := range uniqueNames(g.Submissions) {
		s := g.Submissions[i]
		run.Sandbox = s.Sandbox
		run.Solvers = append(run.Solvers, results.Solver{Name: name, Fingerprint: s.Digest})
		run.Grading.Authors = append(run.Grading.Authors, results.Mark{
			Solver: name, Author: s.Author, ID: s.ID, Group: s.Group, File: s.File, Notes: s.Notes,
		})
	}
	return run
}

// uniqueNames returns the authors' names, with the group and the id added to those that several share.
func uniqueNames(submissions []external.Submission) (names []string) {
	uses := map[string]int{results.StatedAnswer: 1}
	for _, s := range submissions {
		uses[s.Author]++
	}
	for _, s := range submissions {
		name := s.Author
		if uses[name] > 1 {
			name = strings.TrimSpace(s.Group + " " + s.Author + " " + s.ID)
			for uses[name] > 0 {
				name += "+"
			}
			uses[name]++
		}
		names = append(names, name)
	}
	return names
}

// checkIdentities refuses to resume if a solution that has a mark would now be built in another way, since one
// class would then have marks from two toolchains. Only a build tells that, and it comes from the cache.
func (g *grading) checkIdentities(ctx context.Context) error {
	var first []int // with each identity
	recorded, seen := g.recorder.Summary().Solvers, map[string]bool{"": true}
	for i, solver := range recorded {
		if identity := solver.Mark.Identity; !seen[identity] {
			first, seen[identity] = append(first, i), true
		}
	}
	return pool.Each(ctx, g.Limits.Workers, first, func(ctx context.Context, _, i int) error {
		entry, mark := g.Submissions[i].Build(ctx), recorded[i].Mark
		if entry.Err != nil || entry.Identity == mark.Identity {
			return nil
		}
		change := "with other settings in the environment"
		if entry.Toolchain != mark.Toolchain {
			change = fmt.Sprintf("by %s, not %s", entry.Toolchain, mark.Toolchain)
		}
		return fmt.Errorf("cannot resume %s: the solution of %q is now built %s", g.Store.Dir, mark.Solver, change)
	})
}

// complete does whatever the records lack.
func (g *grading) complete(ctx context.Context, started time.Time) error {
	recorded := g.recorder.Summary()
	if err := g.saveTests(); err != nil || recorded.Complete {
		return err
	}
	sets := g.ungraded(recorded)
	g.done.Store(int64(len(g.Submissions) - len(slices.Concat(sets...))))
	err := pool.Each(ctx, g.Limits.Workers, sets, func(ctx context.Context, _ int, same []int) error {
		return g.record(ctx, recorded.Run.Grading.Authors, same)
	})
	if err != nil {
		return err
	}
	// The marks hold the verdicts, so the range only counts the tests.
	err = g.recorder.Add(results.Record{Range: &results.Range{
		First: recorded.Puzzles, Count: int64(len(g.tests)) - recorded.Puzzles, Step: 1,
		Elapsed: time.Since(started), Tallies: make([]results.Tally, len(g.Submissions)),
	}})
	if err != nil || g.ungraded(g.recorder.Summary()) != nil {
		return err
	}
	return g.recorder.Add(results.Record{End: &results.End{Reason: results.CorpusDone}})
}

// ungraded returns the indexes of the submissions that lack a mark, with identical ones together.
func (g *grading) ungraded(recorded *results.Summary) (sets [][]int) {
	setOf := map[string]int{}
	for i, s := range g.Submissions {
		if recorded.Solvers[i].Mark.Status != results.NotGraded {
			continue
		}
		if set, seen := setOf[s.Digest]; seen && s.Build != nil {
			sets[set] = append(sets[set], i)
		} else {
			setOf[s.Digest] = len(sets)
			sets = append(sets, []int{i})
		}
	}
	return sets
}

// record grades the first of some identical submissions, and gives them all its mark.
func (g *grading) record(ctx context.Context, authors []results.Mark, same []int) error {
	shared, err := g.grade(ctx, g.Submissions[same[0]])
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		shared = results.Mark{Status: results.NotGraded, Reason: err.Error()}
	}
	for _, i := range same {
		m, own := shared, authors[i]
		m.Solver, m.Author, m.ID, m.Group, m.File = own.Solver, own.Author, own.ID, own.Group, own.File
		m.Notes = slices.Concat(own.Notes, shared.Notes)
		if err := g.recorder.Add(results.Record{Mark: &m}); err != nil {
			return err
		}
	}
	if done := g.done.Add(int64(len(same))); g.Progress != nil {
		g.Progress(done)
	}
	return nil
}

// grade returns a mark without its author, or why there can be none.
func (g *grading) grade(ctx context.Context, s external.Submission) (results.Mark, error) {
	if s.Missing != nil {
		return results.Mark{Status: results.NoSolution, Reason: forAuthor(s.Missing.Error())}, nil
	}
	entry := s.Build(ctx)
	switch {
	case errors.Is(entry.Err, solvers.ErrMachine):
		return results.Mark{}, entry.Err
	case entry.Err != nil:
		return results.Mark{Status: results.DidNotBuild, Reason: forAuthor(entry.Err.Error())}, nil
	}
	solver := runner.NewSolver(entry)
	mark, failed, err := g.test(ctx, solver)
	mark.Identity, mark.Toolchain = entry.Identity, entry.Toolchain
	if err == nil && failed != nil {
		mark.Example, err = g.example(ctx, solver, *failed)
	}
	return mark, err
}
