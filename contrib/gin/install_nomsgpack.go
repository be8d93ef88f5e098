//go:build nomsgpack

package briskgin

// installBindings has nothing to set: with this tag, Gin's variables have its own concrete types.
func installBindings() {}
