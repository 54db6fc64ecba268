heft: 1
bodies:
  - &bar {name: ball, motion: kinematic, shape: {sphere: 0.12}, position: [0, 1, 0], grab: {pivot: midpoint}}
  - {<<: *bar, name: axe, shape: {box: [1, 0.04, 0.04]}, position: [5.5, 1, 0], grab: {}}
players:
  - name: a
    keys:
      - {t: 0, left: {position: [-0.12, 1, 0], grip: 1}, right: {position: [0.12, 1, 0], grip: 1}}
      - {t: 0.2, left: {position: [-0.12, 1.4, -1], grip: 0}}
      - {t: 0.24, right: {position: [0.12, 1.48, -1.2], grip: 0}}
  - name: b # a swing about the left hand, with stiff wrists
    keys:
      - {t: 0, left: {position: [5, 1, 0], grip: 1}, right: {position: [5.25, 1, 0], grip: 1}}
      - {t: 0.1, right: {position: [5.25, 0.9, 0]}}
      - {t: 0.2, right: {position: [5.25, 1, 0], grip: 0}}
      - {t: 0.23, left: {grip: 0}}
expect:
  - {event: object_thrown, body: ball, count: 1, t: 0.24, velocity: [0, 2, -5], spin: [0, 0, 0]}
  - {event: object_thrown, body: axe, count: 1, velocity: [0, 2, 0], spin: [0, 0, 4]}
  - {event: object_dropped, count: 0}
