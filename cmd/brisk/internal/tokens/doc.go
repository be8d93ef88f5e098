// Package tokens reads JSON for the commands, as a stream of scalars and brackets of which only
// one is held at a time. It takes any number of values, in the encodings that people save.
package tokens
