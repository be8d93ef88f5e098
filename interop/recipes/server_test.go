//go:build unix

package recipes

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

// program finds a server's program, on the PATH or where a pattern says.
func program(t *testing.T, name string, patterns ...string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err == nil {
		return path
	}
	for _, pattern := range patterns {
		if found, _ := filepath.Glob(filepath.Join(pattern, name)); len(found) > 0 {
			return found[len(found)-1]
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatal(err)
	}
	t.Skip(err)
	return ""
}

func freePort(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, listener.Close())
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// serve runs a server until the test ends, and returns once it answers.
func serve(t *testing.T, server *exec.Cmd, ping func() error) {
	t.Helper()
	var log bytes.Buffer
	server.Stdout, server.Stderr = &log, &log
	check(t, server.Start())
	exited := make(chan struct{})
	go func() {
		_ = server.Wait()
		close(exited)
	}()
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		<-exited
		if t.Failed() {
			t.Logf("%s:\n%s", server.Path, &log)
		}
	})
	timeout := time.After(time.Minute)
	for err := ping(); err != nil; err = ping() {
		select {
		case <-exited:
			t.Fatalf("the server has exited: %v", err)
		case <-timeout:
			t.Fatalf("the server doesn't answer: %v", err)
		case <-time.After(20 * time.Millisecond):
		}
	}
}
