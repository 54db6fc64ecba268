// Package unity has no Go code. Its folder has the two C# files that take heft's
// throws into a Unity project, and the tests that run them with Mono. See docs/unity.md.
package unity
