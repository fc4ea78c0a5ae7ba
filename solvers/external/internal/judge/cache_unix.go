//go:build unix

package judge

import (
	"io/fs"
	"os"
	"syscall"
)

// private reports whether no other user can write to a folder.
func private(info fs.FileInfo) bool {
	return int(info.Sys().(*syscall.Stat_t).Uid) == os.Getuid() && info.Mode().Perm()&0o022 == 0
}
