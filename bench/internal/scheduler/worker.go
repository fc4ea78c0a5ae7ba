package scheduler

import (
	"context"
	"math"
	"time"

	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A worker has its own runner for each solver, and its own referee.
type worker struct {
	*scheduler
	runners []*runner.Runner
	referee *runner.Referee
}

func (s *scheduler) newWorker() *worker {
	var alone solvers.Entry // The referee must share no code with a solver that is named alone.
	if s.Solvers[1].Joined {
		alone = s.Solvers[0].Entry
	}
	options := runner.Options{Timeout: s.Timeout, Memory: s.Memory, Clock: s.Clock}
	w := &worker{scheduler: s, referee: runner.NewReferee(alone, options)}
	for _, solver := range s.Solvers {
		w.runners = append(w.runners, runner.New(solver, options))
	}
	return w
}

// takeTurn runs a solver on as much of a batch as it is needed for, and has time for. It goes in steps, since
// a long turn may become needless.
func (w *worker) takeTurn(ctx context.Context, b *batch, p *part) error {
	defer w.endTurn(b, p)
	r := w.runners[p.index]
	p.given = r.Given()
	for worked := time.Duration(0); ctx.Err() == nil; {
		from := len(p.outcomes)
		count := w.needed(p.party, b.position(from), b.done-from)
		if count == 0 || worked >= w.turn {
			p.outOfTime = count > 0
			break
		}
		toSanitize := int(max(p.lastSanitized.Load()-b.position(from)+1, 0))
		if r.Sanitizers = toSanitize > 0; r.Sanitizers {
			count = min(count, toSanitize)
		}
		more, err := r.SolveSome(ctx, b.Cases[from:from+count], min(w.turn, timedTurn))
		p.outcomes = runner.Append(p.outcomes, more)
		var took time.Duration
		for i := range more {
			took += more[i].Observed
		}
		worked += took
		if p.hasShare {
			p.tally.Spent += took
			p.timeLeft.Add(-int64(took))
		}
		if err == nil {
			err = w.review(ctx, b, p, from)
		}
		p.noteFault(err, b.position(len(p.outcomes)))
	}
	return context.Cause(ctx)
}

// review goes over the outcomes of a step, which began at some index. It stops the solver at a failure, so that a
// slow and wrong one does not finish its turn.
func (w *worker) review(ctx context.Context, b *batch, p *part, from int) error {
	known := b.parts[w.reference].outcomes
	last := len(p.outcomes) - 1 // Only that one can be a failure yet.
	switch o := &p.outcomes[last]; {
	case p.Joined && (o.Verdict == results.Timeout || o.Verdict == results.Memory):
		o.Verdict = results.Unsupported // It is not under test.
	case o.Sanitized:
		p.lastSanitized.lower(b.position(last))
	}
	if p.BuiltIn() != "" || !p.stopsAt(results.Wrong) {
		from = last // The answers can wait for judge.
	}
	for i := from; i <= last; i++ {
		o := &p.outcomes[i]
		if o.Verdict == results.OK && i < len(known) && known[i].Verdict == results.OK && o.Answer != known[i].Answer {
			right, err := w.referee.Rule(ctx, b.Cases[i].Puzzle)
			if err != nil {
				return err
			}
			if o.Judge(right); o.Verdict.Failed() {
				p.ruling = right
			}
		}
		if p.stopsAt(o.Verdict) {
			p.last.lower(b.position(i))
			p.outcomes = p.outcomes[:i+1]
			break
		}
	}
	return nil
}

// judge marks the wrong answers, also past the end of a batch that was cut short, so that no failure is
// lost if the run ends there. The referee has a turn like any solver, so it may cut the batch short too.
func (w *worker) judge(ctx context.Context, b *batch, turn time.Duration) error {
	began := time.Now()
	for i := range b.Cases {
		a := b.agreement(i, true)
		if !a.differ && !a.failed || b.rulings[i] != nil {
			continue
		}
		var err error
		if b.rulings[i], err = w.rule(ctx, b.Cases[i].Puzzle, a); err != nil {
			return err
		}
		for _, p := range b.parts {
			p.outcomes[i].Judge(b.rulings[i])
			if p.stopsAt(p.outcomes[i].Verdict) {
				p.last.lower(b.position(i))
			}
		}
		if time.Since(began) > turn {
			b.done = min(b.done, i+1)
			break
		}
	}
	return nil
}

// rule gets a ruling on a puzzle. There is no vote: solvers that share a mistake would outvote the one that is
// right. If no answer is in doubt, the ruling only shows a route.
func (w *worker) rule(ctx context.Context, p puzzle.Puzzle, a agreement) (*runner.Ruling, error) {
	switch {
	case a.differ:
		return w.referee.Rule(ctx, p)
	case a.answers == 0:
		return nil, nil
	}
	right, err := w.referee.RuleQuickly(ctx, p)
	if right != nil && right.Answer != a.answer {
		return nil, nil
	}
	return right, err
}

// timeRounds times the solvers on a batch that they have solved once, which may count as a round. In each
// round every solver passes over the whole batch, so no puzzle is solved twice in a row.
func (w *worker) timeRounds(ctx context.Context, b *batch, hadRound bool) error {
	for _, p := range b.parts {
		p.timing = w.runners[p.index].NewTiming(b.Cases[:b.done], p.outcomes[:b.done])
	}
	for round := range w.Rounds {
		for _, p := range w.order(b, true) {
			if round == 0 && hadRound {
				p.timing.AddRound()
			} else if err := w.timeTurn(ctx, b, p, round == w.Rounds-1); err != nil {
				return err
			}
		}
	}
	if err := w.judge(ctx, b, math.MaxInt64); err != nil { // A solver must be right in every round.
		return err
	}
	for _, p := range b.parts {
		p.timings, p.timing = p.timing.Result(w.ClockCost), nil
	}
	return nil
}

// timeTurn is one solver's part of a round. A new instance warms up first.
func (w *worker) timeTurn(ctx context.Context, b *batch, p *part, last bool) (err error) {
	const warmUp = 100 * time.Millisecond
	defer w.endTurn(b, p)
	if w.runners[p.index].Instance() == nil {
		err = p.timing.Repeat(ctx, warmUp)
	}
	if err == nil {
		err = p.timing.Repeat(ctx, 0)
	}
	p.timing.AddRound()
	if err == nil && last {
		err = p.timing.Audit(ctx, &p.tally)
	}
	if err != nil && ctx.Err() == nil { // The machine is at fault, so these times are incomplete.
		p.noteFault(err, b.Position)
		for i, outcome := range p.outcomes {
			if !outcome.Verdict.Failed() {
				p.outcomes[i] = skipped
			}
		}
	}
	return context.Cause(ctx)
}
