// Package briskgateway makes grpc-gateway read and write JSON with brisk. Give [WithJSON] to the mux:
//
//	mux := runtime.NewServeMux(briskgateway.WithJSON())
//
// Requests get the same status, headers and body as before, but for the spaces that protojson adds at
// random. For the calls from the gateway to its gRPC server, add briskgrpc.Install.
package briskgateway
