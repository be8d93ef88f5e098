// Package binding stands in for the few names of Gin's that the checks know.
package binding

type Binding interface{}

var JSON, YAML, Form Binding
