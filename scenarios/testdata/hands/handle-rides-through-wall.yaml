heft: 1
description: "A held box with a heavy lid is jerked through a wall and turned. The lid neither snags nor sags, and is thrown with it."
duration: 1.6
bodies:
  - {name: box, shape: {box: [0.2, 0.1, 0.2]}, position: [0, 1.2, -0.4], mass: 1, grab: {}}
  - {name: lid, shape: {box: [0.2, 0.02, 0.6]}, position: [0, 1.27, -0.8], mass: 6, handle: {turn: [1, 0, 0], pivot: [0, 0, 0.3], range: [-90, 90], damping: 1, parent: box}}
  - {name: wall, motion: static, shape: {box: [0.05, 2, 3]}, position: [0.5, 1, -1]}
players:
  - name: a
    keys:
      - {t: 0, head: {position: [0, 1.6, 0]}, right: {position: [0, 1.2, -0.32], grip: 1}}
      - {t: 0.5, right: {position: [0, 1.2, -0.32]}}
      - {t: 1, head: {position: [1, 1.6, 0]}, right: {position: [1, 1.2, -0.32]}}
      - {t: 1.5, right: {position: [2, 1.2, -0.32], grip: 0}}
expect:
  - {body: lid, t: 0.5, position: [0, 1.27, -0.8], within: 0.001}
  - {body: lid, t: 0.6666666, position: [0.3333, 1.27, -0.8], within: 0.001}
  - {body: lid, t: 1, position: [1, 1.27, -0.8], within: 0.001}
  - {body: lid, velocity: [2, -0.98, 0], within: 0.06}
  - {event: handle_changed, count: 0}
