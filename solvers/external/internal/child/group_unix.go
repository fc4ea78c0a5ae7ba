//go:build unix

package child

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// A group is a program and its descendants: here, a process group.
type group struct {
	id int
	// closed says that no process can leave it. It then serves one program after another.
	closed bool
}

// startGroup starts cmd in a session of its own, where a terminal's Ctrl-C does not reach it.
func startGroup(cmd *exec.Cmd) (*group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	guardian() // It must be ready before there is anything to guard.
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return guard(cmd.Process.Pid), nil
}

// guard has a process group killed when this program ends.
func guard(id int) *group {
	guardian()("started", strconv.Itoa(id))
	return &group{id: id}
}

func (g *group) unguard() { guardian()("ended", strconv.Itoa(g.id)) }

func (g *group) kill() { _ = syscall.Kill(-g.id, syscall.SIGKILL) } // It fails if none is left.

// end kills what a program has left behind, and if search is set also what has left its group.
func (g *group) end(search bool) {
	g.kill()
	if g.closed {
		return
	}
	if search {
		killSession(g.id)
	}
	g.unguard()
}

// interrupted reports whether a program ended as it would when asked to by a signal.
func interrupted(state *os.ProcessState) bool {
	if state == nil {
		return false
	}
	status := state.Sys().(syscall.WaitStatus)
	signal := status.Signal()
	if status.Exited() {
		signal = syscall.Signal(status.ExitStatus() - 128) // As shells and Java pass it on.
	}
	return signal == syscall.SIGINT || signal == syscall.SIGTERM || signal == syscall.SIGHUP
}

// guardianScript keeps a list of process groups until the end of its input, which comes however this
// program dies, and then kills them. Linux's parent-death signal would miss grandchildren, and other
// systems have none.
const guardianScript = `groups=' ' folder=
while read -r event value; do
	case $event in
	started) groups="$groups-$value " ;;
	ended) groups="${groups%% -$value *} ${groups#* -$value }" ;;
	folder) folder=$value ;;
	esac
done
for group in $groups; do kill -s KILL -- "$group"; done
[ -z "$folder" ] || rm -rf -- "$folder" || { sleep 1; chmod -R u+rwx -- "$folder"; rm -rf -- "$folder"; }`

const shell = "/bin/sh"

// guardian returns the function that tells of an event to the one shell that outlives this program
// just long enough to clean up after it. On a system without a shell, nobody listens.
var guardian = sync.OnceValue(func() func(event, value string) {
	cmd := exec.Command(shell, "-c", guardianScript, "keymaze-guardian")
	cmd.Dir = "/"
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	events, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	return func(event, value string) {
		if err == nil {
			fmt.Fprintln(events, event, value)
		}
	}
})

// removeAtExit has a folder removed when this program ends. Only the last folder counts.
func removeAtExit(dir string) {
	if !strings.Contains(dir, "\n") { // The guardian would take the first line for the whole path.
		guardian()("folder", dir)
	}
}
