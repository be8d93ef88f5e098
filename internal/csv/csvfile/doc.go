// Package csvfile is CSV as text, with no Go types.
//
// A [Reader] takes a file as people and spreadsheets save it, and gives its header and its rows.
// It is also the one judge of what a cell alone can't say: see [Column].
// A [Writer] writes rows that a Reader gives back exactly, and that no spreadsheet runs.
// The drop-in in encoding/csv has other rules, and shares only the Append functions.
package csvfile
