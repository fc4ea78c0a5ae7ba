package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/bench/grade"
	"github.com/keymaze/keymaze/cmd/keymaze/internal/slurm"
	"github.com/keymaze/keymaze/gen/corpus"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/external"
)

type gradeOptions struct {
	solverOptions
	grading grade.Config
	groupBy string
}

func newGrade() *cobra.Command {
	var o gradeOptions
	o.Command = &cobra.Command{
		Use:   "grade [contest:]SUBMISSIONS [TESTS...]",
		Short: "Give marks and feedback to a class, or to models' samples",
		Long: `Grade a folder or a zip of submissions, as Canvas and Moodle give them, or a .jsonl file of samples.
With contest: before the path, they are whole programs. The run folder gets marks.csv with a row for
each author, a text in feedback/ that can be sent to each, and with groups, their pass@k in groups.csv.

With no TESTS, there are 40 private ones, which are saved as tests.jsonl. The exit code is 0 once
everyone is graded, whatever the marks.`,
		Example: `  keymaze grade submissions.zip --out graded
  keymaze grade late graded/tests.jsonl --out graded-late
  keymaze grade samples.jsonl --language python --group-by model`,
		Args: takes(cobra.MinimumNArgs(1), "a folder, a zip or a file of samples"),
		RunE: o.run,
	}
	f := o.Flags()
	f.Var(value(&o.grading.Points, parsePoints, "N", "100"), "points", "the mark for passing every test")
	f.StringVar(&o.groupBy, "group-by", "",
		"the `MEMBER` that has a sample's group (default model), or folder for the first level of folders")
	f.Var(value(&o.grading.Seed, optional(parseSeed), "N", ""), "seed",
		"of the private tests (default from the submissions)")
	registerLimits(f, &o.config.Limits)
	o.registerSourceFlags()
	o.registerStore("(default results/runs/<time>)")
	return o.Command
}

func (o *gradeOptions) run(_ *cobra.Command, args []string) error {
	config, files := &o.grading, args[1:]
	if err := o.chooseFolder(); err != nil {
		return err
	}
	if len(files) > 0 {
		if config.Seed != nil {
			return errors.New("--seed is for private tests, and cannot go with files")
		}
		in, err := corpus.OpenFiles(o.Context(), o.InOrStdin(), files...)
		if err != nil {
			return err
		}
		defer in.Close()
		config.Tests = new(bench.Stream(in))
	}
	if err := o.readSubmissions(args[0]); err != nil {
		return err
	}
	config.Limits, config.Store = o.config.Limits, o.config.Store
	config.Command, config.Progress = o.repeatCommand(args), o.done.Store
	stop := o.showProgress(task{verb: "grading", unit: "submissions", count: exactly(int64(len(config.Submissions)))})
	summary, err := grade.Run(o.Context(), *config)
	stop()
	if err := o.finish(summary, err); err != nil {
		return err
	}
	o.note("The marks are in %s, beside feedback and report.html.",
		slurm.Quote(filepath.Join(summary.Dir, "marks.csv")))
	for _, solver := range summary.Solvers {
		if solver.Mark.Status == results.NotGraded {
			return fmt.Errorf("not everyone was graded: %q: %s", solver.Name, solver.Mark.Reason)
		}
	}
	return nil
}

func (o *gradeOptions) readSubmissions(path string) (err error) {
	if err := o.prepareBuild(); err != nil {
		return err
	}
	if o.grading.Submissions, err = o.build.Submissions(o.Context(), path, o.groupBy); err != nil {
		return err
	}
	for name := range o.build.Flags {
		named := func(s external.Submission) bool { return s.Author == name }
		if name != "" && !slices.ContainsFunc(o.grading.Submissions, named) {
			return fmt.Errorf("--flags: no author is named %q", name)
		}
	}
	o.noteLeftOut()
	for _, s := range o.grading.Submissions {
		if s.Damaged {
			o.note("Not read, from %s: %v", s.Author, s.Missing)
		}
	}
	return nil
}
