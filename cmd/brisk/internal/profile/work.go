package profile

// A work says who does the serialization at a stack's leaf. That needn't be the codec that the call
// site names: brisk may call an SDK's UnmarshalJSON, which hands all its input to encoding/json.
type work struct {
	library string
	entry   *function // the library's function that was called, or a type's method
	// owner is the function whose import chose the library, or else the method itself.
	// It is nil if the profiler cut it off.
	owner *function
}

// workOf follows a stack that serializes down to the last library or method that takes the work over.
func workOf(s *stack, kind Kind) work {
	format := s.frames[s.entry].codec.format
	var w work
	for i := s.entry; i < len(s.frames); i++ {
		f := s.frames[i].function
		switch {
		case f.marks&marshaler != 0:
			// The methods of time.Time and its like count as part of the library that calls them.
			if i == s.entry || f.origin != support {
				w = work{methodsLibrary, f, f}
				if f.codec != nil {
					w.library = f.codec.library
				}
			}
		case f.codec == nil || w.goesOnIn(f.codec.library):
		case isStandardJSON(w.library) && f.codec.library == engineLibrary:
			w.library = engineLibrary
		case f.codec.format == format || f.codec.format == formatJSON: // base64 inside JSON is part of it
			w = work{library: f.codec.library, entry: f}
			if i > 0 {
				w.owner = s.frames[i-1].function
			} else if f.codec.library == standardJSONv2 && s.truncated(kind) {
				w.library = standardJSON // far more programs reach json/v2 through it than directly
			}
		}
	}
	return w
}

// goesOnIn reports whether a function of the library is still part of w.
// In Go 1.27, encoding/json and json/v2 call each other.
func (w work) goesOnIn(library string) bool {
	if w.entry == nil || w.entry.marks&marshaler != 0 {
		return false
	}
	return library == w.library || isStandardJSON(library) && isStandardJSON(w.library)
}

func isStandardJSON(library string) bool { return library == standardJSON || library == standardJSONv2 }

// These stand in for a module's path, and none can be one.
const (
	ownModule      = "your code"
	standardModule = "the standard library"
	unknownModule  = "code that the profiler cut off"
)

// module names the module of w's owner.
func (w work) module() string {
	switch f := w.owner; {
	case f == nil:
		return unknownModule
	case f.origin == own:
		return ownModule
	case isBriskLibrary(f.pkg):
		return briskModule
	case f.origin == support:
		return standardModule
	default:
		return f.module()
	}
}
