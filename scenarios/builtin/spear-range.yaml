heft: 1
description: A thrown spear sticks and is pulled out; one carries a crate along the ice; one arrives butt first and bounces.
duration: 6
bodies:
  - {name: boards, motion: static, shape: {box: [4, 2.4, 0.3]}, position: [0, 1.2, -5]}
  - &spear
    name: thrown
    motion: kinematic
    shape: {compound: [{shape: {capsule: [0.015, 1.57]}, rotation: {axis: [1, 0, 0], degrees: 90}}]}
    mass: 1
    position: [0, 1.6, 0.4]
    grab: {}
    spear: {tip: [0, 0, -0.8]}
  - {<<: *spear, name: reversed, motion: dynamic, position: [-1.4, 1.5, 0], rotation: {axis: [0, 1, 0], degrees: 180}, velocity: [0, 2, -10], restitution: 0.3}
  - {<<: *spear, name: heavy, motion: dynamic, position: [3, 0.6, 0], velocity: [0, 0.98, -10]}
  - {name: ice, motion: static, shape: {box: [1.4, 0.3, 5]}, position: [3, 0.15, -4.8], friction: 0.004}
  - {name: crate, shape: {box: [0.6, 0.6, 0.6]}, mass: 9, position: [3, 0.6, -3.1]}
players:
  - name: ada
    keys:
      - {t: 0, head: {position: [-0.25, 1.6, 0]}, right: {position: [0, 1.6, 0.4], grip: 1}}
      - {t: 0.5, right: {position: [0, 1.6, 0.4]}}
      - {t: 0.62, head: {position: [-0.25, 1.6, 0]}, right: {position: [0, 1.72, -0.8], grip: 0}}
      - {t: 3, head: {position: [-0.25, 1.6, -3.3]}, right: {position: [0, 1.5, -3.8], grip: 1}}
      - {t: 3.6, right: {position: [0, 1.5, -3.2]}}
      - {t: 6, right: {position: [0, 1.5, -3.2]}}
expect:
  - {event: embedded, body: thrown, other: boards, count: 1}
  - {body: thrown, t: 2, position: [0, 1.52, -4.2], within: 0.02, stuck_in: boards}
  - {body: thrown, held_by: ada/right, stuck_in: null}
  - {event: embedded, body: reversed, other: boards, count: 0}
  - {body: crate, t: 0.3, velocity: [0, 0, -1], within: 0.06} # 1 kg at 10 m/s, shared with 9 kg
  - {body: heavy, stuck_in: crate}
