// Package briskgrpc lets gRPC send and receive plain structs with proto tags. Call [Install] once,
// before any server or client starts:
//
//	briskgrpc.Install()
//
// The bytes are ordinary Protobuf, so the other side may use generated code in any language.
// Generated messages go to the official runtime, so the process's other services, such as health
// and reflection, work as before. Importing the package changes nothing.
package briskgrpc
