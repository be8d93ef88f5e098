package vet

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/xml/xmlcodec"
)

// A tagged is a struct type as it is written, some of whose fields have tags.
type tagged struct {
	*pass
	*types.Struct
	declared types.Type // by its name, if it has one
	nodes    []ast.Node // where a finding about each field goes
}

// badTag leaves tests alone, where a bad tag is often the subject.
func badTag(p *pass) {
	for _, syntax := range p.structs {
		s, ok := p.TypeOf(syntax).(*types.Struct)
		if !ok || p.inTest(syntax) || !slices.ContainsFunc(syntax.Fields.List, func(f *ast.Field) bool { return f.Tag != nil }) {
			continue
		}
		t := tagged{pass: p, Struct: s, declared: s}
		if spec, ok := p.parent(syntax).(*ast.TypeSpec); ok {
			t.declared = types.Unalias(p.Defs[spec.Name].Type())
		}
		for _, f := range syntax.Fields.List {
			if len(f.Names) == 0 {
				t.nodes = append(t.nodes, f.Type)
			}
			for _, name := range f.Names {
				t.nodes = append(t.nodes, name)
			}
		}
		t.check()
	}
}

func (t tagged) check() {
	for i := range t.NumFields() {
		t.checkSyntax(i)
		t.checkOptions(i)
	}
	for _, f := range format.All {
		if f.Tags == format.NoTags || !gotype.HasTag(t.Struct, f.Rules.Key) {
			continue
		}
		switch f.Tags {
		case format.XMLTags:
			t.checkXML()
		case format.NumberTags:
			t.checkProto()
		default:
			t.checkNames(f)
		}
	}
}

func (t tagged) lookup(i int, key string) (string, bool) {
	return reflect.StructTag(t.Tag(i)).Lookup(key)
}

var (
	quoted = regexp.MustCompile(`"(\\.|[^"\\])*"`)
	tagKey = regexp.MustCompile(`(?:^|[\s,;"])(` + strings.Join(tagKeys(), "|") + `)\s*[:=]`)
)

func tagKeys() []string {
	keys := []string{"brisk"}
	for _, f := range format.All {
		if f.Tags != format.NoTags {
			keys = append(keys, f.Rules.Key)
		}
	}
	return keys
}

// checkSyntax finds the keys of our formats that reflect doesn't.
func (t tagged) checkSyntax(i int) {
	seen := map[string]bool{}
	for _, match := range tagKey.FindAllStringSubmatch(quoted.ReplaceAllString(t.Tag(i), `""`), -1) {
		key := match[1]
		if _, ok := t.lookup(i, key); !ok {
			t.report(t.nodes[i], `the %s tag is malformed, and so ignored; write key:"value", with only a space between keys`, key)
		} else if seen[key] {
			t.report(t.nodes[i], "only the first %s tag counts; remove one", key)
		}
		seen[key] = true
	}
}

// checkOptions checks the brisk tag.
func (t tagged) checkOptions(i int) {
	text, ok := t.lookup(i, "brisk")
	if !ok || gotype.IsOpen(t.Field(i).Type()) {
		return
	}
	sf := reflect.StructField{Type: mirror(t.Field(i).Type()), Tag: reflect.StructTag(t.Tag(i))}
	if _, err := schema.ParseOptions(nil, sf); err != nil {
		t.report(t.nodes[i], "bad brisk tag %q: %v", text, errors.Unwrap(err))
	} else if name, _ := t.lookup(i, "json"); text != "" && name != "-" && !slices.ContainsFunc(t.alone(i, jsonRules), isDirect) {
		t.report(t.nodes[i], "a brisk tag needs an exported field with a name of its own; export or name the field")
	}
}

func isDirect(f field) bool { return len(f.index) == 1 }

// alone returns what the field i would give if it had no rivals.
func (t tagged) alone(i int, rules schema.Rules) []field {
	if v := t.Field(i); !v.Embedded() { // much quicker for a large struct
		list := resolve(types.NewStruct([]*types.Var{v}, []string{t.Tag(i)}), rules, nil)
		for _, f := range list {
			f.index[0] = i
		}
		return list
	}
	return resolve(t.Struct, rules, func(j int) bool { return j == i })
}

// checkNames checks the tags of a format that follows encoding/json.
func (t tagged) checkNames(of *format.Format) {
	rules := of.Rules
	var claims []field
	for i := range t.NumFields() {
		fields := t.alone(i, rules)
		if text, ok := t.lookup(i, rules.Key); ok && text != "-" && text != "" {
			if fault := t.faultOf(i, of, text, fields); fault != "" {
				t.report(t.nodes[i], "the %s tag %q %s", rules.Key, text, fault)
			}
		}
		claims = append(claims, slices.DeleteFunc(fields, func(f field) bool { return !f.Named })...)
	}
	for j, f := range claims {
		hidden := slices.ContainsFunc(claims, func(g field) bool { return g.Tag.Name == f.Tag.Name && len(g.index) < len(f.index) })
		k := slices.IndexFunc(claims[:j], func(g field) bool { return g.Tag.Name == f.Tag.Name && len(g.index) == len(f.index) })
		if k >= 0 && !hidden && (isDirect(f) || !hasOwnForm(t.declared)) {
			t.report(t.nodes[f.index[0]], "%s and %s both have the %s name %q, so neither is used; rename one",
				t.pathOf(claims[k]), t.pathOf(f), rules.Key, f.Tag.Name)
		}
	}
}

