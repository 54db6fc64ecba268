heft: 1
contacts: true
bodies:
  - {name: glass, motion: static, layer: glass, shape: {box: [9, 0.1, 9]}, position: [0, 1, 0], passes_through: friend}
  - {name: stone, shape: {sphere: 0.1}, position: [0, 2, 0]}
  - {name: light, shape: {sphere: 0.1}, position: [1, 2, 0], ignores: [glass], tags: [ghost]}
  - {name: friend, shape: {sphere: 0.1}, position: [2, 2, 0], tags: [ghost]}
  - {name: gate, sensor: true, shape: {box: [9, 0.1, 9]}, position: [0, 0.5, 0]}
expect:
  - {body: stone, position: [0, 1.15, 0]}
  - {body: light, position: [1, 0.1, 0]}
  - {body: friend, position: [2, 0.1, 0]}
  - {event: contact_begin, body: glass, count: 1}
  - {event: impact, body: glass, other: stone, normal: [0, 1, 0], t: 0.416}
  - {event: sensor_enter, body: ghost, other: gate, count: 2}
  - {event: sensor_exit, count: 2}
