package vet

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// The types through which frameworks take a request and give its response.
const (
	ginContext   = "github.com/gin-gonic/gin.Context"
	echoContext  = "github.com/labstack/echo.Context"
	fiberContext = "github.com/gofiber/fiber.Ctx"
	fastContext  = "github.com/valyala/fasthttp.RequestCtx"
)

// jsonResponses are the frameworks' ways to respond with their last argument.
var jsonResponses = append(methodsOf(ginContext, "JSON", "PureJSON", "AsciiJSON", "SecureJSON", "AbortWithStatusJSON"),
	echoContext+".JSON", fiberContext+".JSON")

func methodsOf(owner string, methods ...string) (names []string) {
	for _, method := range methods {
		names = append(names, owner+"."+method)
	}
	return names
}

// rpcParameters are given only to a handler or an interceptor.
var rpcParameters = []string{
	"google.golang.org/grpc.UnaryServerInfo",
	"connectrpc.com/connect.Request", "connectrpc.com/connect.ClientStream", "connectrpc.com/connect.BidiStream",
}

// isResponse reports whether t is a way to answer an HTTP request.
func isResponse(t types.Type) bool {
	return hasMethod(t, "WriteHeader") && hasMethod(t, "Header") ||
		slices.Contains([]string{ginContext, echoContext, fiberContext, fastContext}, typeName(t))
}

// isHandler reports whether the function n is called for each request, going by its signature.
func (s *source) isHandler(n ast.Node) bool {
	var signature *types.Signature
	switch n := n.(type) {
	case *ast.FuncLit:
		signature, _ = s.TypeOf(n).(*types.Signature)
	case *ast.FuncDecl:
		f, ok := s.Defs[n.Name].(*types.Func)
		if !ok {
			return false
		}
		if signature = f.Signature(); isRPC(f) {
			return true
		}
	}
	for parameter := range signature.Params().Variables() {
		t := parameter.Type()
		if isResponse(t) || slices.Contains(rpcParameters, typeName(t)) || hasMethod(t, "SetTrailer") && hasMethod(t, "SendMsg") {
			return true
		}
	}
	return false
}

// isRPC reports whether f is a method of a gRPC or connect service: one that takes the place of a
// generated stub, or that takes a context and a generated message and returns another.
func isRPC(f *types.Func) bool {
	signature := f.Signature()
	if signature.Recv() == nil || !f.Exported() {
		return false
	}
	if owner, ok := indirect(signature.Recv().Type()).Underlying().(*types.Struct); ok {
		for field := range owner.Fields() {
			if field.Embedded() && strings.HasPrefix(field.Name(), "Unimplemented") && hasMethod(field.Type(), f.Name()) {
				return true
			}
		}
	}
	in, out := signature.Params(), signature.Results()
	return in.Len() == 2 && out.Len() == 2 && typeName(in.At(0).Type()) == "context.Context" &&
		hasMethod(in.At(1).Type(), "ProtoMessage") && hasMethod(out.At(0).Type(), "ProtoMessage")
}

// responds reports whether call is made on a response, or is given one.
func (s *source) responds(call *ast.CallExpr) bool {
	receiver, _ := selected(call)
	return receiver != nil && isResponse(s.TypeOf(receiver)) ||
		slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return isResponse(s.TypeOf(arg)) })
}
