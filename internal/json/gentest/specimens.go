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
	Of((*Nested).AppendNestedJSON, (*Nested).DecodeNestedJSON),
	Of((*Names).AppendNamesJSON, (*Names).DecodeNamesJSON),
	Of((*Empty).AppendEmptyJSON, (*Empty).DecodeEmptyJSON),
	Of((*Others).AppendOthersJSON, (*Others).DecodeOthersJSON),
	Of((*Streamed).AppendStreamedJSON, (*Streamed).DecodeStreamedJSON),
	Of((*Tagged).AppendTaggedJSON, (*Tagged).DecodeTaggedJSON).own(),
}
