// Package scenarios reads scenario files, runs them and checks what they expect.
//
// A scenario is YAML or JSON: bodies, joints, players with pose logs or keys, a
// script, and expectations. docs/scenarios.md lists every key. A fault in one is
// an error that reads "file:line:column: cause".
//
// A [Scenario] never changes, and can be run any number of times. [Scenario.Run]
// plays it to its end; [Scenario.Start] gives a [Run] to step by hand; and [Scenario.Room]
// gives a game for a server. A room's recording loads as a scenario too.
package scenarios
