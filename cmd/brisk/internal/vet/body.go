package vet

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/brisk-go/brisk/internal/base/format"
)

func unboundedBody(p *pass) {
	limited, all := p.limitedFunctions()
	for _, call := range p.calls(slices.Concat(unboundedBindings, callsOf(format.All, "NewDecoder"), []string{
		"json.UnmarshalRead", "json/jsontext.NewDecoder",
		"io.ReadAll", "io/ioutil.ReadAll", "io.Copy", "bytes.Buffer.ReadFrom", "csv.Reader.ReadAll", ginContext + ".GetRawData",
	})...) {
		if !all && p.serves(call) && !limited[p.functionOf(call)] && p.readsBody(call) {
			p.report(call, "the request's body is read with no limit on its size; wrap it in http.MaxBytesReader, or use brisk's web.Bind")
		}
	}
}

// behindMiddleware returns the paths of the packages that share a program with middleware that limits bodies.
// An analyzer can't tell, since the program imports its handlers and not the other way round.
func behindMiddleware(sources map[*packages.Package]*source) map[string]bool {
	limits, behind := map[string]bool{}, map[string]bool{}
	for pkg, s := range sources {
		if _, all := s.limitedFunctions(); all {
			limits[pkg.PkgPath] = true
		}
	}
	for pkg := range sources {
		if len(limits) == 0 || pkg.Name != "main" && !limits[pkg.PkgPath] {
			continue
		}
		program := slices.Collect(packages.Postorder([]*packages.Package{pkg}))
		if slices.ContainsFunc(program, func(part *packages.Package) bool { return limits[part.PkgPath] }) {
			for _, part := range program {
				behind[part.PkgPath] = true
			}
		}
	}
	return behind
}

func (s *source) readsBody(call *ast.CallExpr) bool {
	receiver, method := selected(call)
	switch {
	case strings.HasPrefix(s.names[call], ginContext), slices.Contains(echoBodyBindings, s.names[call]):
		return true
	case s.names[call] == "csv.Reader.ReadAll":
		return s.isBody(receiver)
	case s.names[call] == "io.Copy":
		return isMemory(s.TypeOf(call.Args[0])) && s.isBody(call.Args[1])
	case method == "NewDecoder" && s.isMethod(call):
		return false // a Config may have limits
	}
	return s.isBody(call.Args[0])
}

// isBody reports whether e reads all of the body of a request that a server has received.
func (s *source) isBody(e ast.Expr) bool {
	e = s.innerReader(e)
	return s.isBodyField(e) || slices.ContainsFunc(s.argumentsFor(s.variable(e)), func(arg ast.Expr) bool {
		return s.serves(arg) && s.isBodyField(s.innerReader(arg))
	})
}

// innerReader takes off e the readers that set no limit.
func (s *source) innerReader(e ast.Expr) ast.Expr {
	e = s.origin(e)
	if call := s.asCall(e, "bufio.NewReader", "compress/gzip.NewReader", "io.TeeReader", "csv.NewReader"); call != nil {
		return s.innerReader(call.Args[0])
	}
	return e
}

func (s *source) isBodyField(e ast.Expr) bool {
	request := s.requestField(e, "Body")
	if request == nil {
		return false
	}
	switch request := s.origin(request).(type) {
	case *ast.Ident:
		return s.variable(request).Kind() == types.ParamVar
	case *ast.SelectorExpr: // c.Request
		return typeName(s.TypeOf(request.X)) != "net/http.Response"
	case *ast.CallExpr: // c.Request()
		return s.responds(request)
	}
	return false
}

// requestField returns r if n is the named field of an http.Request r.
func (s *source) requestField(n ast.Node, name string) ast.Expr {
	if field, ok := n.(*ast.SelectorExpr); ok && field.Sel.Name == name && typeName(s.TypeOf(field.X)) == "net/http.Request" {
		return field.X
	}
	return nil
}

// limitedFunctions returns the functions in which a body may have been given a limit, or
// reports that middleware may have given one to all bodies.
func (s *source) limitedFunctions() (limited map[*function]bool, all bool) {
	for _, call := range s.calls(
		"net/http.MaxBytesHandler", "github.com/gin-contrib/size.RequestSizeLimiter",
		"contrib/gin.InstallJSON", // its Config may have limits
		"github.com/go-chi/chi/v5/middleware.RequestSize",
		"github.com/labstack/echo/v4/middleware.BodyLimit", "github.com/labstack/echo/v4/middleware.BodyLimitWithConfig",
		"github.com/labstack/echo/v5/middleware.BodyLimit", "github.com/labstack/echo/v5/middleware.BodyLimitWithConfig",
	) {
		if !s.inTest(call) {
			return nil, true
		}
	}
	var limiters, roots []*function
	for object, mentions := range s.mentions {
		if name := object.Name(); name != "Body" && name != "ContentLength" && name != "MaxBytesError" {
			continue
		}
		for _, id := range mentions {
			if f := s.functionOf(id); f != nil && s.isLimit(s.parent(id)) {
				if id.Name == "Body" && contains(f.node, s.passesOn) {
					return nil, true
				}
				limiters = append(limiters, f)
			}
		}
	}
	for _, f := range s.functions {
		// A function that sets up routes mentions a limiter too, but doesn't serve.
		if slices.Contains(limiters, f) || f.serves && slices.ContainsFunc(f.callees, func(g *function) bool { return slices.Contains(limiters, g) }) {
			roots = append(roots, f)
		}
	}
	return reach(roots), false
}

// isLimit reports whether n is a body that is being replaced by a limited one, a length that is held to
// a bound, or the error of a limit that was set elsewhere.
func (s *source) isLimit(n ast.Node) bool {
	if e, ok := n.(*ast.SelectorExpr); ok && s.Types[e].IsType() {
		return typeName(s.TypeOf(e)) == "net/http.MaxBytesError"
	}
	if s.requestField(n, "Body") != nil {
		value, _ := s.assigned(n.(ast.Expr))
		return value != nil && contains(s.origin(value), func(n ast.Node) bool {
			return s.asCall(n, "net/http.MaxBytesReader", "io.LimitReader") != nil
		})
	}
	// A chunked body has the length -1, and so gets past an upper bound alone.
	return s.turnsAway(n, math.MaxInt64) && !s.turnsAway(n, 1) &&
		contains(s.functionOf(n).node, func(other ast.Node) bool { return s.turnsAway(other, -1) && !s.turnsAway(other, 2) })
}

// turnsAway reports whether n is a request's ContentLength, in a comparison that holds for the given length.
// A bound that isn't constant is taken to be some megabytes.
func (s *source) turnsAway(n ast.Node, length int64) bool {
	comparison, ok := s.parent(n).(*ast.BinaryExpr)
	if !ok || s.requestField(n, "ContentLength") == nil || comparison.Op.Precedence() != token.EQL.Precedence() {
		return false
	}
	bound := s.Types[comparison.Y].Value
	if bound == nil {
		bound = constant.MakeInt64(1 << 24)
	}
	return constant.Compare(constant.MakeInt64(length), comparison.Op, bound)
}

// passesOn reports whether n is how middleware calls the next handler.
func (s *source) passesOn(n ast.Node) bool {
	call, ok := n.(*ast.CallExpr)
	_, method := selected(call)
	return ok && s.responds(call) && (method == "ServeHTTP" || method == "Next" || s.names[call] == "")
}
