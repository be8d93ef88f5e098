package goroot

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// A Mirror is the folder of a GOROOT whose encoding/json runs on the engine.
type Mirror string

// originFile is the file of a mirror that names the GOROOT which it mirrors.
const originFile = "brisk-origin"

// Prepare returns the mirror of the toolchain that go would use for the given arguments,
// and makes it if the cache lacks it.
func Prepare(args []string) (Mirror, error) {
	line := parseCommandLine(args)
	t, err := findToolchain(line)
	if err != nil {
		return "", err
	}
	if err := t.check(); err != nil {
		return "", err
	}
	if err := line.check(t); err != nil {
		return "", err
	}
	cache, err := cacheDir()
	if err != nil {
		return "", err
	}
	return mirrorOf(t, cache, os.Link)
}

// A linker makes a hard link, as os.Link does.
type linker func(existing, link string) error

func mirrorOf(t toolchain, cache string, link linker) (Mirror, error) {
	changes, err := engineFiles()
	if err != nil {
		return "", err
	}
	for _, target := range targetsOf(t) {
		standard := filepath.Join(t.Root, "src", filepath.FromSlash(target.path))
		patched, err := target.patch(standard)
		if err != nil {
			return "", fmt.Errorf("%s is not the package that this brisk has been tested with: %w", standard, err)
		}
		for name, source := range patched {
			changes[target.path+"/"+name] = source
		}
	}
	// A vendor may rebuild a toolchain, and keep its version.
	command, err := os.Stat(goCommandIn(t.Root))
	if err != nil {
		return "", err
	}
	key := changes.digest(t.Version, t.Root, command.Size(), command.ModTime().Unix())
	dir := filepath.Join(cache, t.release()+"-"+key)
	err = createOnce(dir, func(draft string) error { return fill(draft, t.Root, changes, link) })
	if err != nil {
		return "", fmt.Errorf("can't mirror %s in %s (BRISK_CACHE chooses another place): %w", t.Root, cache, err)
	}
	return Mirror(dir), nil
}

// fill makes dir a mirror of root, but for the changes.
func fill(dir, root string, changes files, link linker) error {
	// The changes come first, so that nothing is ever written through a link to a file of the toolchain.
	for name, content := range changes {
		file := filepath.Join(dir, "src", filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(file, content, 0o666); err != nil {
			return err
		}
	}
	if err := os.WriteFile(filepath.Join(dir, originFile), []byte(root+"\n"), 0o666); err != nil {
		return err
	}
	entries, err := os.ReadDir(root)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		// These are large, and serve only those who work on Go itself.
		if name := entry.Name(); name != "api" && name != "test" && name != ".git" {
			if err := replicate(filepath.Join(root, name), filepath.Join(dir, name), link); err != nil {
				return err
			}
		}
	}
	return nil
}

func goCommandIn(root string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(root, "bin", "go.exe")
	}
	return filepath.Join(root, "bin", "go")
}

// Exec carries on as the mirror's go command. It returns only if that can't be started.
func (m Mirror) Exec(args []string) error {
	for _, v := range m.Variables() {
		if err := os.Setenv(v.Name, v.Value); err != nil {
			return err
		}
	}
	command := goCommandIn(string(m))
	return fmt.Errorf("can't run %s: %w", command, become(command, args))
}

// A Variable is an environment variable.
type Variable struct{ Name, Value string }

// Variables returns the environment in which a plain go builds with the mirror.
func (m Mirror) Variables() []Variable {
	bin := filepath.Join(string(m), "bin") + string(filepath.ListSeparator)
	return []Variable{
		{"GOROOT", string(m)},
		{"GOTOOLCHAIN", "local"}, // any other toolchain would make a plain build
		{"PATH", bin + strings.TrimPrefix(os.Getenv("PATH"), bin)},
	}
}
