// Package interact is the one way to act on props: focus, prompts, actions,
// carrying, and using one thing on another.
//
// It has two sides. The player's side takes a [Control], such as a look or a key,
// finds the focus, and turns a press into a [Request]. The authority takes
// requests in order of arrival, checks reach, and asks the function that gives
// the [Prompt] for permission. It never trusts the focus.
//
// One Sim is both sides, unless [Hooks].Send takes its requests elsewhere.
// A host calls this package through heft.Interaction.
package interact
