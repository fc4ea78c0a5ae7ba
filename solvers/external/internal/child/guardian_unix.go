//go:build unix

package child

import (
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"syscall"
)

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
