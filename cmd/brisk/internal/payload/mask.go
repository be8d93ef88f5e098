package payload

import (
	"errors"
	"fmt"
	"strings"
)

// A mask selects fields as a brisk.Mask does. That takes a reflect.Type, which can't be made for
// a recursive struct. A nil mask selects all.
type mask map[*field]mask

func parseMask(root ref, list string) (mask, error) {
	const maxBytes, maxNames = 64 << 10, 100
	switch {
	case strings.TrimSpace(list) == "*":
		return nil, nil
	case root.core() == nil:
		return nil, errors.New("the messages have no fields to select")
	case len(list) > maxBytes:
		return nil, fmt.Errorf("longer than %d bytes", maxBytes)
	}
	m := mask{}
	for path := range strings.SplitSeq(list, ",") {
		path = strings.TrimSpace(path)
		fields, err := resolve(root, path)
		if err != nil {
			return nil, err
		} else if len(fields) > maxNames {
			return nil, fmt.Errorf("a path has more than %d names", maxNames)
		}
		m.add(fields)
	}
	return m, nil
}

// resolve follows a path. Names may have dots, so each step takes the longest that fits.
func resolve(t ref, path string) (fields []*field, _ error) {
	if path == "" {
		return nil, errors.New("a name is empty")
	}
	for rest := path; ; {
		owner, name := t.core(), rest
		for owner == nil || owner.byKey[name] == nil {
			dot := strings.LastIndexByte(name, '.')
			if dot < 0 || owner == nil {
				return nil, fmt.Errorf("unknown field %.200q", path)
			}
			name = name[:dot]
		}
		if fields = append(fields, owner.byKey[name]); name == rest {
			return fields, nil
		}
		t, rest = owner.byKey[name].typ, rest[len(name)+1:]
	}
}

func (m mask) add(path []*field) {
	inner, known := m[path[0]]
	switch {
	case len(path) == 1:
		m[path[0]] = nil
	case !known:
		m[path[0]] = mask{}
		m[path[0]].add(path[1:])
	case inner != nil:
		inner.add(path[1:])
	}
}
