heft: 1
duration: 1
bodies:
  - {name: bar, motion: kinematic, shape: {box: [2, 0.05, 0.05]}, position: [0, 1, 0], grab: {shared: true, hold: physics}}
players:
  - {name: a, keys: [{t: 0, left: {position: [-0.9, 1, 0], grip: 1}, right: {position: [-0.7, 1, 0], grip: 1}}, {t: 1}]}
  - {name: b, keys: [{t: 0, left: {position: [0.9, 1, 0], grip: 1}}, {t: 1}]}
script:
  - {t: 0.5, do: remove, body: bar}
expect:
  - {body: bar, t: 0.5, held_by: [a/left, a/right, b/left], position: [0, 1, 0]}
  - {event: grip_ended, reason: target_invalid, t: 0.5, count: 3}
  - {event: grip_ended, count: 3}
  - {event: object_thrown, count: 0}
