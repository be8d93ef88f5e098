// Package bench does the work of "brisk bench": it runs brisk and encoding/json
// on the same messages, checks that their results are equal, and times both.
//
// An [Input] comes from a user's file ([Read]) or is the built-in
// [Sample]. [Compare] turns each of its cases into a decoding and an encoding [Result].
package bench
