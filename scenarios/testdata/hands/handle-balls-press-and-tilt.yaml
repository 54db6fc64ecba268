heft: 1
description: "Thrown balls press a tiny button and tip a joystick about its second axis, and a weight holds a button down."
duration: 1.5
bodies:
  - {name: tiny, shape: {box: [0.01, 0.01, 0.005]}, position: [0, 1, -1], handle: {press: [0, 0, -1], range: [0, 0.003]}}
  - {name: panel, motion: static, shape: {box: [0.5, 0.5, 0.02]}, position: [0, 1, -1.0165]}
  - {name: ball, shape: {sphere: 0.03}, position: [0, 1.002, -0.87], velocity: [0, 0, -5]}
  - {name: stick, shape: {capsule: [0.015, 0.2]}, position: [1, 1, 0], handle: {tilt: [[1, 0, 0], [0, 0, 1]], pivot: [0, -0.1, 0], range: [-30, 30], damping: 2}}
  - {name: stone, shape: {sphere: 0.04}, position: [0.8, 1.08, 0], velocity: [3, 0, 0]}
  - {name: plate, shape: {box: [0.2, 0.02, 0.2]}, position: [2, 1, 0], handle: {press: [0, -1, 0]}}
  - {name: weight, shape: {box: [0.1, 0.1, 0.1]}, position: [2, 1.07, 0], mass: 20}
expect:
  - {event: button_pressed, body: tiny, count: 1}
  - {event: button_released, body: tiny, count: 1}
  - {body: tiny, value: 0, position: [0, 1, -1], within: 0.0001}
  - {body: stick, t: 0.3, value: 0, second_value: -30, within: 2}
  - {event: button_pressed, body: plate, count: 1}
  - {body: plate, value: 0.01, position: [2, 0.99, 0], within: 0.0005, asleep: true}
