heft: 1
bodies:
  - {name: lever, shape: {box: [0.04, 0.6, 0.04]}, position: [0, 1.4, -1.02], handle: {turn: [0, 0, 1], pivot: [0, -0.3, 0], range: [-30, 30]}}
  - {name: spear, motion: kinematic, shape: {box: [0.03, 0.03, 1.5]}, position: [0, 1.6, 2], grab: {far: pull, points: [{position: [-0.2, 0.2, 0]}]}}
players:
  - name: mouse
    pointer: true
    keys:
      - {t: 0, head: {position: [0, 1.6, 0]}, right: {grip: 1}}
      - {t: 0.5, head: {rotation: {axis: [0, 1, 0], degrees: 10}}, right: {grip: 0}}
      - {t: 1, head: {rotation: {axis: [0, 1, 0], degrees: 180}}, right: {grip: 1}}
      - {t: 2}
    script: [{t: 1.5, do: toss, charge: 0.8}]
expect:
  - {body: lever, value: 19.15} # atan(sin 10° ÷ 0.5)
  - {event: object_thrown, body: spear, t: 1.5, velocity: [0, 0, 8], spin: [0, 0, 0]}
