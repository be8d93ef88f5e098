package web

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// check validates the value that target points to.
func (s *settings) check(ctx context.Context, target any) *Problem {
	if v := reflect.ValueOf(target).Elem(); v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface && v.NumMethod() > 0 {
		if v.IsNil() {
			return misfit("", "expected a value, found null", nil)
		}
		if target = v.Interface(); v.Kind() == reflect.Interface && v.Elem().Kind() != reflect.Pointer {
			held := mem.CopyOf(v.Elem()) // a union's case may have Validate on its pointer
			target = held.Addr().Interface()
			defer func() { v.Set(held) }()
		}
	}
	err := s.validator.check(ctx, target)
	if err == nil {
		err = askParts(selfValidators, target, func(part any) error { return part.(selfValidator).Validate() })
	}
	if err == nil {
		return nil
	}
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) { // the check was cut short, and says nothing of the body
		return problemOf(ctx, ctx.Err())
	}
	if p := told(err); p != nil {
		return p
	}
	return invalid(nil, err)
}

type selfValidator interface{ Validate() error }

// selfValidators passes over a promoted method, which is found in the embedded field that declares it.
var selfValidators = &partFinder{wants: func(t reflect.Type) bool {
	return schema.Has(t, reflect.TypeFor[selfValidator]()) &&
		schema.Declares(t, func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Validate") })
}}

// askParts calls ask with the address of each part of target that finder finds, and joins the errors.
// A part that fails may have asked those within it, so they are passed over.
func askParts(finder *partFinder, target any, ask func(part any) error) error {
	v := reflect.ValueOf(target).Elem()
	if !finder.route(v.Type()).leads {
		return nil
	}
	var failures []error
	_ = finder.find(v, func(part reflect.Value, pointer func() string) error { // each error is among the failures
		err := ask(part.Addr().Interface())
		if err == nil || err == errSkipParts {
			return err
		}
		failures = append(failures, &partError{shortPointer(pointer()), err})
		if len(failures) == maxFieldErrors {
			return err
		}
		return errSkipParts
	})
	return errors.Join(failures...)
}

// A partError is the failure of the part at pointer, from which its FieldErrors count.
type partError struct {
	pointer string
	err     error
}

func (e *partError) Error() string { return FieldError{e.pointer, e.err.Error()}.Error() }
func (e *partError) Unwrap() error { return e.err }

func (e *partError) appendFieldErrors(list []FieldError) []FieldError {
	start := len(list)
	list = appendFieldErrors(list, e.err)
	if len(list) == start && e.pointer != "" {
		list = append(list, FieldError{Detail: notValid})
	}
	for i := start; i < len(list); i++ {
		list[i].Pointer = e.pointer + list[i].Pointer
	}
	return list
}

// checkBindingTags returns an error if t has Gin's binding tags, and nothing would check them.
func (s *settings) checkBindingTags(t reflect.Type) error {
	if !hasBindingTags(t) || s.validator != nil && s.validator.readsBindingTags() {
		return nil
	}
	return fmt.Errorf("web: %v has binding tags, which nothing checks; give Config.WithValidator a function that does", t)
}
