package main

import (
	"errors"
	"reflect"
	"strings"
	"time"

	"github.com/gin-gonic/gin/binding"
	"github.com/go-playground/validator/v10"
	"github.com/shopspring/decimal"
)

// validation is Gin's own validator, which reads binding tags.
var validation = binding.Validator.Engine().(*validator.Validate)

func init() {
	validation.RegisterTagNameFunc(jsonName)
	if err := errors.Join(validation.RegisterValidation("zone", hasValidZone), validation.RegisterValidation("price", isPrice)); err != nil {
		panic(err)
	}
}

// validate checks v against its binding tags, as Gin does after it has decoded a body.
func validate(v any) error { return binding.Validator.ValidateStruct(v) }

// jsonName makes errors call a field what the client does.
func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

// hasValidZone refuses an offset such as +24:00, which a time.Time decodes but then can't encode.
func hasValidZone(field validator.FieldLevel) bool {
	t, _ := reflect.TypeAssert[time.Time](field.Field())
	_, seconds := t.Zone()
	return max(seconds, -seconds) < 24*60*60
}

// isPrice bounds the exponent too, since a decimal as short as 1e9999 has kilobytes of text.
func isPrice(field validator.FieldLevel) bool {
	price, _ := reflect.TypeAssert[decimal.Decimal](field.Field())
	return !price.IsNegative() && price.Exponent() >= -4 && price.Exponent() <= 9 && price.NumDigits() <= 15
}

// describe returns the first broken rule, such as "items[0].quantity must satisfy min=1".
func describe(invalid validator.ValidationErrors) string {
	first := invalid[0]
	_, path, _ := strings.Cut(first.Namespace(), ".") // after the name of the Go type
	return path + " must satisfy " + strings.TrimSuffix(first.Tag()+"="+first.Param(), "=")
}
