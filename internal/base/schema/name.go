package schema

// CanName reports whether a json tag can give a field this name, on every supported toolchain.
// The name "-" then needs a comma after it.
func CanName(name string) bool {
	tag := parseClassicTag(name)
	return tag.Named && tag.Name == name
}
