package scheduler

import (
	"context"
	"time"

	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
)

// A worker has its own runner for each solver, and its own referee.
type worker struct {
	*Scheduler
	runners []*runner.Runner
	referee *runner.Referee
	warm    bool // its instances have timed a batch
}

// takeTurn runs a solver on as much of a batch as it is needed for, and has time for. It goes in steps, since
// a long turn may become needless.
func (w *worker) takeTurn(ctx context.Context, result *Result, solver int) error {
	defer w.endTurn(result, solver)
	state, r, part := &w.states[solver], w.runners[solver], &result.Parts[solver]
	part.given = r.Given()
	for worked := time.Duration(0); ctx.Err() == nil; {
		from := len(part.Outcomes)
		position := result.Position + int64(from)
		count := w.needed(solver, position, result.Done-from)
		if count == 0 || worked >= w.turn {
			part.outOfTime = count > 0
			break
		}
		toSanitize := int(max(state.lastSanitized.Load()-position+1, 0))
		if r.Sanitizers = toSanitize > 0; r.Sanitizers {
			count = min(count, toSanitize)
		}
		more, err := r.SolveSome(ctx, result.Cases[from:from+count], min(w.turn, timedTurn))
		part.Outcomes = runner.Join(part.Outcomes, more)
		var took time.Duration
		for i := range more {
			took += more[i].Observed
		}
		worked += took
		if _, limited := w.Allowances[solver]; limited {
			part.Tally.Spent += took
			state.spent.Add(int64(took))
		}
		if err == nil {
			err = w.review(ctx, result, solver, from)
		}
		state.noteFault(err, result.Position+int64(len(part.Outcomes)))
	}
	return context.Cause(ctx)
}

// review goes over the outcomes of a step, which began at some index. It stops the solver at a failure, so that a
// slow and wrong one does not finish its turn.
func (w *worker) review(ctx context.Context, result *Result, solver, from int) error {
	part, known := &result.Parts[solver], result.Parts[w.reference].Outcomes
	last := len(part.Outcomes) - 1 // Only that one can be a failure yet.
	if v := &part.Outcomes[last].Verdict; solver >= w.Named && (*v == results.Timeout || *v == results.Memory) {
		*v = results.Unsupported // It is not under test.
	}
	if part.Outcomes[last].Sanitized {
		w.states[solver].lastSanitized.lower(result.Position + int64(last))
	}
	if w.Solvers[solver].BuiltIn() != "" || !w.Stops(solver, results.Wrong) {
		from = last // The answers can wait for judge.
	}
	for i := from; i <= last; i++ {
		o := &part.Outcomes[i]
		if o.Verdict == results.OK && i < len(known) && known[i].Verdict == results.OK && o.Answer != known[i].Answer {
			right, err := w.referee.Rule(ctx, result.Cases[i].Puzzle)
			if err != nil {
				return err
			}
			o.Judge(right)
		}
		if w.stopAt(solver, result.Position+int64(i), o.Verdict) {
			part.Outcomes = part.Outcomes[:i+1]
			break
		}
	}
	return nil
}

func (w *worker) endTurn(result *Result, solver int) {
	r := w.runners[solver]
	r.Sanitizers, result.Parts[solver].Tally.PeakMemory = false, r.PeakMemory()
	if w.oneTurn {
		r.Close()
		turnsPerPuzzle := int64(len(w.runners) * (1 + w.Rounds))
		w.Progress(w.Feed.From + w.puzzleTurns.Add(int64(result.Done))/turnsPerPuzzle)
	}
}
