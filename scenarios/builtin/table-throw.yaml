heft: 1
description: A hand picks a ball off a table and throws it.
bodies:
  - {name: table, motion: static, shape: {box: [1, 0.9, 0.6]}, position: [0, 0.45, -0.5]}
  - {name: ball, shape: {sphere: 0.04}, mass: 0.145, position: [0.2, 0.94, -0.4], grab: {}}
players:
  - name: a
    keys:
      - {t: 0, head: {position: [0, 1.6, 0.3]}, right: {position: [0.3, 1.1, 0]}}
      - {t: 0.5, right: {position: [0.2, 0.94, -0.4], grip: 1}}
      - {t: 1.5, right: {position: [0.2, 1.3, 0.5]}}
      - {t: 1.7, right: {position: [0.2, 1.9, -0.7], grip: 0}} # 3 m/s up and 6 m/s forward
expect:
  - {body: ball, t: 1.5, position: [0.2, 1.3, 0.5], held_by: a/right}
  - {event: object_thrown, body: ball, count: 1, velocity: [0, 3, -6]}
  # It falls 1.86 m in (3 + √(9 + 2 × 9.81 × 1.86)) ÷ 9.81 = 0.9934 s.
  - {event: object_landed, other: floor, t: 2.6934, distance_landed: 5.960, within: 0.005}
