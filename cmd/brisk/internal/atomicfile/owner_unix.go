//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives file the owner and the group of old, as far as it may, and returns the
// permissions that then suit it: another group gets no more than everyone had.
func copyOwner(file *os.File, old fs.FileInfo) fs.FileMode {
	mode := old.Mode().Perm()
	stat, ok := old.Sys().(*syscall.Stat_t)
	if ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil && file.Chown(-1, int(stat.Gid)) != nil {
		return mode &^ (0o070 &^ (mode << 3))
	}
	return mode
}
