package web

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/brisk-go/brisk/internal/base/jsonpointer"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A validator is the function given to WithValidator. It is often go-playground's, which
// this file knows by the shape of its errors, so that brisk need not require it.
type validator struct {
	validate         func(context.Context, any) error
	readsBindingTags func() bool
}

func newValidator(validate func(context.Context, any) error) *validator {
	if validate == nil {
		return nil
	}
	v := &validator{validate: validate}
	v.readsBindingTags = sync.OnceValue(v.refusesBrokenBindingTag)
	return v
}

func (v *validator) refusesBrokenBindingTag() bool {
	defer func() { _ = recover() }() // a function that knows only the program's own types reads no tags
	return v.validate(context.Background(), &struct {
		Missing string `binding:"required"`
	}{}) != nil
}

var bindingTags mem.Memo[bool]

func hasBindingTags(t reflect.Type) bool { return bindingTags.Load(t, findBindingTag) }

func findBindingTag(root reflect.Type) bool {
	for t, enter := range schema.Walk(root) {
		if t.Kind() != reflect.Struct || schema.IsOptional(t) {
			enter(schema.Parts(t)...)
			continue
		}
		for _, f := range jsonFields(t) {
			rules := t.FieldByIndex(f.Index).Tag.Get("binding")
			if rules != "" && rules != "-" {
				return true
			}
			enter(f.Type)
		}
	}
	return false
}

// check validates what target points to. v may be nil.
func (v *validator) check(ctx context.Context, target any) error {
	if v == nil {
		return nil
	}
	// Validators of tags take only a struct, so of a list or a map they are given each.
	t := reflect.TypeOf(target).Elem()
	if t.Kind() == reflect.Struct || !hasBindingTags(t) {
		err := v.checkOne(ctx, target)
		if !wantsStruct(err) {
			return err
		}
	}
	return askParts(structs, target, func(part any) error {
		if err := v.checkOne(ctx, part); err != nil && !wantsStruct(err) {
			return err
		}
		return errSkipParts
	})
}

var structs = &partFinder{wants: func(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && !schema.IsOptional(t)
}}

// wantsStruct reports whether err is go-playground's for a value that is no struct, or is a time.
func wantsStruct(err error) bool {
	for ; err != nil; err = errors.Unwrap(err) {
		if reflect.TypeOf(err).String() == "*validator.InvalidValidationError" {
			return true
		}
	}
	return false
}

// checkOne adds a FieldError to the function's error for each rule that it lists as broken.
func (v *validator) checkOne(ctx context.Context, target any) error {
	err := v.validate(ctx, target)
	rules := brokenRules(err)
	if rules == nil || told(err) != nil {
		return err
	}
	all := []error{err}
	for _, rule := range rules {
		all = append(all, fieldErrorOf(reflect.ValueOf(target).Elem(), rule))
	}
	return errors.Join(all...)
}

// fieldErrorOf tells a client of a rule that a part of the struct v has broken.
func fieldErrorOf(v reflect.Value, rule brokenRule) FieldError {
	namespace := rule.StructNamespace()
	pointer, isInJSON := locateField(v, namespace)
	if !isInJSON {
		return FieldError{shortPointer(pointer), notValid}
	}
	nameOfSibling := func(goName string) string {
		pointer, isInJSON := locateField(v, namespace[:strings.LastIndexByte(namespace, '.')+1]+goName)
		if !isInJSON {
			return ""
		}
		return jsonpointer.Unescape(pointer[strings.LastIndexByte(pointer, '/')+1:])
	}
	return FieldError{shortPointer(pointer), describeRule(rule, nameOfSibling)}
}

// A brokenRule is go-playground's FieldError.
type brokenRule interface {
	Tag() string
	Param() string
	StructNamespace() string
	Type() reflect.Type
}

// brokenRules returns the first of the rules in err, if it is or wraps a list of them.
func brokenRules(err error) (rules []brokenRule) {
	for ; err != nil && rules == nil; err = errors.Unwrap(err) {
		list := reflect.ValueOf(err)
		if list.Kind() != reflect.Slice {
			continue
		}
		for i := range min(list.Len(), maxFieldErrors) {
			if rule, ok := list.Index(i).Interface().(brokenRule); ok {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// locateField returns the JSON Pointer for a place in the struct v that is spelled as in Go, such as
// "Order.Items[2].Price". For a field that JSON lacks, it returns that of the value around it.
func locateField(v reflect.Value, namespace string) (pointer string, isInJSON bool) {
	rest := "." + strings.TrimPrefix(namespace, v.Type().Name()+".")
	for rest != "" {
		var step string
		switch v = within(v); v.Kind() {
		case reflect.Struct:
			step, v, rest = cutField(v, rest)
		case reflect.Slice, reflect.Array:
			step, v, rest = cutIndex(v, rest)
		case reflect.Map:
			step, v, rest = cutKey(v, rest)
		default:
			return pointer, false
		}
		pointer += step
	}
	return pointer, v.IsValid()
}

// within returns what lies within v's pointers, interfaces and Optionals, or no valid value.
func within(v reflect.Value) reflect.Value {
	for v.IsValid() {
		v = mem.Settable(v)
		if v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
			v = v.Elem()
		} else if schema.IsOptional(v.Type()) {
			v = optionalValue(v)
		} else {
			break
		}
	}
	return v
}

// cutField, cutIndex and cutKey take the first step off a path in v. Without one, part is no valid value.
func cutField(v reflect.Value, path string) (step string, part reflect.Value, rest string) {
	for _, f := range jsonFields(v.Type()) {
		goPath := "." + strings.Join(append(f.Parents[:len(f.Parents):len(f.Parents)], v.Type().FieldByIndex(f.Index).Name), ".")
		if rest, ok := cutStep(path, goPath); ok {
			part, _ = v.FieldByIndexErr(f.Index)
			if f.Name != "" {
				step = jsonpointer.Step(f.Name)
			}
			return step, part, rest
		}
	}
	return "", part, ""
}

func cutIndex(v reflect.Value, path string) (step string, part reflect.Value, rest string) {
	digits, rest, _ := strings.Cut(strings.TrimPrefix(path, "["), "]")
	i, err := strconv.Atoi(digits)
	if err != nil || i < 0 || i >= v.Len() {
		return "", part, ""
	}
	return "/" + digits, v.Index(i), rest
}

// cutKey asks the map where a key ends, since it may have brackets and dots itself. The longest wins.
func cutKey(v reflect.Value, path string) (step string, part reflect.Value, rest string) {
	for key, value := range v.Seq2() {
		after, ok := cutStep(path, fmt.Sprintf("[%v]", key))
		if ok && (!part.IsValid() || len(after) < len(rest)) {
			step, part, rest = jsonpointer.Step(schema.MemberName(key)), value, after
		}
	}
	return step, part, rest
}

func cutStep(path, step string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, step)
	return rest, ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}
