package migrate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gosource"
	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
)

// A tracer finds each place in a package where a value moves from one type to another, and ties
// the origins on the two sides.
type tracer struct {
	*graph
	info    *types.Info
	matched map[[2]types.Type]bool // within one move, since types may be recursive
}

func (m *migration) traceFlows(files []*file, info *types.Info) {
	t := &tracer{&m.graph, info, map[[2]types.Type]bool{}}
	for _, f := range files {
		ast.PreorderStack(f.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
			t.trace(n, stack)
			return true
		})
	}
}

func (t *tracer) trace(n ast.Node, stack []ast.Node) {
	typeOf := t.info.TypeOf
	switch n := n.(type) {
	case *ast.AssignStmt:
		for _, left := range n.Lhs {
			t.store(left)
		}
		t.moveAll(n.Rhs, len(n.Lhs), func(i int) types.Type { return typeOf(n.Lhs[i]) })
	case *ast.ValueSpec:
		t.moveAll(n.Values, len(n.Names), func(i int) types.Type { return typeOf(n.Names[i]) })
	case *ast.ReturnStmt:
		if results := t.results(stack); results != nil {
			t.moveAll(n.Results, results.Len(), func(i int) types.Type { return results.At(i).Type() })
		}
	case *ast.CallExpr:
		t.call(n)
	case *ast.CompositeLit:
		t.literal(n)
	case *ast.SendStmt:
		if channel, ok := coreOf(typeOf(n.Chan)).(*types.Chan); ok {
			t.move(n.Value, channel.Elem())
		}
	case *ast.IndexExpr:
		if m, ok := coreOf(typeOf(n.X)).(*types.Map); ok {
			t.move(n.Index, m.Key())
		}
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			t.store(n.X)
		}
	case *ast.BinaryExpr:
		if n.Op == token.EQL || n.Op == token.NEQ {
			t.compare(n.X, n.Y)
		}
	case *ast.CaseClause:
		for _, e := range n.List {
			if s, ok := stack[len(stack)-2].(*ast.SwitchStmt); !ok {
				t.assert(e)
			} else if s.Tag != nil {
				t.compare(s.Tag, e)
			}
		}
	case *ast.TypeAssertExpr:
		if n.Type != nil {
			t.assert(n.Type)
		}
	case *ast.RangeStmt:
		if n.Tok == token.ASSIGN {
			t.rangeInto(n)
		}
	case *ast.TypeSpec:
		if o, ok := t.originOf(typeOf(n.Type)); ok && !n.Assign.IsValid() {
			o.pin(n.Pos(), "the type %s is defined as %s", n.Name.Name, o)
		}
	case *ast.FuncDecl:
		if method := t.info.Defs[n.Name]; n.Recv != nil && method != nil {
			for _, o := range t.spelled(method.Type()) {
				t.methods[n.Name.Name] = append(t.methods[n.Name.Name], placedOrigin{o, n.Name.Pos()})
			}
		}
	case *ast.SelectorExpr:
		t.derive(n, stack)
	case *ast.Ident:
		t.instantiate(n)
	}
}

// coreOf returns the underlying type, or for a type parameter that of the first type it allows.
func coreOf(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	switch u := t.Underlying().(type) {
	case *types.Interface:
		for embedded := range u.EmbeddedTypes() {
			if core := coreOf(embedded); !types.IsInterface(core) {
				return core
			}
		}
	case *types.Union:
		return coreOf(u.Term(0).Type())
	}
	return t.Underlying()
}

func (t *tracer) results(stack []ast.Node) *types.Tuple {
	for _, n := range slices.Backward(stack) {
		var function types.Type
		switch n := n.(type) {
		case *ast.FuncLit:
			function = t.info.TypeOf(n)
		case *ast.FuncDecl:
			function = t.info.TypeOf(n.Name)
		}
		if s, ok := function.(*types.Signature); ok {
			return s.Results()
		}
	}
	return nil
}

// moveAll moves values, or the results of one call, to the first n of the places.
func (t *tracer) moveAll(values []ast.Expr, n int, place func(int) types.Type) {
	for i, value := range values {
		if tuple, ok := t.info.TypeOf(value).(*types.Tuple); ok {
			for j := range min(n, tuple.Len()) {
				t.assign(value.Pos(), place(j), tuple.At(j).Type())
			}
		} else if i < n {
			t.move(value, place(i))
		}
	}
}

