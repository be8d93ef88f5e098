package workload

import (
	"reflect"
	"testing"
)

func TestContactsAreWideAndSparse(t *testing.T) {
	members := 0
	for _, c := range values(newContact) {
		members += len(split(marshal(c)))
	}
	fields, set := reflect.TypeFor[contact]().NumField(), float64(members)/distinct
	if fields != 120 || set < 11 || set > 13 {
		t.Errorf("%.1f of %d fields are set, want about 12 of 120", set, fields)
	}
}
