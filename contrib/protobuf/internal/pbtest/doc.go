// Package pbtest gives the tests of this module generated message types, random messages of them,
// and ways to compare and to damage those.
//
// The types are those with which the official runtime tests itself, and some published schemas. None
// is in this repository or in this module's requirements, so a test can't import them. It calls [Main],
// which builds the test again with them, and then finds them by name:
//
//	func TestMain(m *testing.M) { pbtest.Main(m) }
//
//	m := pbtest.Random(pbtest.NewRand(seed), pbtest.Type(pbtest.Proto3), pbtest.Faults{})
package pbtest