func (t *tracer) move(value ast.Expr, to types.Type) { t.assign(value.Pos(), to, t.info.TypeOf(value)) }

func (t *tracer) compare(x, y ast.Expr) {
	if isInterface(t.info.TypeOf(y)) {
		x, y = y, x
	}
	t.move(y, t.info.TypeOf(x))
}

func (t *tracer) call(call *ast.CallExpr) {
	callee := t.info.Types[call.Fun]
	signature, ok := coreOf(callee.Type).(*types.Signature)
	switch {
	case callee.IsType():
		t.move(call.Args[0], callee.Type)
	case callee.IsBuiltin() && isIdent(ast.Unparen(call.Fun), "copy") && len(call.Args) == 2:
		t.compare(call.Args[0], call.Args[1])
	case ok && signature.Params().Len() > 0:
		const unbounded = 1 << 30
		t.moveAll(call.Args, unbounded, func(i int) types.Type {
			last := signature.Params().Len() - 1
			parameter := signature.Params().At(min(i, last)).Type()
			if list, ok := parameter.(*types.Slice); ok && i >= last && signature.Variadic() && !call.Ellipsis.IsValid() {
				return list.Elem()
			}
			return parameter
		})
	}
}

func (t *tracer) literal(literal *ast.CompositeLit) {
	whole := coreOf(t.info.TypeOf(literal))
	if pointer, ok := whole.(*types.Pointer); ok { // its & is elided
		whole = coreOf(pointer.Elem())
	}
	for i, value := range literal.Elts {
		var key ast.Expr
		if pair, ok := value.(*ast.KeyValueExpr); ok {
			key, value = pair.Key, pair.Value
		}
		switch whole := whole.(type) {
		case *types.Struct:
			if key != nil {
				t.move(value, t.info.TypeOf(key))
			} else {
				t.move(value, whole.Field(i).Type())
			}
		case *types.Map:
			t.move(key, whole.Key())
			t.move(value, whole.Elem())
		case container:
			t.move(value, whole.Elem())
		}
	}
}

// rangeInto covers a loop that assigns to variables from outside it.
func (t *tracer) rangeInto(loop *ast.RangeStmt) {
	var yielded []types.Type
	over := coreOf(t.info.TypeOf(loop.X))
	if pointer, ok := over.(*types.Pointer); ok {
		over = coreOf(pointer.Elem())
	}
	switch over := over.(type) {
	case *types.Signature:
		if yield, ok := coreOf(over.Params().At(0).Type()).(*types.Signature); ok {
			yielded = gotype.Parts(yield.Params())
		}
	case *types.Map, *types.Chan:
		yielded = gotype.Parts(over)
	case container:
		yielded = []types.Type{nil, over.Elem()}
	}
	for i, variable := range []ast.Expr{loop.Key, loop.Value}[:len(yielded)] {
		if variable != nil {
			t.assign(variable.Pos(), t.info.TypeOf(variable), yielded[i])
		}
	}
}

// store covers a change to a source's variable, such as base64.StdEncoding, of which brisk has its own.
func (t *tracer) store(place ast.Expr) {
	v, ok := t.info.Uses[nameOf(place)].(*types.Var)
	if ok && !v.IsField() && sourceOf(v) != nil {
		for _, o := range t.spelled(v.Type()) {
			o.pin(place.Pos(), "%s.%s may be changed here, and brisk's is another variable", v.Pkg().Name(), v.Name())
		}
	}
}

// nameOf returns the last name of x or x.y, or nil.
func nameOf(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.Ident:
		return e
	}
	return nil
}

func (t *tracer) assert(typ ast.Expr) {
	asserted := t.info.TypeOf(typ)
	if isInterface(asserted) {
		for method := range asserted.Underlying().(*types.Interface).Methods() {
			t.wanted[method.Name()] = append(t.wanted[method.Name()], t.spelled(method.Type())...)
		}
		return
	}
	for _, o := range t.spelled(asserted) {
		o.pin(typ.Pos(), "%s is taken out of an interface, which any package may have filled", o)
		t.asserted[o.name] = typ.Pos()
	}
}

// derive covers a method that returns its receiver's type, and so drops the alias.
func (t *tracer) derive(selector *ast.SelectorExpr, stack []ast.Node) {
	selection := t.info.Selections[selector]
	if selection == nil || sourceOf(selection.Obj()) == nil {
		return
	}
	if next, ok := stack[len(stack)-2].(*ast.SelectorExpr); ok && t.spelled(t.info.TypeOf(next)) == nil {
		return // the result is used up on the spot
	}
	for _, result := range t.spelled(selection.Obj().Type()) {
		for _, receiver := range t.reachable(selection.Recv(), false) {
			receiver.tie(result, selector.Sel.Pos())
		}
	}
}

