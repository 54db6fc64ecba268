heft: 1
description: A 30 m/s cut meets a 2 cm rod, a slow touch is no strike, and two blows break a vase.
duration: 6
bodies:
  - {name: rod, motion: static, shape: {cylinder: [0.01, 1.6]}, position: [0, 0.8, -1.2]}
  - {name: plinth, motion: static, shape: {box: [0.3, 1.1, 0.3]}, position: [2, 0.55, -1.1]}
  - {name: vase, motion: static, shape: {cylinder: [0.1, 0.36]}, position: [2, 1.28, -1.1], health: {points: 8, fragments: 8}}
  - name: sword
    motion: kinematic
    shape:
      compound:
        - {shape: {box: [0.04, 0.008, 0.9]}, position: [0, 0, -0.55]}
        - {shape: {box: [0.18, 0.025, 0.025]}, position: [0, 0, -0.09]}
        - {shape: {box: [0.03, 0.03, 0.18]}}
    mass: 1.1
    position: [0, 1.3, -0.3]
    rotation: &right {axis: [0, 1, 0], degrees: -63.66}
    grab: {}
    strike: {from: [0, 0, -0.12], to: [0, 0, -1]}
players:
  - name: ada
    keys:
      - {t: 0, head: {position: [0, 1.6, 0.2]}, right: {position: [0, 1.3, -0.3], rotation: *right, grip: 1}}
      - {t: 0.5, right: {rotation: *right}}
      - {t: 0.56667, right: {rotation: &left {axis: [0, 1, 0], degrees: 63.66}}} # 33.3 rad/s, 0.9 m from the rod
      - {t: 1, right: {rotation: *left}}
      - {t: 3, head: {position: [0, 1.6, 0.2]}, right: {position: [0, 1.3, -0.3], rotation: *right}} # back through it at 1 m/s
      - {t: 3.7, head: {position: [2, 1.6, 0.2]}, right: {position: [2, 1.3, 0.2], rotation: *left}}
      - {t: 4, right: {position: [2, 1.3, -0.3], rotation: *left}}
      - {t: 4.3, right: {rotation: *right}}
      - {t: 4.6, right: {rotation: *left}}
      - {t: 6, right: {position: [2, 1.3, -0.3]}}
expect:
  - {event: struck, body: sword, other: rod, speed: 30, within: 0.1}
  - {event: struck, other: rod, count: 1}
  - {event: struck, other: vase, count: 2}
  - {body: vase, t: 4.3, health: [1, 4]}
  - {event: destroyed, body: vase, other: sword, count: 1}
  - {event: fragmented, count: 8}
  - {body: vase, present: false}
