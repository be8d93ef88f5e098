package vet

import (
	"go/ast"
	"slices"
	"strings"
)

const fiberBind = "github.com/gofiber/fiber.Bind" // what Ctx.Bind returns in Fiber v3

// The frameworks' ways to decode a request.
var (
	ginJSONBindings  = methodsOf(ginContext, "BindJSON", "ShouldBindJSON", "ShouldBindBodyWithJSON")
	ginOtherBindings = methodsOf(ginContext, "BindXML", "BindYAML", "BindTOML", "ShouldBindXML", "ShouldBindYAML", "ShouldBindTOML",
		"ShouldBindBodyWith", "ShouldBindBodyWithXML", "ShouldBindBodyWithYAML", "ShouldBindBodyWithTOML")
	echoBodyBindings = []string{"github.com/labstack/echo.BindBody", "github.com/labstack/echo.DefaultBinder.BindBody"}

	// These may read a form or the query, with which they can fill a map that isn't behind a pointer.
	formBindings = []string{ginContext + ".Bind", ginContext + ".ShouldBind", fiberContext + ".BodyParser", fiberBind + ".Body"}

	onlyJSONBindings = append(methodsOf(fiberBind, "JSON"), ginJSONBindings...)
	jsonBindings     = slices.Concat(onlyJSONBindings, formBindings, echoBodyBindings, []string{echoContext + ".Bind", fiberBind + ".All"})
	bindings         = slices.Concat(jsonBindings, ginOtherBindings, methodsOf(fiberBind, "XML", "CBOR", "MsgPack"))

	// Fiber's are not among these, since its server limits every body.
	unboundedBindings = slices.Concat(ginJSONBindings, ginOtherBindings, echoBodyBindings)
)

// ginWithForms take a target, and then the binding to use.
var ginWithForms = methodsOf(ginContext, "BindWith", "MustBindWith", "ShouldBindWith", "ShouldBindBodyWith")

// ginShorthand names the method that does what a call of one of ginWithForms does, as far as the checks care.
func (s *source) ginShorthand(call *ast.CallExpr, name string) string {
	binding := ""
	if selector, ok := ast.Unparen(call.Args[len(call.Args)-1]).(*ast.SelectorExpr); ok {
		if v := s.Uses[selector.Sel]; v != nil && v.Pkg() != nil && v.Pkg().Path() == "github.com/gin-gonic/gin/binding" {
			binding = v.Name()
		}
	}
	switch {
	case binding == "JSON":
		return ginContext + ".ShouldBindJSON"
	case slices.Contains([]string{"XML", "YAML", "TOML", "MsgPack", "ProtoBuf", "BSON"}, binding):
		return ginContext + ".ShouldBindXML"
	case name == ginContext+".ShouldBindBodyWith": // reads the whole body, whatever the binding
		return name
	}
	return ginContext + ".ShouldBind"
}

// targetArgument returns the argument that a decoder or a binding stores into.
func (s *source) targetArgument(call *ast.CallExpr) ast.Expr {
	if strings.HasPrefix(s.names[call], ginContext) {
		return call.Args[0]
	}
	if s.isJSONV2(call) { // options may follow
		return call.Args[1]
	}
	return call.Args[len(call.Args)-1]
}
