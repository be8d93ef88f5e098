//go:build unix

package recipes

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/brisk-go/brisk/encoding/msgpack"
)

func startRedis(t *testing.T) *redis.Client {
	port, password := freePort(t), rand.Text()
	server := exec.Command(program(t, "redis-server"),
		"--bind", "127.0.0.1", "--port", port, "--requirepass", password, "--dir", t.TempDir(), "--save", "")
	serve(t, server, func() error {
		conn, err := net.Dial("tcp", "127.0.0.1:"+port)
		if err != nil {
			return err
		}
		return conn.Close()
	})
	db := redis.NewClient(&redis.Options{Addr: "127.0.0.1:" + port, Password: password})
	t.Cleanup(func() { check(t, db.Close()) })
	return db
}

func TestRedis(t *testing.T) {
	ctx, db, want := t.Context(), startRedis(t), orders()
	for i, o := range want {
		check(t, save(ctx, db, fmt.Sprint(i), o))
	}
	got := make([]order, len(want))
	for i := range got {
		var err error
		got[i], err = load[order](ctx, db, fmt.Sprint(i))
		check(t, err)
	}
	same(t, "loaded", got, want)

	var reused Packed[order]
	check(t, db.Get(ctx, "2").Scan(&reused))
	check(t, db.Get(ctx, "1").Scan(&reused))
	same(t, "a reused target", reused.Value, want[1])

	// Redis has a MessagePack decoder of its own.
	check(t, save(ctx, db, "lines", want[3].Lines))
	sku, err := db.Eval(ctx, `return cmsgpack.unpack(redis.call("GET", KEYS[1]))[3].sku`, []string{"lines"}).Text()
	check(t, err)
	same(t, "read by Lua", sku, "sku-2")

	if _, err := load[order](ctx, db, "missing"); !errors.Is(err, redis.Nil) {
		t.Errorf("a missing key gives %v", err)
	}
	check(t, db.Set(ctx, "old", `{"id":1}`, 0).Err())
	_, err = load[order](ctx, db, "old")
	if _, ok := errors.AsType[*msgpack.DecodeError](err); !ok {
		t.Errorf("a value in another format gives %v", err)
	}
}
