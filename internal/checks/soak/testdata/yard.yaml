heft: 1
description: The fixtures of a walled yard. The test adds, and replaces, what lies loose in it.
bodies:
  - {name: north, motion: static, shape: {box: [5, 3, 0.3]}, position: [0, 1.5, -2.5]}
  - {name: south, motion: static, shape: {box: [5, 3, 0.3]}, position: [0, 1.5, 2.5]}
  - {name: west, motion: static, shape: {box: [0.3, 3, 5]}, position: [-2.5, 1.5, 0]}
  - {name: east, motion: static, shape: {box: [0.3, 3, 5]}, position: [2.5, 1.5, 0]}
  - {name: zone, sensor: true, shape: {box: [1, 1, 1]}, position: [0, 0.5, 0]}
  - {name: console, motion: static, shape: {box: [1.4, 0.9, 0.4]}, position: [0, 0.45, -2]}
  - {name: drawer, shape: {box: [0.3, 0.15, 0.3]}, position: [-0.5, 0.75, -1.9], handle: {slide: [0, 0, 1], range: [0, 0.3], friction: 1, parent: console}}
  - {name: lever, shape: {capsule: [0.02, 0.3]}, position: [0, 1.05, -2], handle: {turn: [1, 0, 0], pivot: [0, -0.15, 0], range: [-45, 45], detents: [-45, 0, 45]}}
  - {name: button, shape: {cylinder: [0.04, 0.04]}, position: [0.5, 0.92, -2], handle: {press: [0, -1, 0], range: [0, 0.02], parent: console}}
  - {name: charger, motion: static, shape: {box: [0.2, 0.8, 0.2]}, position: [2, 0.4, 0], dock: {position: [0, 0.5, 0], accepts: [cell], distance: 0.25, degrees: 180}}
  - {name: flap, shape: {box: [0.3, 0.3, 0.03]}, position: [-2, 1, 1.5], angular_damping: 3, grab: {hold: physics}}
  - name: locker
    motion: static
    shape: {box: [0.4, 1.6, 0.4]}
    position: [-2, 0.8, -1]
    actions: [{verb: search, kind: hold, seconds: 0.5}, {verb: pry, kind: mash, presses: 2}, {verb: knock, cooldown: 1}]
  - name: dispenser
    motion: static
    shape: {box: [0.3, 1, 0.3]}
    position: [1.5, 0.5, 2]
    spawner: {keep: 2, position: [0, 0.7, 0], item: {name: battery, shape: {box: [0.06, 0.06, 0.12]}, tags: [cell], grab: {}}}
joints:
  - {type: hinge, body: flap, anchor: [-2, 1.15, 1.5], axis: [1, 0, 0]}
players:
  - {name: solid, solid: true, keys: [{t: 0, head: {position: [0, 1.6, 0]}}]}
