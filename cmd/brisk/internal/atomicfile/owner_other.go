//go:build !unix

package atomicfile

import (
	"io/fs"
	"os"
)

// copyOwner returns the permissions of old. This system has no owner to copy.
func copyOwner(_ *os.File, old fs.FileInfo) fs.FileMode { return old.Mode().Perm() }
