// Package xmlbench compares brisk's xmlstream with a loop over encoding/xml's Token and DecodeElement.
// The row feed-x10 has ten times the feed, to show that time is linear.
package xmlbench

import (
	"bytes"
	"encoding/xml"
	"io"
	"iter"
	"path"
	"reflect"
	"slices"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/encoding/xmlstream"
)

// Suite returns the comparison.
func Suite() measure.Suite { return suiteOf(5 << 20) }

// Shared returns an aside in which brisk carves its results from shared blocks.
func Shared() measure.Suite { return sharedOf(5 << 20) }

func suiteOf(size int) measure.Suite {
	return measure.Suite{Name: "xml", Subject: "brisk", Baseline: "std", Libraries: []string{"std", "brisk"}, Rows: func() ([]measure.Row, error) {
		return append(readingRows(size, xmlstream.Config{}), writing(size)), nil
	}}
}

func sharedOf(size int) measure.Suite {
	return measure.Suite{Name: "xml-shared", Subject: "brisk", Libraries: []string{"std", "brisk"}, Rows: func() ([]measure.Row, error) {
		return readingRows(size, xmlstream.Config{}.WithSeparateStrings(false)), nil
	}}
}

func readingRows(size int, c xmlstream.Config) []measure.Row {
	return []measure.Row{
		reading[item]("feed", feed, size, c),
		reading[item]("feed-x10", feed, 10*size, c),
		reading[datedItem]("feed-method", feed, size, c),
		reading[node]("map", streetMap, size, c),
		reading[page]("wiki", wiki, size, c),
	}
}

func readStandard[T any](data []byte, f format) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		d, name := xml.NewDecoder(bytes.NewReader(data)), path.Base(f.path)
		for {
			token, err := d.Token()
			if err == io.EOF {
				return
			}
			start, ok := token.(xml.StartElement)
			if err != nil {
				yield(*new(T), err)
				return
			} else if ok && start.Name.Local == name {
				var v T
				if err := d.DecodeElement(&v, &start); !yield(v, err) {
					return
				}
			}
		}
	}
}

func collect[T any](values iter.Seq2[T, error]) (all []T, _ error) {
	for v, err := range values {
		if err != nil {
			return nil, err
		}
		all = append(all, v)
	}
	return all, nil
}

func reading[T any](name string, f format, size int, c xmlstream.Config) measure.Row {
	readBrisk := func(data []byte, f format) iter.Seq2[T, error] {
		return xmlstream.ReadElements[T](bytes.NewReader(data), f.path, c)
	}
	return measure.Row{Operation: "read", Workload: name, Prepare: func() (measure.Job, error) {
		data := f.document(size)
		trial := func(library string, read func([]byte, format) iter.Seq2[T, error], agrees func(int) bool) measure.Trial {
			return measure.Trial{Library: library, Agrees: agrees, Run: func(int) (any, error) {
				for _, err := range read(data, f) {
					if err != nil {
						return nil, err
					}
				}
				return nil, nil
			}}
		}
		return measure.Job{Messages: 1, Size: len(data), Trials: []measure.Trial{
			trial("std", readStandard[T], func(int) bool { return true }), // it is the reference
			trial("brisk", readBrisk, func(int) bool {
				want, _ := collect(readStandard[T](data, f))
				got, _ := collect(readBrisk(data, f))
				return len(got) > 0 && reflect.DeepEqual(got, want)
			}),
		}}, nil
	}}
}

func writeStandard(w io.Writer, items []item) error {
	e := xml.NewEncoder(w)
	return e.Encode(struct {
		XMLName xml.Name `xml:"rss"`
		Items   []item   `xml:"channel>item"`
	}{Items: items})
}

func writeBrisk(w io.Writer, items []item) error {
	return xmlstream.WriteElements(w, "rss/channel", slices.Values(items), xmlstream.Config{})
}

func writing(size int) measure.Row {
	return measure.Row{Operation: "write", Workload: "feed", Prepare: func() (measure.Job, error) {
		items, err := collect(readStandard[item](feed.document(size), feed))
		trial := func(library string, write func(io.Writer, []item) error) measure.Trial {
			return measure.Trial{
				Library: library,
				Run:     func(int) (any, error) { return nil, write(io.Discard, items) },
				Agrees: func(int) bool {
					var out bytes.Buffer
					err := write(&out, items)
					got, _ := collect(readStandard[item](out.Bytes(), feed))
					return err == nil && reflect.DeepEqual(got, items)
				},
			}
		}
		return measure.Job{Messages: 1, Size: size, Trials: []measure.Trial{trial("std", writeStandard), trial("brisk", writeBrisk)}}, err
	}}
}
