heft: 1
description: A solid archer takes three arrows from a quiver, lets one down, and shoots a target and an apple.
duration: 8
bodies:
  - {name: stand, motion: static, shape: {box: [0.1, 1, 0.1]}, position: [0, 0.5, -8]}
  - {name: target, motion: static, shape: {cylinder: [0.6, 0.3]}, position: [0, 1.4, -8], rotation: {axis: [1, 0, 0], degrees: 90}}
  - {name: post, motion: static, shape: {box: [0.15, 1.2, 0.15]}, position: [1.5, 0.6, -5.5]}
  - {name: apple, shape: {box: [0.16, 0.16, 0.16]}, mass: 0.2, position: [1.5, 1.28, -5.5], health: {points: 5, fragments: 4}}
  - name: bow
    motion: kinematic
    shape:
      compound:
        - {shape: {box: [0.03, 0.3, 0.04]}}
        - {shape: {box: [0.03, 0.5, 0.015]}, position: [0, 0.385, 0.075], rotation: {axis: [1, 0, 0], degrees: 17.5}}
        - {shape: {box: [0.03, 0.5, 0.015]}, position: [0, -0.385, 0.075], rotation: {axis: [1, 0, 0], degrees: -17.5}}
    mass: 0.8
    position: [0, 1.5, -0.6]
    grab: {}
    bow: {}
  - {name: quiver, motion: static, shape: {cylinder: [0.07, 0.6]}, position: [0.5, 0.8, -0.2], quiver: [first, second, third]}
  - &arrow
    name: first
    shape:
      compound:
        - {shape: {box: [0.01, 0.01, 0.76]}}
        - {shape: {box: [0.04, 0.002, 0.08]}, position: [0, 0, 0.32]}
        - {shape: {box: [0.002, 0.04, 0.08]}, position: [0, 0, 0.32]}
    mass: 0.025
    position: [0.47, 0.9, -0.2]
    rotation: {axis: [1, 0, 0], degrees: -90}
    kind: arrow
    grab: {}
    arrow: true
  - {<<: *arrow, name: second, position: [0.52, 0.9, -0.17]}
  - {<<: *arrow, name: third, position: [0.52, 0.9, -0.23]}
players:
  - name: robin
    solid: true
    keys:
      - {t: 0, head: {position: [-0.1, 1.6, 0]}, left: {position: [0, 1.5, -0.6], grip: 1}, right: {position: [0.3, 1.2, 0]}}
      - {t: 0.4, right: {position: [0.5, 1.15, -0.2], grip: 1}}
      - {t: 1, right: {position: [0, 1.5, -0.45]}}
      - {t: 1.6, right: {position: [0, 1.455, 0.11]}}
      - {t: 2, right: {position: [0, 1.455, 0.11], grip: 0}} # at the target
      - {t: 2.6, right: {position: [0.5, 1.15, -0.2], grip: 1}}
      - {t: 3.2, right: {position: [0, 1.5, -0.45]}}
      - {t: 3.5, right: {position: [0, 1.5, -0.42], grip: 0}} # too little draw
      - {t: 4.1, right: {position: [0.5, 1.15, -0.2], grip: 1}}
      - {t: 4.7, right: {position: [0, 1.5, -0.45]}}
      - {t: 5.3, right: {position: [-0.208, 1.493, 0.08]}}
      - {t: 5.7, right: {position: [-0.208, 1.493, 0.08], grip: 0}} # at the apple
      - {t: 8, left: {position: [0, 1.5, -0.6]}}
expect:
  - {event: nocked, bow: bow, count: 3}
  - {body: bow, t: 1.8, draw: 1}
  - {event: haptic, reason: draw, strength: 1}
  - {event: shot, body: first, t: 2, draw: 1, speed: 22}
  - {event: shot, count: 2}
  - {event: embedded, body: first, other: target}
  - {body: first, stuck_in: target}
  - {event: unnocked, body: second, count: 1}
  - {event: destroyed, body: apple, other: third, count: 1}
  - {event: fragmented, count: 4}
