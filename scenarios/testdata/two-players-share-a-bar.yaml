heft: 1
bodies:
  - {name: bar, motion: kinematic, shape: {box: [2, 0.05, 0.05]}, position: [0, 1, 0], grab: {shared: true, pivot: midpoint}}
players:
  - {name: a, keys: [{t: 0, right: {position: [-0.9, 1, 0], grip: 1}}, {t: 1, right: {position: [-0.9, 1, -1], grip: 0}}]}
  - {name: b, keys: [{t: 0, left: {position: [0.9, 1, 0]}}, {t: 0.305, left: {position: [0.9, 1, -0.305], grip: 1}}, {t: 2, left: {position: [0.9, 1, -2]}}]}
  - {name: c, keys: [{t: 0.5, left: {position: [0, 1, -0.5], grip: 1}}]}
expect:
  - {body: bar, t: 0.9, held_by: [a/right, b/left], position: [0, 1, -0.9], within: 1e-6}
  - {event: interaction_refused, player: c, reason: occupied}
  - {body: bar, t: 2, held_by: b/left, position: [0, 1, -2], rotation: [0, 0, 0, 1], within: 1e-4}
  - {event: object_thrown, count: 0}
