heft: 1
profiles:
  weighty: {hold: physics}
bodies:
  - {name: anvil, shape: {box: [0.3, 0.3, 0.3]}, mass: 200, position: [0, 0.15, 0], grab: weighty}
  - {name: crate, shape: {box: [0.3, 0.3, 0.3]}, mass: 20, position: [2, 0.15, 0], grab: weighty}
  - {name: sword, shape: {box: [0.03, 0.03, 1]}, mass: 1.2, position: [4, 0.015, -0.45], grab: weighty}
  - {name: ball, shape: {sphere: 0.12}, mass: 0.6, position: [6, 0.12, 0], grab: weighty}
players:
  - name: a
    keys:
      - {t: 0, left: {position: [0, 0.3, 0], grip: 1}, right: {position: [2, 0.3, 0], grip: 1}}
      - {t: 1.5, left: {position: [0, 1.8, 0]}, right: {position: [2, 1.3, 0]}}
      - {t: 3}
  - name: b # a sword by its hilt
    keys:
      - {t: 0, right: {position: [4, 0.015, 0], grip: 1}}
      - {t: 1, right: {position: [4, 1.015, 0], rotation: {axis: [0, 1, 0], degrees: 90}}}
      - {t: 3}
  - name: c # a two-handed throw
    keys:
      - {t: 0, left: {position: [5.88, 0.12, 0], grip: 1}, right: {position: [6.12, 0.12, 0], grip: 1}}
      - {t: 0.3, left: {position: [5.88, 1.02, -1.2], grip: 0}}
      - {t: 0.33, right: {position: [6.12, 1.11, -1.32], grip: 0}}
expect:
  - {event: grip_ended, body: anvil, reason: cancelled, t: 1, within: 0.03}
  - {event: object_dropped, body: anvil, forced: true, speed: 0}
  - {body: crate, t: 3, position: [2, 1.101, 0], within: 0.002} # it sags by m·g ÷ k
  - {body: sword, t: 3, position: [3.55, 1.012, 0], within: 0.002}
  - {event: object_thrown, count: 1, body: ball, velocity: [0, 3, -4]}
