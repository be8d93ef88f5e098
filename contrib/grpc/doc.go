// Package briskgrpc makes gRPC encode and decode generated messages with brisk, and lets it send and
// receive plain structs with proto tags too. Call [Install] once, before any server or client starts:
//
//	briskgrpc.Install()
//
// The bytes are ordinary Protobuf, so the other side may use generated code in any language, and the
// process's other services, such as health and reflection, work as before. Importing the package
// changes nothing.
package briskgrpc
