heft: 1
description: "A drawer that is pulled past its end drags a light cart. A door that is a handle opens by its knob, and stops when that is let go."
duration: 4
bodies:
  - {name: cart, shape: {box: [0.6, 0.4, 0.6]}, position: [0, 0.2, -0.8], mass: 5}
  - {name: drawer, shape: {box: [0.3, 0.1, 0.3]}, position: [0, 0.1, -0.6], mass: 1, handle: {slide: [0, 0, 1], range: [0, 0.2], parent: cart}}
  - {name: door, shape: {box: [0.8, 2, 0.04]}, mass: 20, position: [2.4, 1.02, -0.6], handle: {turn: [0, -1, 0], pivot: [-0.4, 0, 0], range: [0, 110]}}
  - {name: knob, shape: {sphere: 0.02}, position: [2.7, 1, -0.55], handle: {turn: [0, 0, 1], range: [-90, 90], spring: {hertz: 4}, parent: door}}
players:
  - name: a
    keys:
      - {t: 0, right: {position: [0, 0.1, -0.45], grip: 1}}
      - {t: 1, right: {position: [0, 0.1, -0.25]}}
      - {t: 2, right: {position: [0, 0.1, 0.05]}}
  - name: b
    solid: true
    keys:
      - {t: 0, head: {position: [3.2, 1.6, 0.3]}, right: {position: [2.7, 1, -0.54], grip: 1}}
      - {t: 1, right: {position: [2.6278, 1, -0.2851]}}
      - {t: 2, right: {position: [2.4525, 1, -0.0626]}}
      - {t: 2.5, right: {position: [2.4525, 1, -0.0626], grip: 0}}
expect:
  - {body: cart, t: 1, position: [0, 0.2, -0.8], within: 0.001}
  - {body: cart, position: [0, 0.2, -0.5], within: 0.02}
  - {body: door, value: 45, within: 1, asleep: true}
