package jsonbench

import "bytes"

// viaStreams returns lib with its one-shot calls done by a new Decoder or Encoder for each
// message, as web frameworks do. The result is not safe for concurrent use.
func viaStreams(lib library) library {
	var in bytes.Reader
	var out copyingWriter
	lib.name += "-stream"
	lib.unmarshal = func(data []byte, v any) error {
		in.Reset(data)
		return lib.read(&in, v)
	}
	lib.marshal = func(v any) ([]byte, error) {
		out.written = nil
		err := lib.write(&out, v)
		return bytes.TrimSuffix(out.written, []byte("\n")), err
	}
	return lib
}

// A copyingWriter collects output in new memory, so that Encode pays for a result as Marshal does.
type copyingWriter struct{ written []byte }

func (w *copyingWriter) Write(p []byte) (int, error) {
	if w.written != nil {
		w.written = append(w.written, p...)
		return len(p), nil
	}
	first := make([]byte, len(p)) // as Marshal makes its result
	copy(first, p)
	w.written = first
	return len(p), nil
}
