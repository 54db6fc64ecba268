heft: 1
description: "A client lifts a rifle with a docked magazine and drops it. Both clients see the magazine in its place all along."
duration: 4
bodies:
  - {name: table, motion: static, shape: {box: [1, 0.8, 1]}, position: [0, 0.4, -0.8]}
  - {name: gun, shape: {box: [0.06, 0.06, 0.4]}, position: [0, 0.83, -0.6], mass: 1, grab: {}, dock: {position: [0.08, 0, 0], accepts: [mag]}}
  - {name: mag, shape: {box: [0.1, 0.06, 0.06]}, position: [0.08, 0.83, -0.6], mass: 0.4, tags: [mag]}
players:
  - name: a
    net: {latency: 0.1}
    keys:
      - {t: 0, right: {position: [0, 0.86, -0.5]}}
      - {t: 0.8, right: {position: [0, 0.86, -0.5], grip: 1}}
      - {t: 1.2, right: {position: [0, 0.86, -0.5]}}
      - {t: 1.8, right: {position: [-0.2, 1.06, -0.5]}}
      - {t: 2.5, right: {position: [-0.2, 1.06, -0.5], grip: 0}}
      - {t: 4, right: {position: [-0.2, 1.06, -0.5]}}
  - name: b
    net: {latency: 0.05}
    keys:
      - {t: 0, right: {position: [1, 1, 1]}}
      - {t: 4, right: {position: [1, 1, 1]}}
expect:
  - {body: gun, t: 1.5, seen_by: a, position: [-0.1, 0.93, -0.6], within: 0.01}
  - {body: mag, t: 1.5, seen_by: a, position: [-0.02, 0.93, -0.6], within: 0.01}
  - {body: mag, t: 2.4, seen_by: b, position: [-0.12, 1.03, -0.6], within: 0.002}
  - {body: mag, docked_to: gun, position: [-0.12, 0.83, -0.6], within: 0.005}
  - {body: mag, seen_by: a, position: [-0.12, 0.83, -0.6], within: 0.005}
  - {body: gun, seen_by: a, position: [-0.2, 0.83, -0.6], within: 0.005}
  - {body: mag, seen_by: b, position: [-0.12, 0.83, -0.6], within: 0.005}
