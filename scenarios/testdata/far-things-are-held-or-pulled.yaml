heft: 1
bodies:
  - &ball {name: held, motion: kinematic, shape: {sphere: 0.1}, position: [0, 1, -2], grab: {}}
  - {<<: *ball, name: pulled, position: [1, 1, -2], grab: {far: pull}}
  - {<<: *ball, name: near-only, position: [2, 1, -2], grab: {far: never}}
  - {<<: *ball, name: heavy, position: [3, 1, -2.9], mass: 1, grab: {far: pull, hold: physics, points: [{position: [0, 0.1, 0]}]}}
players:
  - {name: a, keys: [{t: 0, left: {position: [0, 1, 0], grip: 1}, right: {position: [1, 1, 0], grip: 1}}, {t: 1}]}
  - {name: b, keys: [{t: 0, left: {position: [2, 1, 0], grip: 1}, right: {position: [3, 1, 0], grip: 1}}, {t: 1}]}
expect:
  - {body: held, t: 1, position: [0, 1, -2], held_by: a/left}
  - {body: pulled, t: 0.3, position: [1, 1, -0.1]}
  - {body: near-only, t: 1, held_by: []}
  - {body: heavy, t: 1, position: [3, 0.9, 0], held_by: b/right}
