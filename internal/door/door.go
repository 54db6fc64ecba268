// Package door lets this module's packages reach what a public type hides from its users.
//
// The type embeds a [Door] under an unexported alias. That adds nothing to its
// API, since a Door has no exported field or method.
package door

// Door has something behind it. Behind the zero value is nothing.
type Door struct{ behind any }

// To returns a door to something.
func To(behind any) Door { return Door{behind} }

func (d *Door) open() any { return d.behind }

// Owner is a pointer to any struct that embeds a [Door].
type Owner interface{ open() any }

// Open returns what is behind an owner's door, or the zero value if that is no T.
func Open[T any](owner Owner) T {
	behind, _ := owner.open().(T)
	return behind
}
