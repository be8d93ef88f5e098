package main

import (
	"context"
	"errors"
	_ "expvar" // adds /debug/vars to http.DefaultServeMux
	"fmt"
	"log"
	"net"
	"net/http"
	_ "net/http/pprof" // adds /debug/pprof/
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/web"
)

const (
	webMaxBytes = 1 << 20
	cacheBytes  = 256 << 10
	feedRepeats = 2500 // of a token, which makes 50 kB
)

// A message has a form in all three formats.
type message struct {
	ID      string  `json:"id" proto:"1"`
	Numbers []int64 `json:"numbers" proto:"2"`
	Parts   []row   `json:"parts" proto:"3"`
	Data    []byte  `json:"data" proto:"4"`
	Text    string  `json:"text" proto:"5"`
}

func (m message) Validate() error {
	if m.ID == "" {
		return web.FieldError{Pointer: "/id", Detail: "is required"}
	}
	return nil
}

type row struct {
	Token string `json:"token" csv:"token" proto:"1"`
	N     int    `json:"n" csv:"n" proto:"2"`
}

// cachedMessage is the value of a key.
func cachedMessage(key string) message {
	return message{ID: key, Parts: []row{{key, 1}}, Text: strings.Repeat(key, 100)}
}

var errAskedFor = errors.New("the client has asked for the stream to fail")

func newWebHandler() http.Handler {
	config := web.Config{}.WithLimits(brisk.Limits{MaxBytes: webMaxBytes}).WithPretty(true).WithFields(true).WithCompression(true).
		WithReport(func(r *http.Request, p *web.Problem) {
			// This also finds a 5xx for a client that has left, which no one would see.
			if p.Status >= 500 && !errors.Is(p, errAskedFor) {
				log.Printf("%s %s: %v", r.Method, r.URL.Path, p)
			}
		})
	store := cache.NewEncoded[string](cache.Options{MaxBytes: cacheBytes})
	mux := http.NewServeMux()
	mux.HandleFunc("POST /echo", func(w http.ResponseWriter, r *http.Request) {
		if m, ok := web.Bind[message](w, r, config); ok {
			web.Respond(w, r, http.StatusOK, m, config)
		}
	})
	mux.HandleFunc("GET /rows/{token}/{count}", func(w http.ResponseWriter, r *http.Request) {
		count, _ := strconv.Atoi(r.PathValue("count"))
		web.Stream(w, r, func(yield func(row, error) bool) {
			for n := range count {
				if !yield(row{r.PathValue("token"), n}, nil) {
					return
				}
			}
			if r.URL.Query().Has("fail") {
				yield(row{}, errAskedFor)
			}
		}, config)
	})
	mux.HandleFunc("GET /feed/{token}", func(w http.ResponseWriter, r *http.Request) {
		web.Stream(w, r, func(yield func(row, error) bool) {
			// A long row first, so that whatever a subscriber can come to hold, it does.
			token := r.PathValue("token")
			if yield(row{strings.Repeat(token, feedRepeats), 0}, nil) && yield(row{token, 1}, nil) {
				<-r.Context().Done()
			}
		}, config)
	})
	mux.HandleFunc("PATCH /cached/{key}", func(w http.ResponseWriter, r *http.Request) {
		patch, ok := web.BindPatch[message](w, r, config)
		if !ok {
			return
		}
		if m, err := patch.Apply(cachedMessage(r.PathValue("key"))); err != nil {
			web.Fail(w, r, err, config)
		} else {
			web.Respond(w, r, http.StatusOK, m, config) // and nothing is stored
		}
	})
	mux.HandleFunc("GET /cached/{key}", func(w http.ResponseWriter, r *http.Request) {
		key := r.PathValue("key")
		web.RespondCached(w, r, store, key, func(context.Context) (message, error) { return cachedMessage(key), nil }, config)
	})
	mux.HandleFunc("DELETE /cached/{key}", func(w http.ResponseWriter, r *http.Request) {
		store.Invalidate(r.PathValue("key"))
		w.WriteHeader(http.StatusNoContent)
	})
	return mux
}

// serve starts and ends as the example service does, which is what package server expects.
func serve(handler http.Handler) {
	timeout := must(time.ParseDuration(os.Getenv(serveVariable)))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	start := func(verb string, server *http.Server) {
		listener := must(net.Listen("tcp", "127.0.0.1:0"))
		fmt.Printf("%s on http://%s\n", verb, listener.Addr())
		go func() { log.Fatal(server.Serve(listener)) }()
	}
	start("debugging", &http.Server{})
	start("listening", &http.Server{Handler: handler, ReadTimeout: timeout, WriteTimeout: 2 * timeout, IdleTimeout: time.Minute})
	<-ctx.Done()
}
