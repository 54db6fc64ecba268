heft: 1
profiles:
  tool:
    points:
      - {position: [0.1, 0, 0], hand: left}
      - {position: [-0.1, 0, 0], rotation: {axis: [0, 1, 0], degrees: 90}, hand: right}
bodies:
  - &bar {name: aligned, motion: kinematic, shape: {box: [0.8, 0.04, 0.04]}, position: [0, 1, 0], grab: tool}
  - {<<: *bar, name: free, position: [2, 1, 0], grab: {profile: tool, use_points: never}}
  - {<<: *bar, name: strict, position: [4, 1, 0], grab: {profile: tool, use_points: only}}
  - {<<: *bar, name: beyond, position: [6, 1, 0]}
  - {<<: *bar, name: angled, position: [8, 1, 0], grab: {points: [{position: [0.03, 0, 0], rotation: [0, 1, 0, 0]}, {position: [-0.08, 0, 0]}]}}
players:
  - {name: a, keys: [{t: 0, right: {position: [0.05, 1, 0], grip: 1}}, {t: 1}]}
  - {name: b, keys: [{t: 0, right: {position: [2.05, 1, 0], grip: 1}}, {t: 1}]}
  - {name: c, keys: [{t: 0, right: {position: [4.3, 1, 0.1], rotation: [0, 1, 0, 0], grip: 1}}, {t: 1}], script: [{t: 0.5, do: grab, target: strict}]}
  - {name: d, keys: [{t: 0, right: {position: [6.11, 1, 0], grip: 1}}, {t: 1}]}
  - {name: e, keys: [{t: 0, right: {position: [8, 1, 0], grip: 1}}, {t: 1}]}
expect:
  - {body: aligned, t: 0.011, position: [0, 1, 0], within: 0.015} # it blends
  - {body: aligned, t: 0.1, position: [0.05, 1, 0.1], rotation: {axis: [0, 1, 0], degrees: -90}, within: 0.001}
  - {body: free, t: 1, position: [2, 1, 0], held_by: b/right}
  - {event: interaction_refused, player: c, reason: out_of_reach, count: 1}
  - {body: strict, t: 1, held_by: []}
  - {body: beyond, t: 1, position: [6, 1, 0], held_by: d/right} # its point is 0.21 m away
  - {body: angled, t: 1, position: [8.08, 1, 0], rotation: [0, 0, 0, 1]} # the nearer point faces the wrong way
