package protojson

import (
	"unsafe"

	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/brisk-go/brisk/contrib/protobuf/proto"
	"github.com/brisk-go/brisk/internal/base/mem"
)

// An Any is the object of its payload, with one more member for the URL. A payload that has a form
// of its own is the member valueKey. Required fields aren't checked in a payload.

const valueKey = "value"

// anyFields returns the fields of the Any at p.
func anyFields(p unsafe.Pointer, t *plan) (url *string, value *[]byte) {
	return (*string)(unsafe.Add(p, t.fields[0].offset)), (*[]byte)(unsafe.Add(p, t.fields[1].offset))
}

// newPayload returns the plan of the type that url names, and an empty struct of it. It returns nil
// if the Any is for the official package, as one of Empty is, because releases differ on its form.
func newPayload(url string, resolver protoregistry.MessageTypeResolver) (*plan, unsafe.Pointer) {
	if url == "" {
		return nil, nil
	}
	if resolver == nil {
		resolver = protoregistry.GlobalTypes
	}
	found, err := resolver.FindMessageByURL(url)
	if err != nil {
		return nil, nil
	}
	t, p := planOf(found.New().Interface())
	if t == nil || t.Desc.FullName() == emptyName {
		return nil, nil
	}
	return t, p
}

func (e *encoder) any(dst, p unsafe.Pointer, t *plan) unsafe.Pointer {
	url, value := anyFields(p, t)
	inner, payload := newPayload(*url, e.options.Resolver)
	if inner == nil {
		return e.byOfficial(dst, p, t)
	}
	// The payload is dropped whole, so its parts may share blocks.
	options := proto.UnmarshalOptions{AllowPartial: true, Resolver: e.options.Resolver, SharedBlocks: true}
	err := options.Unmarshal(*value, inner.At(payload))
	if err != nil {
		return nil
	}
	dst = e.quote(put(dst, `{"`+typeKey+`":`), *url, ',')
	switch {
	case dst == nil:
		return nil
	case inner.form == formObject:
		return e.moreMembers(dst, payload, inner)
	}
	dst = e.message(e.write(dst, `"`+valueKey+`":`), payload, inner)
	if dst == nil {
		return nil
	}
	return closeWith(e.reserve(dst, 0), '}')
}

// moreMembers goes on with an open object, by writing the struct at p with its brace on the last comma.
func (e *encoder) moreMembers(dst, p unsafe.Pointer, t *plan) unsafe.Pointer {
	comma := e.used(dst) - 1
	dst = e.message(unsafe.Add(dst, -1), p, t)
	switch {
	case dst == nil:
		return nil
	case e.buffer[comma+1] == '}':
		return put(unsafe.Pointer(&e.buffer[comma]), "},")
	}
	e.buffer[comma] = ','
	return dst
}

func (d *decoder) any(i int, p unsafe.Pointer, t *plan) int {
	url := d.findURL(i)
	inner, payload := newPayload(url, d.options.Resolver)
	if inner == nil {
		return d.byOfficial(i, p, t)
	}
	end := d.payload(i, payload, inner)
	if end == declined {
		return declined
	}
	encoded, err := proto.MarshalOptions{AllowPartial: true, Deterministic: true}.Marshal(inner.At(payload))
	if err != nil {
		return declined
	}
	urlField, valueField := anyFields(p, t)
	*urlField = url
	if len(encoded) > 0 {
		*valueField = encoded
	}
	return end
}

// findURL looks ahead in the Any at i for its URL, which usually comes first. It returns "" if there is none.
func (d *decoder) findURL(i int) string {
	i, more := d.first(i, '{')
	for more {
		name, at := d.name(i)
		if at == declined {
			break
		}
		if name == typeKey {
			url, _ := d.borrow(at)
			return d.memory.Padded(mem.StringData(url), len(url))
		}
		i, more = d.next(d.skip(at), '}')
	}
	return ""
}

// payload reads the Any at i into the struct at p.
func (d *decoder) payload(i int, p unsafe.Pointer, t *plan) int {
	if t.form != formObject {
		return d.wrappedPayload(i, p, t)
	}
	if d.levels <= 0 {
		return declined
	}
	d.levels--
	i = d.object(i, p, t, true)
	d.levels++
	return i
}

// wrappedPayload is payload for a type that has a form of its own.
func (d *decoder) wrappedPayload(i int, p unsafe.Pointer, t *plan) int {
	var hasURL, hasValue bool
	i, more := d.first(i, '{')
	for more {
		name, at := d.name(i)
		switch {
		case at == declined:
			return declined
		case name == typeKey && !hasURL:
			i, hasURL = d.skip(at), true
		case name == valueKey && !hasValue:
			i, hasValue = d.message(at, p, t), true
		case name == typeKey || name == valueKey || !d.options.DiscardUnknown:
			return declined
		default:
			i = d.skip(at)
		}
		i, more = d.next(i, '}')
	}
	if !hasValue {
		return declined
	}
	return i
}
