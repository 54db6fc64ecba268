heft: 1
description: "A client sees its own pull of a drawer at once, then that a wall has stopped it, and a lid that falls by itself."
duration: 3
bodies:
  - {name: drawer, shape: {box: [0.3, 0.1, 0.3]}, position: [0, 1, -0.8], handle: {slide: [0, 0, 1], range: [0, 0.5]}}
  - {name: stop, motion: static, shape: {box: [0.1, 0.1, 0.1]}, position: [0.15, 1, -0.3]}
  - {name: lid, shape: {box: [0.4, 0.02, 0.4]}, position: [1, 1, -1], handle: {turn: [1, 0, 0], pivot: [0, 0, -0.2], range: [0, 60], falls: true}}
players:
  - name: a
    net: {latency: 0.1}
    keys:
      - {t: 0, right: {position: [0, 1, -0.65]}}
      - {t: 0.6, right: {position: [0, 1, -0.65], grip: 1}}
      - {t: 1.4, right: {position: [0, 1, -0.25]}}
      - {t: 3, right: {position: [0, 1, -0.25]}}
expect:
  - {body: drawer, t: 1, seen_by: a, value: 0.2, within: 0.02}
  - {body: drawer, value: 0.3, within: 0.001}
  - {body: drawer, seen_by: a, value: 0.3, position: [0, 1, -0.5], within: 0.002}
  - {body: lid, seen_by: a, value: 60, within: 0.1}
