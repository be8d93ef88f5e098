package web

import (
	"reflect"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/http/bypass"
)

// splitSpecial parts the codecs that take any type from those that are only for the types that they serve.
func splitSpecial(codecs []brisk.Codec) (general, special []brisk.Codec) {
	for _, codec := range codecs {
		if _, isSpecial := codec.(bypass.Server); isSpecial {
			newMediaType(codec.ContentType()) // so that a malformed one panics now, and not in a request
			special = append(special, codec)
		} else {
			general = append(general, codec)
		}
	}
	if general == nil {
		general = defaults.given
	}
	return general, special
}

// forType returns c with the special codecs that serve t in place of the others, if there are any.
func (c Config) forType(t reflect.Type) Config {
	s := c.settings()
	if s.special == nil || t == nil {
		return c
	}
	if own := s.byType.Load(t, s.specialize); own != s {
		c.shared = own
		c.fields = false // a mask goes by json tags, of which such a codec knows nothing
	}
	return c
}

func (s *settings) specialize(t reflect.Type) *settings {
	own := *s
	own.given, own.special = nil, nil
	for _, codec := range s.special {
		if bypass.For(codec).Serves(t) {
			own.given = append(own.given, codec)
		}
	}
	if own.given == nil {
		return s
	}
	return own.derive()
}

// dynamicType returns the type of v, or of what v holds if T is an interface.
func dynamicType[T any](v T) reflect.Type {
	if t := reflect.TypeFor[T](); t.Kind() != reflect.Interface {
		return t
	}
	return reflect.TypeOf(v)
}
