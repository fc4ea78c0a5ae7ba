package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/draw"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

type solveOptions struct {
	solverOptions
	image              string
	json, show, colour bool

	out        *bufio.Writer
	printed    int
	unanswered bool
	rules      puzzle.Rules // that the solver may rely on, until a puzzle has broken them
}

func newSolve() *cobra.Command {
	var o solveOptions
	o.Command = &cobra.Command{
		Use:   "solve [FILE...]",
		Short: "Print the answer to each puzzle",
		Long: `Print the fewest moves for each puzzle, one a line and in input order, or -1 if a key cannot be
taken. Where there is no answer the line holds the verdict, such as timeout, and the exit code is 1.

` + puzzlesHelp,
		Example: `  echo '["@.a..","###.#","b.A.B"]' | keymaze solve --show
  keymaze solve corpus.jsonl.gz --json
  keymaze solve day18.txt --split --image route.png
  keymaze solve cases.txt --solver mine.py`,
		RunE: o.run,
	}
	o.registerSolver("the `SOLVER`, in any form that verify takes (default auto)")
	o.registerSplitAndLimits()
	f := o.Flags()
	f.BoolVar(&o.json, "json", false, "print JSON Lines with id, answer and the route as moves")
	f.BoolVar(&o.show, "show", false, "draw each route and the order of its keys")
	f.Var(value(&o.image, parseImage, "FILE", ""), "image",
		"draw the route in `FILE`, a .svg or .png; later puzzles add -2, -3 to its name")
	return o.Command
}

// buildSolver builds the one solver that was named, or auto.
func (o *solveOptions) buildSolver() error {
	if len(o.values) > 1 {
		return errors.New("solve takes one --solver: to compare several on a puzzle use explain, " +
			"and to check them against each other use verify")
	}
	if err := o.buildSolvers("auto"); err != nil {
		return err
	}
	if len(o.config.Solvers) != 1 {
		return errors.New("solve takes one solver: to run several, use verify or bench")
	}
	return o.config.Solvers[0].Err
}

func (o *solveOptions) run(_ *cobra.Command, files []string) error {
	if o.json && o.show {
		return errors.New("--json and --show both want standard output: choose one")
	}
	if err := o.buildSolver(); err != nil {
		return err
	}
	in, err := o.openInput(files, o.split)
	if err != nil {
		return err
	}
	defer in.Close()
	if o.splitsForAoC(files) {
		if err := o.probeAoC(true, false); err != nil {
			return err
		}
	}

	solver, limits := o.config.Solvers[0], o.config.Limits
	if limits.Workers > 0 && limits.Workers < runtime.GOMAXPROCS(0) && solver.BuiltIn() != "" {
		// With cores to spare, the scheduler moves each batch to one whose cache does not hold it.
		runtime.GOMAXPROCS(limits.Workers)
	}
	o.out, o.colour, o.rules = bufio.NewWriterSize(o.OutOrStdout(), 64<<10), wantsColour(o.OutOrStdout()), solver.Rules
	stop := o.showProgress(task{verb: "solving", count: in.Count, prints: true})
	defer stop()
	source := bench.Stream(in)
	err = bench.Solve(o.Context(), source, solver, limits, o.wantsRoutes(), func(answers []bench.Answer) error {
		if solver.BuiltIn() != "" { // Other solvers may keep puzzles.
			defer in.Release(len(answers))
		}
		return o.printAll(answers)
	})
	switch {
	case err == nil && o.unanswered:
		return errFinding
	case o.printed == 0:
		return o.explainMixUp(files, err)
	}
	return err
}

func (o *solveOptions) wantsRoutes() bool { return o.json || o.show || o.image != "" }

func (o *solveOptions) printAll(answers []bench.Answer) error {
	var err error
	for i := 0; i < len(answers) && err == nil; i++ {
		err = o.print(&answers[i])
	}
	o.done.Add(int64(len(answers)))
	return errors.Join(o.out.Flush(), err)
}

func (o *solveOptions) print(answer *bench.Answer) error {
	o.printed++
	o.noteIllegal(answer.Case)
	if answer.Verdict != results.OK {
		o.unanswered = true
		o.note("%s: %s", whereIs(answer.Case), explain(answer))
	} else if o.wantsRoutes() && answer.Moves >= 0 && !answer.Routed {
		o.note("%s: found no shortest route of %d moves: the answer is wrong, or a limit was reached",
			whereIs(answer.Case), answer.Moves)
	}
	switch {
	case o.json:
		if err := o.writeJSON(answer); err != nil {
			return err
		}
	case answer.Verdict == results.OK:
		o.out.Write(strconv.AppendInt(o.out.AvailableBuffer(), int64(answer.Moves), 10))
	default:
		o.out.WriteString(answer.Verdict.String())
	}
	o.out.WriteByte('\n')
	if o.show {
		drawing, err := draw.Text(answer.Case.Puzzle, answer.Route, o.colour, 0)
		if err != nil {
			return err
		}
		o.out.WriteString(strings.TrimRight(drawing, "\n"))
		o.out.WriteString("\n\n")
	}
	if o.image != "" {
		return o.saveImage(answer)
	}
	return nil
}

// noteIllegal speaks up once, whatever the verdict, since solve cannot tell a wrong answer from a right one.
func (o *solveOptions) noteIllegal(c *puzzle.Case) {
	if o.rules != puzzle.LeetCode {
		return
	}
	if err := o.rules.Check(c.Puzzle); err != nil {
		o.note("%s: not legal on LeetCode: %v. A solution for that site may be wrong on such puzzles.",
			whereIs(c), err)
		o.rules = ""
	}
}

func (o *solveOptions) saveImage(answer *bench.Answer) error {
	path := o.image
	if suffix := filepath.Ext(path); o.printed > 1 {
		path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, suffix), o.printed, suffix)
	}
	return saveImage(path, answer.Case.Puzzle, answer.Route)
}

// writeJSON writes a line of solve --json. A route needs no escapes and can take many megabytes, so it does
// not go through the encoder, which would copy it several times.
func (o *solveOptions) writeJSON(answer *bench.Answer) error {
	id, err := json.Marshal(answer.Case.Name())
	if err != nil {
		return err
	}
	if answer.Verdict != results.OK {
		fmt.Fprintf(o.out, `{"id":%s,"answer":null,"verdict":"%s"}`, id, answer.Verdict)
		return nil
	}
	fmt.Fprintf(o.out, `{"id":%s,"answer":%d`, id, answer.Moves)
	if answer.Routed {
		o.out.WriteString(`,"moves":"`)
		o.out.WriteString(answer.Route)
		o.out.WriteByte('"')
	}
	o.out.WriteByte('}')
	return nil
}

// explain gives a verdict with its cause, and the flag that may help.
func explain(answer *bench.Answer) string {
	verdict := answer.Verdict.String()
	cause := strings.TrimPrefix(answer.Err.Error(), verdict+": ")
	limitFlags := map[results.Verdict]string{results.Timeout: "--timeout", results.Memory: "--memory-limit"}
	if flag, ok := limitFlags[answer.Verdict]; ok {
		verdict += " (see " + flag + ")"
	}
	return verdict + ": " + cause
}
