package jsonbench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/bytedance/sonic/ast"
	"github.com/tidwall/gjson"

	"github.com/brisk-go/brisk/bench/internal/measure"
	briskjson "github.com/brisk-go/brisk/encoding/json"
)

// lookups lead to a scalar and to a container near the start, the middle and the end of each document.
var lookups = []struct{ document, name, pointer string }{
	{"twitter", "early", "/statuses/0/id"},
	{"twitter", "early-object", "/statuses/0/user"},
	{"twitter", "middle", "/statuses/50/user/screen_name"},
	{"twitter", "middle-object", "/statuses/50/entities"},
	{"twitter", "late", "/search_metadata/count"},
	{"twitter", "late-object", "/statuses/99"},
	{"citm", "early", "/areaNames/205705999"},
	{"citm", "early-object", "/events/138586341"},
	{"citm", "middle", "/performances/120/start"},
	{"citm", "middle-array", "/performances/120/seatCategories"},
	{"citm", "late", "/venueNames/PLEYEL_PLEYEL"},
	{"citm", "late-object", "/topicSubTopics"},
}

// lookupSuite has each library find the text of a value, with no copy. A row's size is the offset
// of the value's end. The peers get their paths ready-made. sonic and brisk validate the result;
// gjson and sonic-lax, which is sonic with that turned off, do not. The peers stop at the first member
// with a name, so brisk has Fastest, which does so too.
func lookupSuite() measure.Suite {
	rows := func() (rows []measure.Row, err error) {
		tasks, err := tasksOn(decode, "twitter", "citm")
		for _, t := range tasks {
			for _, l := range lookups {
				if l.document == t.workload.Name {
					prepare := func() (measure.Job, error) { return lookupJob(t.workload.Messages[0], l.pointer) }
					rows = append(rows, measure.Row{Operation: l.document, Workload: l.name, Prepare: prepare})
				}
			}
		}
		return rows, err
	}
	return measure.Suite{
		Name: "lookup", Subject: brisk.name, Baseline: "gjson", Rows: rows,
		Libraries: []string{"gjson", "sonic", "sonic-lax", brisk.name}, Rivals: []string{"gjson", "sonic", "sonic-lax"},
	}
}

func lookupJob(document []byte, pointer string) (measure.Job, error) {
	names := strings.Split(pointer, "/")[1:]
	want, steps, err := descend(document, names)
	if err != nil {
		return measure.Job{}, fmt.Errorf("%s: %w", pointer, err)
	}
	path, text := strings.Join(names, "."), string(document)
	return measure.Job{Messages: 1, Size: gjson.Get(text, path).Index + len(want), Trials: []measure.Trial{
		// The peers are given a string, since their calls for a []byte copy the result.
		lookupTrial("gjson", want, func() (string, error) { return gjson.Get(text, path).Raw, nil }),
		lookupTrial("sonic", want, func() (string, error) { return sonicGet(text, steps, true) }),
		lookupTrial("sonic-lax", want, func() (string, error) { return sonicGet(text, steps, false) }),
		lookupTrial(brisk.name, want, func() (json.RawMessage, error) { return briskjson.Fastest.Lookup(document, pointer) }),
	}}, nil
}

// sonicGet is sonic.GetFromString, if it validates.
func sonicGet(text string, steps []any, validate bool) (string, error) {
	searcher := ast.NewSearcher(text)
	searcher.ValidateJSON = validate
	node, err := searcher.GetByPath(steps...)
	if err != nil {
		return "", err
	}
	return node.Raw()
}

func lookupTrial[Text string | json.RawMessage](library string, want []byte, find func() (Text, error)) measure.Trial {
	var found Text // kept here, as an interface would cost an allocation
	run := func(int) (_ any, err error) {
		found, err = find()
		return nil, err
	}
	return measure.Trial{Library: library, Run: run, Agrees: func(i int) bool {
		_, err := run(i)
		return err == nil && bytes.Equal([]byte(found), want)
	}}
}

// descend finds a value with encoding/json. It also returns the path, with indexes as ints.
func descend(value json.RawMessage, names []string) (_ json.RawMessage, steps []any, _ error) {
	for _, name := range names {
		var members map[string]json.RawMessage
		var elements []json.RawMessage
		index, err := strconv.Atoi(name)
		switch {
		case json.Unmarshal(value, &members) == nil && members[name] != nil:
			value, steps = members[name], append(steps, name)
		case err == nil && json.Unmarshal(value, &elements) == nil && index < len(elements):
			value, steps = elements[index], append(steps, index)
		default:
			return nil, nil, fmt.Errorf("the document has no %q", name)
		}
	}
	return value, steps, nil
}
