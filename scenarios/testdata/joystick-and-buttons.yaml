heft: 1
bodies:
  - {name: stick, shape: {capsule: [0.02, 0.2]}, position: [0, 1.1, 0], handle: {tilt: [[1, 0, 0], [0, 0, 1]], pivot: [0, -0.1, 0], range: [-40, 40], spring: {hertz: 4}}}
  - &button {name: button, shape: {cylinder: [0.03, 0.02]}, position: [1, 1, 0], handle: {press: [0, -1, 0], range: [0, 0.02]}}
  - {<<: *button, name: from-behind, position: [2, 1, 0]}
  - {<<: *button, name: slapped, position: [3, 1, 0]}
players:
  - name: a
    keys:
      - {t: 0, left: {position: [0, 1.2, 0], grip: 1}, right: {position: [1, 1.1, 0]}}
      - {t: 0.5, left: {position: [-0.1, 1.15, 0.0866]}, right: {position: [1, 1.02, 0]}}
      - {t: 0.6, left: {grip: 0}, right: {position: [1, 0.95, 0]}}
      - {t: 1, right: {position: [1, 1.1, 0]}}
  - name: b
    solid: true
    keys:
      - {t: 0, left: {position: [2, 0.8, 0]}, right: {position: [3, 1.5, 0]}}
      - {t: 0.1, right: {position: [3, 0.5, 0]}}
      - {t: 1, left: {position: [2, 1.2, 0]}}
expect:
  - {body: stick, t: 0.5, value: 30, second_value: 30, within: 0.01}
  - {body: stick, value: 0, second_value: 0}
  - {body: button, t: 0.5, value: 0.01, within: 0.0002} # the hand is a ball of 2 cm
  - {body: button, t: 0.6, value: 0.02, within: 1e-9}
  - {event: button_pressed, body: button, player: a, count: 1}
  - {event: button_released, body: button, count: 1}
  - {body: button, value: 0, within: 0}
  - {event: handle_changed, body: from-behind, count: 0}
  - {event: button_pressed, body: slapped, count: 1}
