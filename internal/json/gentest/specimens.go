package gentest

import "reflect"

// A Specimen is a type with its generated methods, which take a pointer to it.
type Specimen struct {
	Type   reflect.Type
	Append func(v any, dst []byte) ([]byte, error)
	Decode func(v any, data []byte) error
	// Own says that it uses additions that encoding/json lacks.
	Own bool
}

// Of returns the specimen with the given methods.
func Of[T any](appendTo func(*T, []byte) ([]byte, error), decode func(*T, []byte) error) Specimen {
	return Specimen{
		Type:   reflect.TypeFor[T](),
		Append: func(v any, dst []byte) ([]byte, error) { return appendTo(v.(*T), dst) },
		Decode: func(v any, data []byte) error { return decode(v.(*T), data) },
	}
}

func (s Specimen) own() Specimen {
	s.Own = true
	return s
}

// Specimens lists the types that have generated methods.
var Specimens = []Specimen{
	Of((*Flat).AppendFlatJSON, (*Flat).DecodeFlatJSON),
	Of((*Scalars).AppendScalarsJSON, (*Scalars).DecodeScalarsJSON),
	Of((*Omitted).AppendOmittedJSON, (*Omitted).DecodeOmittedJSON),
	Of((*Lists).AppendListsJSON, (*Lists).DecodeListsJSON),
	Of((*Pointers).AppendPointersJSON, (*Pointers).DecodePointersJSON),
	Of((*Embeds).AppendEmbedsJSON, (*Embeds).DecodeEmbedsJSON),
	Of((*Methods).AppendMethodsJSON, (*Methods).DecodeMethodsJSON),
	Of((*Others).AppendOthersJSON, (*Others).DecodeOthersJSON),
	Of((*Names).AppendNamesJSON, (*Names).DecodeNamesJSON),
	Of((*Tree).AppendTreeJSON, (*Tree).DecodeTreeJSON),
	Of((*Ping).AppendPingJSON, (*Ping).DecodePingJSON),
	Of((*hidden).AppendHiddenJSON, (*hidden).DecodeHiddenJSON),
	Of((*Empty).AppendEmptyJSON, (*Empty).DecodeEmptyJSON),
	Of((*Tagged).AppendTaggedJSON, (*Tagged).DecodeTaggedJSON).own(),
	Of((*Required).AppendRequiredJSON, (*Required).DecodeRequiredJSON).own(),
}
