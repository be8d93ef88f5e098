package slogjson

import "log/slog"

// A level holds what slog would allocate for each record: the name of a level such as "DEBUG-4",
// and the interface of a negative one.
type level struct {
	name  string
	value slog.Value
}

const lowestLevel, highestLevel slog.Level = -16, 16

var levels = func() (all [highestLevel - lowestLevel + 1]level) {
	for i := range all {
		l := lowestLevel + slog.Level(i)
		all[i] = level{l.String(), slog.AnyValue(l)}
	}
	return all
}()

func levelName(l slog.Level) string {
	if lowestLevel <= l && l <= highestLevel {
		return levels[l-lowestLevel].name
	}
	return l.String()
}

func levelValue(l slog.Level) slog.Value {
	if lowestLevel <= l && l <= highestLevel {
		return levels[l-lowestLevel].value
	}
	return slog.AnyValue(l)
}
