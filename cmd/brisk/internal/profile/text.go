package profile

import (
	"fmt"
	"strings"
)

// Text returns the report for a terminal.
func (r *Report) Text() string {
	var t text
	w := r.wording()
	t.linef("%s\n\n%s\n%s", w.Profile, w.Headline, w.Advice)
	if r.Verdict == TooFewSamples {
		return t.String()
	}
	if len(r.Formats) > 0 {
		t.linef("\n%7s %7s %7s  format", "total", "encode", "decode")
		for _, f := range r.Formats {
			t.split(f.Split, fmt.Sprintf("%s (%s)", f.Format, f.Library))
			for _, m := range f.shownModules() {
				t.linef("%7s %15s    %s", m.Cost, "", credit(f.Library, m.Module))
			}
			t.more(27, len(f.Modules), maxSubrows)
		}
		if len(r.Formats) > 1 {
			t.split(r.Serialization, "all")
		}
	}
	if len(w.Notes) > 0 {
		t.linef("\n%s", strings.Join(w.Notes, "\n"))
	}
	if w.Detailed {
		t.linef("\n%s", strings.Join(w.Remedies, "\n"))
		t.handlers(r.Handlers)
		t.sites(r.Sites)
	}
	if len(r.Findings) > 0 {
		t.linef("\nPatterns\n%s", w.Savings)
		for _, f := range r.Findings {
			t.finding(f)
		}
	} else if w.Detailed {
		t.linef("\nNo slow pattern matches.")
	}
	return t.String()
}

type text struct{ strings.Builder }

func (t *text) linef(format string, args ...any) { fmt.Fprintf(t, format+"\n", args...) }

func (t *text) split(s Split, label string) {
	t.linef("%7s %7s %7s  %s", s.Cost, s.Encode, s.Decode, label)
}

func (t *text) more(indent, rows, shown int) {
	if rows > shown {
		t.linef("%*sand %d more, which --json lists", indent, "", rows-shown)
	}
}

func (t *text) parts(label string, parts []Part) {
	for _, p := range first(parts, maxSubrows) {
		t.linef("%15s %s %s  %s", p.Cost, label, shortName(p.Function), p.Position())
	}
	t.more(16, len(parts), maxSubrows)
}

func (t *text) handlers(handlers []Handler) {
	if len(handlers) == 0 {
		return
	}
	t.linef("\n%7s %7s %7s  handler", "total", "encode", "decode")
	for _, h := range first(handlers, maxRows) {
		t.split(h.Split, shortName(h.Function)+"  "+h.Position())
	}
	t.more(25, len(handlers), maxRows)
}

func (t *text) sites(sites []Site) {
	if len(sites) == 0 {
		return
	}
	t.linef("\nCall sites")
	for _, s := range first(sites, maxRows) {
		t.linef("%7s  %s  %s", s.Cost, shortName(s.Function), s.Position())
		t.linef("%9s%s", "", s.Action())
		t.parts("from", s.Callers)
	}
	t.more(9, len(sites), maxRows)
}

// Action says what the site does, as in "encodes JSON with json.Marshal (brisk)".
func (s Site) Action() string {
	verb := "handles"
	if s.Direction != direction(0).String() {
		verb = s.Direction + "s"
	}
	library := s.Library
	if s.Module != ownModule {
		library += ", " + credit(s.Library, s.Module)
	}
	action := fmt.Sprintf("%s %s with %s (%s)", verb, s.Format, shortName(s.Calls), library)
	if !s.Own {
		action += "; none of your code is on the stack"
	}
	return action
}

func (t *text) finding(f Finding) {
	hint := ""
	if f.Hint {
		hint = " (only a hint)"
	}
	t.linef("\n  %s%s: %s. Saves at most %s.", f.Pattern, hint, f.Title, f.Saving())
	t.linef("    %s\n    Answer: %s. See %s", f.Evidence, f.Answer, f.Guide)
	t.parts("at", f.Sites)
}

// Saving returns AtMost as a percentage.
func (f Finding) Saving() string {
	if f.AtMost.Value == 0 {
		return "0%"
	}
	return f.AtMost.String()
}
