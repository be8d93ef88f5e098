// Package briskgin makes Gin use brisk. Call [Install] once, before serving:
//
//	briskgin.Install()
//
// That replaces Gin's JSON and nothing else. Handlers don't change: they give the same status, headers
// and body as with encoding/json, and binding validates as before. Importing the package changes nothing.
//
// To bind MessagePack and Protobuf with brisk too, which is not exact, add [InstallBinary].
// Gin has no hook for rendering those, so use [Render].
package briskgin
