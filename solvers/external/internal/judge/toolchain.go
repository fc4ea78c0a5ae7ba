package judge

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
)

// ErrNoToolchain is wrapped by the error for a language that this machine cannot build or run.
var ErrNoToolchain = errors.New("no toolchain")

// A toolchain is a compiler or interpreter on this machine. It is asked for its version, because
// the file on the PATH is often a version manager's stand-in, which never changes.
type toolchain struct {
	path, version string
}

func findToolchain(ctx context.Context, l *language) (toolchain, error) {
	var broken string
	for _, tool := range l.tools {
		path, err := exec.LookPath(tool)
		if err != nil {
			continue
		}
		version, err := child.Run(ctx, child.Command{Args: append([]string{path}, l.version...)})
		switch {
		case err == nil:
			return toolchain{path, version}, nil
		case ctx.Err() != nil:
			return toolchain{}, context.Cause(ctx)
		}
		broken += strings.TrimRight(fmt.Sprintf("\n%s does not work (%v):\n%s", path, err, firstLines(version)), ":\n")
	}
	return toolchain{}, fmt.Errorf("%w for %s: install %s and put it on the PATH%s",
		ErrNoToolchain, l.name, strings.Join(l.tools, " or "), broken)
}
