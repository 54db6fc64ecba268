heft: 1
description: "A solid player walks into a door that opens away from them, and through one that does not. Both stay on their hinges."
duration: 4
bodies:
  - &door {name: yielding, shape: {box: [0.8, 2, 0.04]}, position: [0, 1.02, -0.6], handle: {turn: [0, 1, 0], pivot: [-0.4, 0, 0], range: [0, 110]}}
  - {<<: *door, name: shut, position: [0, 1.02, -2], handle: {turn: [0, 1, 0], pivot: [-0.4, 0, 0], range: [-110, 0]}}
players:
  - name: a
    solid: true
    keys:
      - {t: 0, head: {position: [0.1, 1.7, 0]}}
      - {t: 3, head: {position: [0.1, 1.7, -3]}}
expect:
  - {body: yielding, value: [50, 110], asleep: true}
  - {body: shut, t: 1.9, position: [0, 1.02, -2], within: 0.002}
  - {body: shut, value: [-0.5, 0], position: [0, 1.02, -2], within: 0.005}
