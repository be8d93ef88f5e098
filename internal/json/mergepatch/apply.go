package mergepatch

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A MisfitError says that the patched JSON can't be decoded.
type MisfitError struct {
	Err    error // of Config.Unmarshal
	Config json.Config
	Data   []byte
}

func (e *MisfitError) Error() string { return e.Err.Error() }

// A HiddenError says that a patch would remove or replace a value, and with it what JSON doesn't show.
type HiddenError struct{ Pointer string }

func (e *HiddenError) Error() string {
	return fmt.Sprintf("the patch would drop fields at %q that are not in the JSON", e.Pointer)
}

// Apply sets what result points to, which is zero, to what current points to with the patch applied.
// It changes nothing in current, but the two share the parts that the patch leaves alone.
// An error is the program's fault, unless it is of this package's types.
func Apply(config json.Config, patch *Document, current, result any) error {
	// Limits are for the patch, and not for what the program has. A name in another letter case
	// would be merged beside its field's own, and then decoded over it.
	config = config.WithLimits(brisk.Limits{}).WithRejectDuplicateKeys(true).WithDetailedErrors(true)
	text, err := config.Marshal(current)
	if err != nil {
		return err
	}
	target := Parse(text)
	if target == nil {
		return errors.New("the value's JSON is not valid, or is too deep")
	}
	v := versions{old: reflect.ValueOf(current), patched: reflect.ValueOf(result)}
	v.reread, err = reread(config, target, v.old.Type().Elem())
	v.again = v.reread
	if err == nil && schema.TraitsOf(v.old.Type())&schema.UserMethods != 0 {
		v.again, err = reread(config, target, v.old.Type().Elem())
	}
	if err != nil {
		return fmt.Errorf("the value's own JSON can't be decoded: %s", err.Error()) // not wrapped, as a client would be told
	}
	merged, changed, ok := merge(target, patch)
	if !ok {
		return errors.New("the patch is for a part whose own JSON can't be decoded")
	}
	text = merged.appendTo(nil)
	if err := config.Unmarshal(text, result); err != nil {
		return &MisfitError{err, config, text}
	}
	// Even if nothing has changed, the outermost struct or map must be the caller's own to go on with.
	return newRestorer(config).restore(v, cmp.Or(changed, &change{members: map[string]*change{}}))
}

// maxOmitted bounds how often a value is decoded.
const maxOmitted = 100

// reread decodes d into a new t, and returns its address. What is written and can't be read, such as
// a field of an interface type, it omits from d, so that a patch of the other members still works.
func reread(config json.Config, d *Document, t reflect.Type) (reflect.Value, error) {
	for omitted := 0; ; omitted++ {
		v := reflect.New(t)
		err := config.Unmarshal(d.appendTo(nil), v.Interface())
		if at, ok := err.(*json.DecodeError); !ok || omitted == maxOmitted || !d.omit(at.Pointer) {
			return v, err
		}
	}
}
