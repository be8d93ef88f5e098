// Package briskgin makes Gin use brisk. Call [Install] once, before serving:
//
//	briskgin.Install()
//
// Handlers don't change. For JSON they give the same status, headers and body as with
// encoding/json, and binding validates as before. Importing the package changes nothing.
//
// Gin has no hook for rendering MessagePack or Protobuf, so use [Render] for those.
package briskgin
