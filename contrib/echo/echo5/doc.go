// Package briskecho makes Echo v5 use brisk for JSON:
//
//	e.JSONSerializer = briskecho.Serializer{}
//
// Handlers don't change, and give the same status, headers and body as with Echo's own serializer.
package briskecho
