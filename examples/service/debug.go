package main

import (
	_ "expvar" // adds /debug/vars to http.DefaultServeMux
	"fmt"
	"log"
	"net"
	"net/http"
	_ "net/http/pprof" // adds /debug/pprof/
	"time"
)

// startDebugServer serves profiles and memory statistics. They show the program's insides, so they
// have a listener of their own, which is on loopback wherever the API is.
func startDebugServer(port string) error {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", port))
	if err != nil {
		return err
	}
	fmt.Printf("debugging on http://%s\n", listener.Addr())
	server := &http.Server{Handler: http.DefaultServeMux, ReadHeaderTimeout: 10 * time.Second}
	go func() { log.Print(server.Serve(listener)) }()
	return nil
}