// instantiate ties type arguments to their parameters, and so to all that the generic code does with them.
func (t *tracer) instantiate(name *ast.Ident) {
	instance, ok := t.info.Instances[name]
	if !ok {
		return
	}
	parameters := typeParametersOf(t.info.Uses[name])
	for i := range min(parameters.Len(), instance.TypeArgs.Len()) {
		parameter, argument := parameters.At(i), instance.TypeArgs.At(i)
		if pkg := parameter.Obj().Pkg(); pkg != nil && (t.own[pkg] || !gosource.IsStandard(pkg.Path())) { // maps.Keys encodes nothing
			t.erased = append(t.erased, placedType{argument, name.Pos()})
		}
		stands, _ := t.originOf(parameter)
		constraint, _ := parameter.Underlying().(*types.Interface)
		for _, o := range t.spelled(argument) {
			o.tie(stands, name.Pos())
			t.asserted[o.name] = name.Pos()
			for embedded := range constraint.EmbeddedTypes() {
				for _, allowed := range t.spelled(embedded) {
					o.tie(allowed, name.Pos())
				}
			}
		}
		t.implement(name.Pos(), constraint, argument)
	}
}

func typeParametersOf(object types.Object) *types.TypeParamList {
	if object != nil {
		if generic, ok := object.Type().(interface{ TypeParams() *types.TypeParamList }); ok {
			return generic.TypeParams()
		}
	}
	return nil
}

func isInterface(t types.Type) bool {
	_, isParameter := types.Unalias(t).(*types.TypeParam)
	return t != nil && !isParameter && types.IsInterface(t)
}

func (t *tracer) assign(pos token.Pos, to, from types.Type) {
	if to == nil || from == nil || to == from {
		return
	}
	clear(t.matched)
	if !isInterface(to) {
		t.match(pos, to, from)
		return
	}
	wanted := to.Underlying().(*types.Interface)
	t.implement(pos, wanted, from)
	name := gotype.Declared(to)
	isForeign := name != nil && !t.own[name.Pkg()]
	if wanted.Empty() || !isForeign { // an io.Writer or a context.Context isn't data
		t.erased = append(t.erased, placedType{from, pos})
	}
	if isInterface(from) {
		return
	}
	for _, o := range t.spelled(from) {
		switch {
		case wanted.Empty() || o.name == "":
			o.pin(pos, "%s goes into an interface, where any package may look for its type", o)
		case isForeign:
			o.tie(origin{node: &node{foreign: name.Pkg().Path()}}, pos)
		default:
			t.boxed = append(t.boxed, placedOrigin{o, pos})
		}
	}
}

// implement matches the methods by which a type satisfies an interface.
func (t *tracer) implement(pos token.Pos, wanted *types.Interface, by types.Type) {
	for method := range wanted.Methods() {
		if t.spelled(method.Type()) == nil {
			continue
		}
		if have, _, _ := types.LookupFieldOrMethod(by, true, method.Pkg(), method.Name()); have != nil {
			t.match(pos, method.Type(), have.Type())
		}
	}
}

// match walks two types that must agree.
func (t *tracer) match(pos token.Pos, a, b types.Type) {
	if a == b || t.matched[[2]types.Type{a, b}] {
		return
	}
	t.matched[[2]types.Type{a, b}] = true
	x, aIsOrigin := t.originOf(a)
	y, bIsOrigin := t.originOf(b)
	switch {
	case aIsOrigin && bIsOrigin:
		x.tie(y, pos)
		return
	case x.name != "" || y.name != "":
		if y.name != "" {
			x = y
		}
		x.pin(pos, "%s is converted to or from another type", x)
		return
	}
	if a, ok := types.Unalias(a).(*types.Named); ok {
		if b, ok := types.Unalias(b).(*types.Named); ok && a.Origin() == b.Origin() {
			for i := range a.TypeArgs().Len() {
				t.match(pos, a.TypeArgs().At(i), b.TypeArgs().At(i))
			}
			return
		}
	}
	left, right := gotype.Parts(coreOf(a)), gotype.Parts(coreOf(b))
	for i := range min(len(left), len(right)) {
		t.match(pos, left[i], right[i])
	}
}
