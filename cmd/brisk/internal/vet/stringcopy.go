package vet

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"
)

// formatters maps the functions like Printf to the index of their format.
var formatters = map[string]int{
	"fmt.Fprintf": 1, "fmt.Printf": 0, "fmt.Appendf": 1, "log.Printf": 0, "log.Logger.Printf": 0,
}

func stringCopy(p *pass) {
	check := func(text *ast.CallExpr) {
		if text == nil || !p.isHot(text) {
			return
		}
		if uses := p.uses(text); len(uses) > 0 && every(uses, func(e ast.Expr) bool { return p.withoutString(e) != "" }) {
			p.reportFix(text, p.dropString(text), "encoded bytes are copied to a string for nothing; %s", p.withoutString(uses[0]))
		}
	}
	for _, call := range p.calls(slices.Concat(marshals, marshalIndents)...) {
		for _, use := range p.uses(call) {
			check(p.convertedTo(use, stringType))
		}
	}
	for _, call := range p.calls("json.Unmarshal", "json.UnmarshalRead", "json.NewDecoder", "xml.Unmarshal", "xml.NewDecoder") {
		// The input is []byte(text) or a reader of text, and text is string(data).
		input, _ := p.origin(call.Args[0]).(*ast.CallExpr)
		if input == nil || len(input.Args) != 1 {
			continue
		}
		if text, ok := p.origin(input.Args[0]).(*ast.CallExpr); ok && len(text.Args) == 1 && types.Identical(p.TypeOf(text.Args[0]).Underlying(), bytesType) {
			check(p.convertedTo(text.Args[0], stringType))
		}
	}
}

// withoutString says how to do with bytes what is done with the string e, or returns "" if it takes a string.
func (s *source) withoutString(e ast.Expr) string {
	call, _ := s.argumentOf(e)
	if call == nil {
		return ""
	}
	_, method := selected(call)
	switch name := s.names[call]; {
	case s.convertedTo(e, bytesType) != nil, s.isSpread(e), s.isFormattedAlike(e):
		return "use the bytes as they are"
	case s.verbOf(e) == 'v':
		return "give the bytes to %s"
	case s.isPrinted(e), name == "fmt.Println" && len(call.Args) == 1:
		return "write the bytes"
	case s.isSentAsText(e):
		return "send the bytes"
	case name == "strings.NewReader", name == "bytes.NewBufferString":
		return "use bytes.NewReader"
	case strings.HasPrefix(name, "log/slog.") && len(call.Args) > 1 && indexOf(call.Args, e) > 0:
		return "log the value itself, with slogjson"
	case strings.HasPrefix(name, "log.") && (method == "Print" || method == "Println"):
		return "log the bytes with Printf and %s"
	}
	return ""
}

// isPrinted reports whether the string e is all the data of a call that writes it.
func (s *source) isPrinted(e ast.Expr) bool {
	call := s.passedTo(e, "fmt.Fprintln", "fmt.Fprintf")
	return s.writerOfText(e) != nil || call != nil && (len(call.Args) == 2 || len(call.Args) == 3 && s.verbOf(e) == 's')
}

// isSentAsText reports whether e is given to a method such as Gin's String.
func (s *source) isSentAsText(e ast.Expr) bool {
	call, _ := s.argumentOf(e)
	receiver, method := selected(call)
	return slices.Contains([]string{"String", "SendString", "SetBodyString"}, method) && isResponse(s.TypeOf(receiver))
}

// writerOfText returns the writer that the string e is written to as it is, or nil.
func (s *source) writerOfText(e ast.Expr) ast.Expr {
	call, i := s.argumentOf(e)
	if call == nil {
		return nil
	}
	if s.asCall(call, "io.WriteString", "fmt.Fprint") != nil && len(call.Args) == 2 && i == 1 {
		return call.Args[0]
	}
	if w, name := selected(call); name == "WriteString" && s.isMethod(call) && len(call.Args) == 1 && hasMethod(s.TypeOf(w), "Write") {
		return w
	}
	return nil
}

// isFormattedAlike reports whether e is an operand of a verb that prints a string and its bytes alike.
func (s *source) isFormattedAlike(e ast.Expr) bool { return s.verbOf(e) == 's' || s.verbOf(e) == 'q' }

// verbOf returns what follows the percent sign that e is the operand of, or 0 if that isn't plain to see.
func (s *source) verbOf(e ast.Expr) byte {
	call, i := s.argumentOf(e)
	at, ok := formatters[s.names[call]]
	if !ok || i <= at || s.Types[call.Args[at]].Value == nil {
		return 0
	}
	format := strings.ReplaceAll(constant.StringVal(s.Types[call.Args[at]].Value), "%%", "")
	verbs := strings.Split(format, "%")[1:]
	if strings.ContainsAny(format, "[*") || len(verbs) != len(call.Args)-at-1 || verbs[i-at-1] == "" {
		return 0
	}
	return verbs[i-at-1][0]
}

// dropString returns the fix for the conversion text, where only a copy is lost. That isn't so of
// just any writer's WriteString, which may do something else than its Write.
func (s *source) dropString(text *ast.CallExpr) fix {
	call, _ := s.argumentOf(text)
	data := text.Args[0]
	// The bytes must have no methods, and no chance to change before they are used.
	if call == nil || !types.Identical(s.TypeOf(data), bytesType) || !every(call.Args, s.isPure) || s.isDeferred(call) {
		return nil
	}
	switch w := s.writerOfText(text); {
	case s.isFormattedAlike(text):
		return fix{s.replace(text, "%s", data)}
	case w != nil && (s.names[call] == "fmt.Fprint" || isMemory(s.TypeOf(w))) && s.canSelect(operand(w)):
		return fix{s.replace(call, "%s.Write(%s)", operand(w), data)}
	}
	return nil
}

// isMemory reports whether t is a writer that only collects what it is given.
func isMemory(t types.Type) bool {
	name := typeName(t)
	return name == "bytes.Buffer" || name == "strings.Builder"
}

// canSelect reports whether e.Write can be written with no parentheses, and exists.
func (s *source) canSelect(e ast.Expr) bool {
	switch e.(type) {
	case *ast.Ident, *ast.SelectorExpr:
		return hasMethod(s.TypeOf(e), "Write")
	}
	return false
}
