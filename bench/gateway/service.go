package main

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/brisk-go/brisk/bench/gateway/shop"
	"github.com/brisk-go/brisk/bench/suites/protobench/pb"
	"github.com/brisk-go/brisk/contrib/gateway"
	"github.com/brisk-go/brisk/contrib/grpc"
)

// A server does no work of its own, so the figures are the most that the two lines can give.
type server struct {
	shop.UnimplementedShopServer
	pages []*pb.Devices
}

func (s *server) ListDevices(_ context.Context, page *wrapperspb.UInt32Value) (*pb.Devices, error) {
	return s.pages[page.GetValue()%uint32(len(s.pages))], nil
}

func (*server) CreateOrder(_ context.Context, order *pb.Large) (*pb.Large, error) { return order, nil }
func (*server) RecordTick(_ context.Context, tick *pb.Tick) (*pb.Tick, error)     { return tick, nil }

// serve prints the gateway's address, and then its nanoseconds of CPU for each line of input, until that ends.
func serve(withBrisk bool) error {
	mux := runtime.NewServeMux()
	if withBrisk {
		briskgrpc.Install()
		mux = runtime.NewServeMux(briskgateway.WithJSON())
	}
	backend, err := startBackend()
	if err != nil {
		return err
	}
	options := []grpc.DialOption{grpc.WithNoProxy(), grpc.WithTransportCredentials(insecure.NewCredentials())}
	if err := shop.RegisterShopHandlerFromEndpoint(context.Background(), mux, "passthrough:///"+backend, options); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	go func() { _ = http.Serve(listener, mux) }() // a failure fails the requests
	fmt.Println(listener.Addr())
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		used, err := cpuTime()
		if err != nil {
			return err
		}
		fmt.Println(used.Nanoseconds())
	}
	return nil
}

func startBackend() (address string, _ error) {
	pages, err := messagesOf("devices", new(pb.Devices))
	if err != nil {
		return "", err
	}
	s := new(server)
	for _, page := range pages {
		s.pages = append(s.pages, page.(*pb.Devices))
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	backend := grpc.NewServer()
	shop.RegisterShopServer(backend, s)
	go func() { _ = backend.Serve(listener) }() // a failure fails the requests
	return listener.Addr().String(), nil
}
