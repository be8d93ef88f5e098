package briskproto

import (
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/contrib/protobuf/proto"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/base/limit"
)

// The drop-ins have no limits but the official ones, so these are checked in a pass of their own.
// An element or a level takes at least a byte, so input that is shorter than a limit needs none.

const maxDepth = protowire.DefaultRecursionLimit

func exceeds(count, bound int) bool { return bound > 0 && count > bound }

// checkText returns an error if JSON is past a limit, or so malformed that there is no telling.
func checkText(data []byte, limits brisk.Limits) error {
	size := len(data)
	if !exceeds(size, limits.MaxBytes) && !exceeds(size, limits.MaxDepth) && !exceeds(size, limits.MaxElements) {
		return nil
	}
	return json.Config{}.WithLimits(limits).Unmarshal(data, new(anyValue))
}

// An anyValue takes any JSON, and keeps none.
type anyValue struct{}

func (*anyValue) UnmarshalJSON([]byte) error { return nil }

// checkWire returns an error if the wire format of m has too many bytes or elements.
func checkWire(data []byte, m proto.Message, options proto.UnmarshalOptions, limits brisk.Limits) error {
	if exceeds(len(data), limits.MaxBytes) {
		return &brisk.LimitError{Limit: "MaxBytes", Max: limits.MaxBytes}
	}
	if !exceeds(len(data), limits.MaxElements) {
		return nil
	}
	counter := elementCounter{extensions: options.Resolver}
	if options.Resolver == nil {
		counter.extensions = protoregistry.GlobalTypes
	}
	counter.addMessage(data, m.ProtoReflect().Descriptor(), limit.Or(options.RecursionLimit, maxDepth))
	if counter.elements > limits.MaxElements {
		return &brisk.LimitError{Limit: "MaxElements", Max: limits.MaxElements}
	}
	return nil
}

// An elementCounter counts the elements of lists and the entries of maps in the wire format.
// It stops at a fault, since decoding gets no further either.
type elementCounter struct {
	extensions protoregistry.ExtensionTypeResolver
	elements   int
}

// addMessage counts up to the end of data or of a group, and returns what follows.
func (c *elementCounter) addMessage(data []byte, message protoreflect.MessageDescriptor, levelsLeft int) (rest []byte) {
	for len(data) > 0 && levelsLeft >= 0 {
		number, wireType, size := protowire.ConsumeTag(data)
		if size < 0 {
			return nil
		}
		data = data[size:]
		if wireType == protowire.EndGroupType {
			return data
		}
		field := c.fieldOf(message, number)
		if field != nil && field.Kind() == protoreflect.GroupKind && wireType == protowire.StartGroupType {
			c.addElement(field)
			data = c.addMessage(data, field.Message(), levelsLeft-1)
			continue
		}
		size = protowire.ConsumeFieldValue(number, wireType, data)
		if size < 0 {
			return nil
		}
		if field != nil && wireType == protowire.BytesType {
			payload, _ := protowire.ConsumeBytes(data)
			c.addPayload(payload, field, levelsLeft)
		} else if field != nil {
			c.addElement(field)
		}
		data = data[size:]
	}
	return nil
}

// fieldOf returns nil for an unknown field, which stays bytes.
func (c *elementCounter) fieldOf(message protoreflect.MessageDescriptor, number protowire.Number) protoreflect.FieldDescriptor {
	if !message.ExtensionRanges().Has(number) {
		return message.Fields().ByNumber(number)
	}
	extension, err := c.extensions.FindExtensionByNumber(message.FullName(), number)
	if err != nil {
		return nil
	}
	return extension.TypeDescriptor()
}

func (c *elementCounter) addElement(field protoreflect.FieldDescriptor) {
	if field.Cardinality() == protoreflect.Repeated {
		c.elements++
	}
}

// addPayload counts a record that has a length: a message, a string, or a packed list.
func (c *elementCounter) addPayload(payload []byte, field protoreflect.FieldDescriptor, levelsLeft int) {
	switch kind := field.Kind(); {
	case field.IsMap(): // an entry may not count as a level, and can hold a map only within a message
		c.addElement(field)
		c.addMessage(payload, field.Message(), levelsLeft)
	case kind == protoreflect.MessageKind:
		c.addElement(field)
		c.addMessage(payload, field.Message(), levelsLeft-1)
	case kind == protoreflect.StringKind, kind == protoreflect.BytesKind, !field.IsList():
		c.addElement(field)
	case kind == protoreflect.Fixed32Kind, kind == protoreflect.Sfixed32Kind, kind == protoreflect.FloatKind:
		c.elements += len(payload) / 4
	case kind == protoreflect.Fixed64Kind, kind == protoreflect.Sfixed64Kind, kind == protoreflect.DoubleKind:
		c.elements += len(payload) / 8
	default:
		for _, b := range payload {
			if b < 0x80 { // the last byte of a varint
				c.elements++
			}
		}
	}
}
