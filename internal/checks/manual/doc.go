// Package manual has the tests that keep README.md and docs/ true. A fenced block is checked by its language:
//
//   - console: each "$ " line is run by a shell, in one empty folder for each page, and must print
//     what follows it. A line "..." stands for any lines. It must succeed, unless those say "failed:".
//   - sh: its commands, flags, paths and benchmarks must exist.
//   - yaml and json: heft must read it. One that opens with "# NAME" is saved for the console blocks.
//   - go: it must be an excerpt of an example that the tests run. A line "// ..." marks a cut.
//
// Every link must lead somewhere.
package manual