func (t tagged) pathOf(f field) string {
	if isDirect(f) {
		return f.Var.Name()
	}
	return t.Field(f.index[0]).Name() + "." + f.Var.Name()
}

var optionInName = regexp.MustCompile(`(?:^|[ ;:.])(omitempty|omitzero)$`)

// faultOf says what is wrong with the tag text of the field i, which gives fields.
// Other libraries have options of their own, so an unknown one counts only if it looks like a slip.
func (t tagged) faultOf(i int, of *format.Format, text string, fields []field) string {
	v := t.Field(i)
	words := strings.Split(text, ",")
	name, options := words[0], words[1:]
	switch {
	case name == "-" && len(options) > 0 && options[0] != "" && v.Exported():
		return `names the field "-"; write "-" alone to leave it out`
	case !v.Exported() && !v.Embedded():
		if v.Name() == "_" || v.Name() == "_msgpack" || name == "-" {
			return ""
		}
		return "has no effect on an unexported field; export the field, or remove the tag"
	case len(fields) != 1 || !isDirect(fields[0]):
		return ""
	case name != "" && name != fields[0].Tag.Name && of.Tags != format.ColumnTags:
		return "has a character that a name may not have; remove it"
	case fields[0].Tag.String && of == format.JSON && !t.canBeQuoted(i):
		return "has the option string, which does nothing for this type; remove it"
	}
	if match := optionInName.FindStringSubmatch(name); match != nil && !strings.EqualFold(v.Name(), name) {
		return fmt.Sprintf("has %s in its name; put a comma before it", match[1])
	}
	for _, option := range options {
		if meant := misspelt(option, "omitempty", "omitzero", "string"); meant != "" {
			return fmt.Sprintf("has the unknown option %q; write %s", option, meant)
		}
	}
	return ""
}

func (t tagged) canBeQuoted(i int) bool {
	value := indirect(t.Field(i).Type())
	if _, formatted := t.lookup(i, "brisk"); formatted || gotype.IsOpen(value) || gotype.OptionalOf(value) != nil {
		return true
	}
	return schema.ClassOf(gotype.Specimen(value)) != schema.Other
}

// misspelt returns the known word that word is a slip for, or "".
func misspelt(word string, known ...string) string {
	if slices.Contains(known, word) {
		return ""
	}
	word = strings.ToLower(strings.TrimSpace(word))
	for _, candidate := range known {
		// The words agree but for a stretch of at most two letters, or one in a short word.
		a, b := word, candidate
		for a != "" && b != "" && a[0] == b[0] {
			a, b = a[1:], b[1:]
		}
		for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
			a, b = a[:len(a)-1], b[:len(b)-1]
		}
		if max(len(a), len(b)) <= len(candidate)/4 && word != "strict" {
			return candidate
		}
	}
	return ""
}

func (t tagged) checkXML() {
	for i := range t.NumFields() {
		text, _ := t.lookup(i, "xml")
		if v := t.Field(i); !v.Exported() && !v.Embedded() && v.Name() != "_" && text != "" && text != "-" {
			t.report(t.nodes[i], "the xml tag %q has no effect on an unexported field; export the field, or remove the tag", text)
		}
		for _, option := range strings.Split(text, ",")[1:] {
			if meant := misspelt(option, "omitempty", "attr", "chardata", "cdata", "innerxml", "comment"); meant != "" {
				t.report(t.nodes[i], "the xml tag %q has the unknown option %q; write %s", text, option, meant)
			}
		}
	}
	for _, err := range xmlcodec.Prewarm(skeleton(t.Struct, nil, nil)) {
		if cause := errors.Unwrap(err); cause != nil {
			t.reportByName(cause.Error(), "field ", "bad xml tag")
		}
	}
}

// checkProto takes the key for brisk's only if some tag has a number, as other libraries use it too.
func (t tagged) checkProto() {
	for i := range t.NumFields() {
		if text, _ := t.lookup(i, "proto"); text != "" && '0' <= text[0] && text[0] <= '9' {
			for _, fault := range protoFaults(t.declared) {
				t.reportByName(fault, "field "+new(gotype.Universe).Proto(t.declared).String()+".", "bad Protobuf field")
			}
			return
		}
	}
}

// reportByName reports a codec's error, if that starts with prefix and the name of one of the fields.
func (t tagged) reportByName(fault, prefix, title string) {
	for i := range t.NumFields() {
		if reason, ok := strings.CutPrefix(fault, prefix+t.Field(i).Name()+": "); ok {
			t.report(t.nodes[i], "%s: %s", title, reason)
		}
	}
}
