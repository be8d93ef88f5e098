package payload

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// Text returns the report for people. A list has at most top rows, unless that is 0.
//
// Paths need no escaping: only a key that a struct tag can spell is ever part of one.
func (r *Report) Text(top int) string {
	w := new(strings.Builder)
	fmt.Fprintf(w, "%s, %s; the largest has %s\n", count(r.Messages, "message"), count(r.Bytes, "byte"), commas(r.LargestMessage))
	fmt.Fprintf(w, "Keys: %s of the bytes\n", percent(r.KeyBytes, r.Bytes))
	fmt.Fprintf(w, "Nesting: %s", count(int64(r.Nesting.Depth), "level"))
	if r.Nesting.Path != "" {
		fmt.Fprintf(w, ", at %s", r.Nesting.Path)
	}
	fmt.Fprintf(w, "\nRepeated: %s, and %s in large values\n", count(r.Repeats.Messages, "message"), count(r.Repeats.PartBytes, "byte"))
	r.writeFields(w, top)
	r.writeFormats(w)
	for _, f := range r.Findings {
		fmt.Fprintf(w, "\n%s: %s\n  Seen:   %s\n  Saves:  %s (%s)\n", f.Pattern, f.Title, f.Detail, count(f.Saving, "byte"), percent(f.Saving, r.Bytes))
		shown, rest := cut(f.Places, top)
		for _, p := range shown {
			fmt.Fprintf(w, "%15s  %s\n", commas(p.Saving), strings.TrimSpace(cmp.Or(p.Path, "(whole messages)")+"  "+p.Tag))
		}
		if len(rest) > 0 {
			fmt.Fprintf(w, "%15s  (%s)\n", "", count(int64(len(rest)), "other field"))
		}
		fmt.Fprintf(w, "  Answer: %s (%s)\n", f.Answer, f.Guide)
	}
	if len(r.Findings) == 0 {
		w.WriteString("\nNo slow pattern shows in these samples.\n")
	}
	return w.String()
}

func (r *Report) writeFields(w *strings.Builder, top int) {
	const layout = "%15s %6s %15s %6s  %s\n"
	fmt.Fprintf(w, "\n"+layout, "bytes", "share", "with nested", "zero", "field")
	row := func(own int64, all, zero, name string) {
		fmt.Fprintf(w, layout, commas(own), percent(own, r.Bytes), all, zero, name)
	}
	shown, rest := cut(r.Fields, top)
	for _, f := range shown {
		var all, zero string
		if f.Bytes > f.OwnBytes && f.Path != "" {
			all = commas(f.Bytes)
		}
		if f.Zeros > 0 {
			zero = percent(f.Zeros, f.Values)
		}
		row(f.OwnBytes, all, zero, cmp.Or(f.Path, "(outside any field)"))
	}
	var others int64
	for _, f := range rest {
		others += f.OwnBytes
	}
	if len(rest) > 0 {
		row(others, "", "", "("+count(int64(len(rest)), "other field")+")")
	}
	if r.WhiteSpace > 0 {
		row(r.WhiteSpace, "", "", "(white space)")
	}
	row(r.Bytes, "", "", "(total)")
}

func (r *Report) writeFormats(w *strings.Builder) {
	line := func(bytes, share, masked, name string) {
		if fmt.Fprintf(w, "%15s %6s", bytes, share); r.Masked != nil {
			fmt.Fprintf(w, " %15s", masked)
		}
		fmt.Fprintf(w, "  %s\n", name)
	}
	row := func(name string, size int64, masked string) { line(commas(size), percent(size, r.Bytes), masked, name) }
	masked := cmp.Or(r.Masked, new(Sizes))
	w.WriteString("\n")
	line("bytes", "share", "with the mask", "format")
	row("JSON as given", r.Bytes, "")
	row("JSON, compact", r.CompactBytes, "")
	row("JSON *", r.Encoded.JSON, commas(masked.JSON))
	row("MessagePack *", r.Encoded.Msgpack, commas(masked.Msgpack))
	row("Protobuf *", r.Encoded.Protobuf, commas(masked.Protobuf))
	w.WriteString(`* As brisk writes the structs of --go, uncompressed. For Protobuf their fields are
  numbered in order, and a value that it has no form for is wrapped in a message.
`)
}

func cut[T any](list []T, top int) (shown, rest []T) {
	if top == 0 || top >= len(list) {
		return list, nil
	}
	return list[:top], list[top:]
}

func commas(n int64) string {
	text := strconv.FormatInt(n, 10)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

func count(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return commas(n) + " " + noun
}

func percent(part, whole int64) string {
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(whole))
}
