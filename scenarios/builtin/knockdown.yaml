heft: 1
description: A thrown ball knocks down a stack of cans.
duration: 5
bodies:
  - {name: shelf, motion: static, shape: {box: [0.6, 1, 0.15]}, position: [0, 0.5, -3]}
  - &can {name: left, kind: can, shape: {cylinder: [0.04, 0.12]}, mass: 0.05, position: [-0.045, 1.06, -3], contacts: true}
  - {<<: *can, name: right, position: [0.045, 1.06, -3]}
  - {<<: *can, name: top, position: [0, 1.18, -3]}
  - {name: ball, motion: kinematic, shape: {sphere: 0.04}, mass: 0.145, position: [0, 1.5, 0.5], grab: {}}
  - {name: behind, sensor: true, shape: {box: [20, 0.5, 20]}, position: [0, 0.25, -13]}
players:
  - name: a
    keys:
      - {t: 0, head: {position: [-0.2, 1.6, 0.3]}, right: {position: [0, 1.5, 0.5], grip: 1}}
      - {t: 1, right: {position: [0, 1.5, 0.5]}}
      - {t: 1.1, right: {position: [0, 1.47, -0.5], grip: 0}}
expect:
  - {body: top, t: 1, position: [0, 1.18, -3], asleep: true}
  - {event: object_landed, body: ball, other: can}
  - {event: impact, body: can, other: ball, speed: [3, 11]}
  - {event: sensor_enter, body: left, other: behind}
  - {event: sensor_enter, body: right, other: behind}
