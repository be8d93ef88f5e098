package jsonenc

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// Audit returns an error for each place within t that has a malformed tag, or a type that
// JSON has no form for. A type with a method for either direction is taken on trust.
func Audit(t reflect.Type) []error {
	a := auditor{seen: map[reflect.Type]bool{}, payloads: map[reflect.Type]bool{}}
	a.visit(t, t.String())
	return a.errs
}

type auditor struct {
	seen     map[reflect.Type]bool
	payloads map[reflect.Type]bool // the unions whose cases needn't hold their names
	errs     []error
}

func (a *auditor) visit(t reflect.Type, where string) {
	switch kind := t.Kind(); {
	case a.seen[t] || schema.ClassOf(t) != schema.Other || schema.HasOwnForm(t) && !schema.IsOptional(t):
	case kind == reflect.Map && !ordinaryKey(t.Key()) && !schema.HasCodecMethods(t.Key()) && (!compat.V2 || !isReference(t.Key())),
		kind != reflect.Struct && kind != reflect.Interface && schema.ElemOf(t) == nil:
		a.errs = append(a.errs, fmt.Errorf("%w, in %s", &json.UnsupportedTypeError{Type: t}, where))
	default:
		a.seen[t] = true
		a.within(t, where)
	}
}

func (a *auditor) within(t reflect.Type, where string) {
	if elem := schema.ElemOf(t); elem != nil {
		a.visit(elem, where)
	} else if u := schema.UnionOf(t); u != nil {
		for _, c := range u.Cases {
			a.visit(c.Type, c.Type.String())
			if value := schema.Indirect(c.Type); value.Kind() == reflect.Struct {
				if _, err := schema.Resolve(value, schema.JSON).NameField(u); err != nil && !a.payloads[t] {
					a.errs = append(a.errs, fmt.Errorf("json: %v: %w", c.Type, err))
				}
			}
		}
	} else if t.Kind() == reflect.Struct {
		s := schema.Resolve(t, schema.JSON)
		if s.Err == nil && s.Foreign() {
			s.Err = schema.CheckForeign(t, schema.TraitsOf(t))
		}
		if s.Err != nil {
			a.errs = append(a.errs, fmt.Errorf("json: %w", s.Err))
		}
		for _, f := range s.Fields {
			a.payloads[f.Type] = a.payloads[f.Type] || f.Options.Payload
			a.visit(f.Type, where+"."+t.FieldByIndex(f.Index).Name)
		}
	}
}
