// Package protobuf encodes plain Go structs in the proto3 wire format, with no generated code.
//
// A tag gives each exported field its number, or leaves it out:
//
//	type User struct {
//		ID      int64     `proto:"1"`
//		Name    string    `proto:"2"`
//		Email   *string   `proto:"3"`        // a pointer or a brisk.Optional has presence
//		Deltas  []int32   `proto:"4,zigzag"` // repeated sint32
//		Created time.Time `proto:"5"`        // google.protobuf.Timestamp
//		Session *Session  `proto:"-"`
//	}
//
// These options may follow the number:
//
//   - zigzag, fixed: write integers as sint32 and sint64, or as fixed32, sfixed64 and the like.
//   - text: write a UUID, an enum or any type with text methods as a string. A struct with such
//     methods and no proto tags, such as a decimal, is one without the option.
//   - key=zigzag, key=fixed, key=text: likewise for the keys of a map.
//   - enum: write an integer of any size as an enum, which has 32 bits.
//   - unpacked: write a record for each number of a slice. Both forms are always read.
//   - oneof=NAME: at most one of the pointers and Optionals with this NAME is set.
//
// A []byte field tagged proto:"unknown" keeps the fields that the struct lacks, and has them written
// again. A field named _ and tagged proto:"reserved=4,7-9" keeps numbers out of use.
//
// The command "brisk proto" writes the matching .proto file for other languages. The page
// docs/protobuf.md has the mapping of types, and says how to evolve a schema.
package protobuf
