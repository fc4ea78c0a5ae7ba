// Package judge turns a solution, as it would be submitted to the judge, into a program.
//
// The program is the solution and a driver. The driver prints a reply of [Ready]. Then for each
// puzzle it reads a line "ROWS COLUMNS" and the rows, and replies "ANSWER NANOSECONDS". A reply is a
// line of standard output that starts with [ReplyMark], with a line break before it. All else there
// is the solution's own printing. A driver whose solution fails says why on standard error and exits.
//
// A file with a main function of its own is built in the same way, without the driver.
package judge

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/sanitizer"
)

// The words of the drivers' protocol.
const (
	ReplyMark = "\x1ekeymaze "
	Ready     = "ready"
	// Lacking is in the message for a package of the judge's that is not installed.
	Lacking = "which the judge has and this machine lacks"
	// cannotCall is what a driver prints if it finds no function that it can call.
	cannotCall = "keymaze_cannot_call"
	// refusal starts what the user is told then.
	refusal = "keymaze cannot call its "
)

// Unbuffered is the environment in which a program holds back nothing that it prints, at a cost in speed.
var Unbuffered = []string{"KEYMAZE_UNBUFFERED=1", "PYTHONUNBUFFERED=1"}

// A Program is a solution that is ready to run.
type Program struct {
	solution Solution
	options  Options
	path     string // what messages call the entry file
	place    string // its absolute path
	source   string
	digest   string
	isUTF16  bool
	function string

	language  *language
	toolchain *toolchain
	sandbox   *child.Sandbox // nil if it is not confined

	own     map[string]string // the content of the solution's other files, by their paths from the entry's folder
	depth   int               // how many folders above the entry's those paths reach
	outside []string          // the files that are read where they lie, such as the system's headers

	variant  string            // which of the language's ways to build this is
	files    map[string]string // the content of the build folder, by path
	compiler child.Command     // what is run there, if anything
	key      string            // the name of the build folder
	dir      string

	script string // if set, where an interpreted program is run from
}

// Language names the language of the solution.
func (p *Program) Language() string { return p.language.name }

// Origin says how the program was built.
func (p *Program) Origin() solvers.Origin {
	origin := solvers.Origin{
		Identity: p.identity(), Toolchain: p.toolchain.release, Flags: p.flags(), Warnings: p.warnings(),
	}
	if p.sandbox != nil && child.Unable() == nil {
		origin.Sandbox = child.Enforced()
	}
	return origin
}

// flags returns what was asked for beyond the usual build, as a shell would take it.
func (p *Program) flags() string {
	if p.options.Sanitize {
		return shellquote.Join(append([]string{sanitizer.Option}, p.options.Flags...)...)
	}
	return shellquote.Join(p.options.Flags...)
}

// Fingerprint identifies the entry file's content and the flags. It is all that the runs of earlier
// releases know a solution by, so it must not change.
func (p *Program) Fingerprint() string { return strings.TrimSpace(p.digest + " " + p.flags()) }

// At returns the program as if its file were at path, where a whole interpreted program looks for
// the files beside it.
func (p *Program) At(path string) *Program {
	moved := *p
	moved.script = path
	return &moved
}

// Command returns the command that runs the program within memory bytes.
func (p *Program) Command(memory int64) child.Command {
	// A heap must leave room for the runtime itself, or garbage alone would pass the limit.
	command := p.language.run(p, max(memory>>20*3/4-48, 16))
	command.Sandbox, command.Read = p.sandbox, []string{p.dir}
	command.Memory, command.Restore = memory, p.Restore
	if p.language == javaScript && p.options.Whole { // It runs where it lies.
		command.Read = append(command.Read, p.Files()...)
	}
	return command
}

// built returns the path of a file in the build folder.
func (p *Program) built(name string) string { return filepath.Join(p.dir, filepath.FromSlash(name)) }

// Restore rewrites what the program printed, so that it speaks of the user's files and not their copies.
func (p *Program) Restore(output string) string { return p.restore(output, p.dir) }

// copiesPrefix matches what comes before the name of a solution's file, in the path of its copy.
const copiesPrefix = `(?:\./)?(?:` + driverFolder + `/\.\./)?` + ownFolder + `[/\\]`

var (
	ownCopy   = lazy.Regexp(copiesPrefix)
	draftName = lazy.Regexp(draftPrefix + `\d+`)
)

func (p *Program) restore(output, dir string) string {
	const separator = string(filepath.Separator)
	// Debugging information names the folder as it was called during the build.
	output = draftName().ReplaceAllLiteralString(output, filepath.Base(dir))
	output = strings.ReplaceAll(output, dir+separator, "")

	// An expression must be valid UTF-8. As a rune, each bad byte of a name becomes what matches it.
	home := regexp.QuoteMeta(string([]rune(strings.TrimPrefix(p.home()+"/", ownFolder+"/"))))
	entry := regexp.MustCompile(`(` + copiesPrefix + `|\.[/\\])?(` + home + `)?` + entryName + `\.\w+`)
	output = entry.ReplaceAllLiteralString(output, p.path)

	top := filepath.Join(filepath.Dir(p.path), strings.Repeat("../", p.depth)) + separator
	output = ownCopy().ReplaceAllLiteralString(output, strings.TrimPrefix(top, "."+separator))
	return strings.ReplaceAll(output, cannotCall, p.signatureAdvice())
}

func (p *Program) signatureAdvice() string {
	return refusal + p.function + "; it can call:\n  " + strings.Join(p.language.signatures, "\n  ")
}
