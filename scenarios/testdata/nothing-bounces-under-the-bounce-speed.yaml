heft: 1
description: "Two elastic balls meet at 0.8 m/s, which is under the scene's bounce speed. They should go on together."
duration: 0.6
gravity: [0, 0, 0]
bounce_speed: 1
bodies:
  - {name: a, shape: {sphere: 0.0286}, position: [0, 1, 0], mass: 0.17, restitution: 1, velocity: [0.8, 0, 0]}
  - {name: b, shape: {sphere: 0.0286}, position: [0.3, 1, 0], mass: 0.17, restitution: 1}
expect:
  - {body: b, velocity: [0.4, 0, 0], within: 0.03}
