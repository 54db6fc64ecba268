heft: 1
description: "Held sticks are pushed well past a tiny button's travel, along a frictionless drawer, and across a joystick."
duration: 3
bodies:
  - {name: tiny, shape: {box: [0.01, 0.01, 0.005]}, position: [0, 1.2, -1], handle: {press: [0, 0, -1], range: [0, 0.003]}}
  - &stick {name: first, shape: {box: [0.02, 0.02, 0.5]}, position: [0, 1.2, -0.6], mass: 0.2, grab: {}}
  - {name: drawer, shape: {box: [0.3, 0.1, 0.3]}, position: [0.5, 1.2, -1.05], handle: {slide: [0, 0, -1]}}
  - {<<: *stick, name: second, position: [0.5, 1.2, -0.6]}
  - {name: joystick, shape: {capsule: [0.015, 0.2]}, position: [2.05, 1.13, -0.8], handle: {tilt: [[1, 0, 0], [0, 0, 1]], pivot: [0, -0.1, 0], range: [-40, 40], spring: {hertz: 3}}}
  - {<<: *stick, name: third, position: [2, 1.2, -0.6]}
players:
  - name: a
    keys:
      - {t: 0, left: {position: [0, 1.2, -0.37], grip: 1}, right: {position: [0.5, 1.2, -0.37], grip: 1}}
      - {t: 1, left: {position: [0, 1.2, -0.55]}, right: {position: [0.5, 1.2, -0.62]}}
      - {t: 2, left: {position: [0, 1.2, -0.55]}, right: {position: [0.5, 1.2, -0.62]}}
      - {t: 2.5, left: {position: [0, 1.2, -0.37]}, right: {position: [0.5, 1.2, -0.37]}}
  - name: b
    keys:
      - {t: 0, right: {position: [2, 1.2, -0.37], grip: 1}}
      - {t: 1, right: {position: [2.08, 1.2, -0.37]}}
      - {t: 2, right: {position: [2.08, 1.2, -0.37]}}
      - {t: 2.2, right: {position: [2, 1.2, -0.37]}}
expect:
  - {event: button_pressed, body: tiny, count: 1}
  - {body: tiny, t: 2, value: 0.003, position: [0, 1.2, -1.003], within: 0.001}
  - {event: button_released, body: tiny, count: 1, after: 2}
  - {body: drawer, value: 0.2, within: 0.01, asleep: true}
  - {body: joystick, t: 2, value: 0, second_value: -19, within: 2}
  - {body: joystick, value: 0, second_value: 0}
