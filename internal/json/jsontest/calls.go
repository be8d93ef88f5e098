package jsontest

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
)

// ErrMethod is the error that the methods of the declared types return.
var ErrMethod = errors.New("jsontest: the method refuses")

// refusal is the text that makes a method fail, in either direction.
const refusal = "refuse"

var callLog atomic.Pointer[[]string]

// RecordCalls runs f and returns the calls that it made to methods of the
// declared types, in order. No other goroutine may use those types meanwhile.
func RecordCalls(f func()) []string {
	var calls []string
	callLog.Store(&calls)
	defer StopRecording()
	f()
	return calls
}

// StopRecording ends RecordCalls early, for a function that starts goroutines.
func StopRecording() { callLog.Store(nil) }

// called records a call, and returns the error that the method should.
func called(method string, argument any) error {
	text := fmt.Sprint(argument)
	if calls := callLog.Load(); calls != nil {
		*calls = append(*calls, fmt.Sprintf("%s(%q)", method, text))
	}
	return verdict(text)
}

func verdict(text string) error {
	if strings.Contains(text, refusal) {
		return ErrMethod
	}
	return nil
}
