package jsonenc

import (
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

// visit checks the type t, which lies at the path where.
func (a *auditor) visit(t reflect.Type, where string) {
	trusted := schema.HasOwnForm(t) && !schema.IsOptional(t)
	if a.seen[t] || trusted || schema.ClassOf(t) != schema.Other {
		return
	}
	if !hasJSONForm(t) {
		a.errs = append(a.errs, fmt.Errorf("%w, in %s", compat.NewUnsupportedTypeError(t), where))
		return
	}
	a.seen[t] = true
	switch {
	case schema.ElemOf(t) != nil:
		a.visit(schema.ElemOf(t), where)
	case schema.UnionOf(t) != nil:
		a.visitCases(schema.UnionOf(t))
	case t.Kind() == reflect.Struct:
		a.visitFields(t, where)
	}
}

// hasJSONForm is for a type that is no scalar, and doesn't look at its elements.
func hasJSONForm(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Map:
		key := t.Key()
		return ordinaryKey(key) || schema.HasCodecMethods(key) || compat.V2 && isReference(key)
	case reflect.Struct, reflect.Interface:
		return true
	}
	return schema.ElemOf(t) != nil
}

// visitCases also checks that each struct can hold its case's name.
func (a *auditor) visitCases(u *schema.Union) {
	for _, c := range u.Cases {
		a.visit(c.Type, c.Type.String())
		value := schema.Indirect(c.Type)
		if value.Kind() != reflect.Struct || a.payloads[u.Type] {
			continue
		}
		if _, err := schema.Resolve(value, schema.JSON).NameField(u); err != nil {
			a.errs = append(a.errs, fmt.Errorf("json: %v: %w", c.Type, err))
		}
	}
}

func (a *auditor) visitFields(t reflect.Type, where string) {
	s := schema.Resolve(t, schema.JSON)
	err := s.Err
	if err == nil && s.Foreign() {
		err = schema.CheckForeign(t, schema.TraitsOf(t))
	}
	if err != nil {
		a.errs = append(a.errs, fmt.Errorf("json: %w", err))
	}
	for _, f := range s.Fields {
		a.payloads[f.Type] = a.payloads[f.Type] || f.Options.Payload
		a.visit(f.Type, where+"."+t.FieldByIndex(f.Index).Name)
	}
}
