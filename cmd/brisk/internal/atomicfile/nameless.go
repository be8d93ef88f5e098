package atomicfile

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"runtime"
)

// CreateNameless returns a temporary file that goes with the process, however that ends.
func CreateNameless() (*os.File, error) {
	const deleteOnClose = 0x04000000 // Windows can't remove an open file
	path, flags := filepath.Join(os.TempDir(), "brisk-"+rand.Text()), os.O_RDWR|os.O_CREATE|os.O_EXCL
	if runtime.GOOS == "windows" {
		return os.OpenFile(path, flags|deleteOnClose, 0o600)
	}
	file, err := os.OpenFile(path, flags, 0o600)
	if err != nil {
		return nil, err
	}
	return file, os.Remove(path)
}
