// Service is a small device API on Gin. A flag picks what reads its requests and writes its responses:
//
//	go -C examples/service run .               brisk's package web
//	go -C examples/service run . -json std     Gin itself, with encoding/json; also brisk, goccy and sonic
//
// README.md lists its routes.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/gin-gonic/gin"
)

var (
	address     = flag.String("addr", "127.0.0.1:8080", "the `address` to listen on")
	library     = flag.String("json", defaultLibrary, "the JSON `library`: "+libraryChoices)
	devicesFile = flag.String("devices", "", "start with the devices in this `file`, an export, and not with samples")
	timeout     = flag.Duration("timeout", 10*time.Second, "the `time` a client has to send a request, and again to take the response")
	debugPort   = flag.String("debug", "", "serve /debug/pprof/ and /debug/vars on this `port` of 127.0.0.1")
)

func main() {
	flag.Parse()
	if flag.NArg() > 0 || *timeout <= 0 {
		flag.Usage()
		os.Exit(2)
	}
	gin.SetMode(gin.ReleaseMode)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	devices, err := initialDevices(*devicesFile)
	if err != nil {
		return err
	}
	if *debugPort != "" {
		if err := startDebugServer(*debugPort); err != nil {
			return err
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the program at once

	router, err := routerFor(ctx, *library, newStore(devices))
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		return err
	}
	fmt.Printf("listening on http://%s\n", listener.Addr())
	return serve(ctx, listener, router, *timeout)
}

// serve serves until ctx is done, and then lets the requests in progress finish.
func serve(ctx context.Context, listener net.Listener, handler http.Handler, timeout time.Duration) error {
	server := &http.Server{
		Handler:        handler,
		ReadTimeout:    timeout,
		WriteTimeout:   2 * timeout, // counted from the end of the header, so it includes the body
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 16 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), 3*timeout+time.Second)
	defer cancel()
	return errors.Join(server.Shutdown(grace), server.Close())
}
