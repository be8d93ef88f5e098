// Package payloadtest compiles what "brisk payload --go" prints, and holds the command's reports
// against the real encoders. It is in this module because the benchmark documents are.
package payloadtest
