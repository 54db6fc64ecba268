heft: 1
description: A cell goes from its charger into a torch, which is thrown with it and then docks in a rack.
duration: 7
bodies:
  - {name: bench, motion: static, shape: {box: [2, 0.9, 0.6]}, position: [0, 0.45, -0.6]}
  - {name: charger, motion: static, shape: {box: [0.12, 0.04, 0.12]}, position: [0.4, 0.92, -0.5], dock: {position: [0, 0.07, 0], accepts: [cell]}}
  - {name: cell, shape: {cylinder: [0.025, 0.1]}, mass: 0.1, position: [0.42, 1.05, -0.5], tags: [cell], grab: {}}
  - {name: block, shape: {box: [0.05, 0.05, 0.05]}, position: [0.52, 0.925, -0.5], tags: [wood], grab: {}}
  - name: torch
    shape: {box: [0.08, 0.06, 0.3]}
    mass: 0.5
    position: [-0.2, 0.93, -0.5]
    tags: [torch]
    grab: {}
    dock: {position: [0, 0.08, 0.08], accepts: [cell]}
  - {name: rack, motion: static, shape: {box: [0.3, 1.1, 0.4]}, position: [-0.2, 0.55, -2], dock: {position: [0, 0.58, 0], accepts: [torch], distance: 0.25}}
players:
  - name: ada
    keys:
      - {t: 0, head: {position: [0, 1.6, 0.1]}, left: {position: [-0.3, 1.1, -0.2]}, right: {position: [0.3, 1.1, -0.2]}}
      - {t: 0.8, left: {position: [-0.2, 0.93, -0.5], grip: 1}, right: {position: [0.4, 0.99, -0.5], grip: 1}}
      - {t: 1.5, left: {position: [-0.2, 1.2, -0.4]}, right: {position: [0.3, 1.3, -0.4]}}
      - {t: 2.3, right: {position: [-0.17, 1.33, -0.32]}}
      - {t: 2.8, left: {position: [-0.2, 1.2, -0.4]}, right: {position: [-0.17, 1.33, -0.32], grip: 0}}
      - {t: 3.4, left: {position: [-0.2, 1, -0.05]}, right: {position: [0.3, 1.1, -0.2]}}
      - {t: 3.6, left: {position: [-0.2, 1.4, -0.65], grip: 0}}
expect:
  - {body: cell, t: 0.5, docked_to: charger, position: [0.4, 0.99, -0.5], within: 0.001}
  - {event: undocked, body: cell, dock: charger, t: 0.8, count: 1}
  - {event: preview_started, body: cell, dock: torch, count: 1}
  - {body: cell, t: 3.4, docked_to: torch, position: [-0.2, 1.08, 0.03], within: 0.001}
  - {event: object_thrown, body: torch}
  - {body: torch, docked_to: rack}
  - {body: cell, docked_to: torch, position: [-0.2, 1.21, -1.92], within: 0.001}
  - {event: docked, body: block, count: 0}
