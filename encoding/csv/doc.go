// Package csv is a faster encoding/csv, and reads and writes rows as structs.
//
// [Reader] and [Writer] give the records, positions, bytes and errors of the standard ones, so
// that package's documentation is their reference. [ParseError] and the error values are the
// standard package's own, and pass freely between the two.
//
// [ReadRows] and [WriteRows] stream structs, one for each row under a header. ReadRows takes files
// as people and spreadsheets save them, and tells the separator, the header, the decimal mark and the order
// of dates from the file. Where that can be read in two ways it doesn't guess: the
// [DecodeError] names the place, and the method of [Config] that settles it.
//
// A column is named by the tag key "csv", or else by "json", or else as its field is. The tag key
// "brisk" gives a field a format or makes it required, as it does for JSON:
//
//	type Order struct {
//		ID    int64     `csv:"id" brisk:"required"`
//		Total float64   `csv:"total" brisk:"precision=2"`
//		Due   time.Time `csv:"due" brisk:"layout=2006-01-02"`
//		Note  *string   `csv:"note"`
//	}
//
// docs/csv.md is the manual.
//
// What is read never refers to the input, and keeps no other record or row alive.
package csv
