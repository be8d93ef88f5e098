//go:build unix

package recipes

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/brisk-go/brisk/encoding/json"
)

// unprivileged gives the folder to another user if need be, since PostgreSQL refuses to run as root.
func unprivileged(t *testing.T, folder string) *syscall.SysProcAttr {
	if os.Getuid() != 0 {
		return nil
	}
	nobody, err := user.Lookup("nobody")
	check(t, err)
	uid, _ := strconv.Atoi(nobody.Uid)
	gid, _ := strconv.Atoi(nobody.Gid)
	check(t, os.Chown(folder, uid, gid))
	return &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}
}

func startPostgres(t *testing.T) (url string) {
	folder, err := os.MkdirTemp("", "brisk-postgres") // t.TempDir's parent is closed to other users
	check(t, err)
	t.Cleanup(func() { check(t, os.RemoveAll(folder)) })
	port, password, owner := freePort(t), rand.Text(), unprivileged(t, folder)
	command := func(name string, args ...string) *exec.Cmd {
		c := exec.Command(program(t, name, "/usr/lib/postgresql/*/bin"), append(args, "-D", "data")...)
		c.Dir, c.SysProcAttr = folder, owner
		return c
	}
	check(t, os.WriteFile(filepath.Join(folder, "password"), []byte(password), 0o644))
	initdb := command("initdb", "--no-sync", "--no-locale", "-E", "UTF8", "-U", "test", "-A", "password", "--pwfile", "password")
	if output, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, output)
	}
	url = fmt.Sprintf("postgres://test:%s@127.0.0.1:%s/postgres?sslmode=disable", password, port)
	serve(t, command("postgres", "-F", "-h", "127.0.0.1", "-p", port, "-k", ""), func() error {
		conn, err := pgx.Connect(t.Context(), url)
		if err != nil {
			return err
		}
		return conn.Close(context.Background())
	})
	return url
}

func newPool(t *testing.T, url string, withBrisk bool) *pgxpool.Pool {
	config, err := pgxpool.ParseConfig(url)
	check(t, err)
	if withBrisk {
		config.AfterConnect = useBrisk
	}
	pool, err := pgxpool.NewWithConfig(t.Context(), config)
	check(t, err)
	t.Cleanup(pool.Close)
	return pool
}

func selectAs[T any](t *testing.T, pool *pgxpool.Pool, query string, args ...any) (v T) {
	t.Helper()
	check(t, pool.QueryRow(t.Context(), query, args...).Scan(&v))
	return v
}

func TestPostgres(t *testing.T) {
	url, want := startPostgres(t), orders()
	fast, stock := newPool(t, url, true), newPool(t, url, false)
	for _, kind := range []string{"json", "jsonb"} {
		_, err := fast.Exec(t.Context(), fmt.Sprintf("CREATE TABLE t%s (n int, one %[1]s, many %[1]s[])", kind))
		check(t, err)
		for i, o := range want {
			_, err := []*pgxpool.Pool{fast, stock}[i%2].Exec(t.Context(), "INSERT INTO t"+kind+" VALUES ($1, $2, $3)", i, o, want[:i%4])
			check(t, err)
		}
		for _, pool := range []*pgxpool.Pool{fast, stock} {
			for i, o := range want {
				same(t, kind, selectAs[order](t, pool, "SELECT one FROM t"+kind+" WHERE n = $1", i), o)
				same(t, kind+"[]", selectAs[[]order](t, pool, "SELECT many FROM t"+kind+" WHERE n = $1", i), want[:i%4])
			}
			same(t, "NULL", selectAs[*order](t, pool, "SELECT NULL::"+kind), nil)
			same(t, "a nil RawMessage", selectAs[bool](t, pool, "SELECT $1::"+kind+" IS NULL", json.RawMessage(nil)), true)
			same(t, "a RawMessage", string(selectAs[json.RawMessage](t, pool, "SELECT $1::"+kind, json.RawMessage("[1, 2]"))), "[1, 2]")
		}

		w := witness{time.Second}
		same(t, "brisk encodes", selectAs[string](t, fast, "SELECT $1::"+kind+"->>'wait'", w), "1s")
		same(t, "brisk encodes arrays", selectAs[string](t, fast, "SELECT ($1::"+kind+"[])[1]->>'wait'", []witness{w}), "1s")
		same(t, "brisk decodes arrays", selectAs[[]witness](t, fast, "SELECT ARRAY[$1::"+kind+"]", witnessJSON), []witness{w})
	}
	const asText = "SELECT $1::json::text"
	same(t, "the bytes", selectAs[string](t, fast, asText, want), selectAs[string](t, stock, asText, want))
}
