package slurm

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// grace is how long a call that changes the queue may go on after the context has ended.
const grace = 30 * time.Second

// call runs one of Slurm's programs, and returns what it printed.
func call(ctx context.Context, input, program string, args ...string) (string, error) {
	var complaint bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Stdin, command.Stderr = strings.NewReader(input), &complaint
	if program == "sbatch" {
		// An sbatch that is cut off may still queue the job, after the scancel that was meant for it.
		command.Cancel, command.WaitDelay = nil, grace
	} else {
		// These variables are filters, and would hide the job.
		command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
			return strings.HasPrefix(variable, strings.ToUpper(program)+"_")
		})
	}
	command.SysProcAttr = ownProcessGroup()
	reply, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", program, err, bytes.TrimSpace(complaint.Bytes()))
	}
	return string(bytes.TrimSpace(reply)), nil
}
