heft: 1
duration: 4
bodies:
  - {name: box, motion: kinematic, shape: {box: [0.2, 0.2, 0.2]}, position: [0, 1, -0.5], grab: {}}
players:
  - name: a # takes the box 0.15 m from its centre, lifts it, and turns it about the hand
    net: &poor {latency: 0.1, jitter: 0.02, loss: 0.1}
    keys:
      - {t: 0, right: {position: [0.15, 1, -0.5], rotation: [0, 0, 0, 1], grip: 0}}
      - {t: 0.5, right: {position: [0.15, 1, -0.5], rotation: [0, 0, 0, 1], grip: 1}}
      - {t: 1, right: {position: [0.15, 1.4, -0.5], rotation: {axis: [0, 1, 0], degrees: 90}}}
      - {t: 4}
  - {name: b, join: 2, position: [0, 0, 1], net: *poor}
expect:
  - {body: box, seen_by: b, t: 1.9, present: false}
  - {body: box, seen_by: b, t: 3, held_by: [a/right], position: [0.15, 1.4, -0.35], within: 0.001}
  - {body: box, seen_by: b, t: 3, rotation: {axis: [0, 1, 0], degrees: 90}, within: 0.1}
