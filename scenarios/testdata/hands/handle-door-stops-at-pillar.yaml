heft: 1
description: "A door that is set into a frame opens until it meets a pillar. The hand goes on, comes back, and finds its place again."
duration: 4
bodies:
  - {name: door, shape: {box: [0.8, 2, 0.04]}, position: [0.4, 1, -0.6], handle: {turn: [0, 1, 0], pivot: [-0.4, 0, 0], range: [0, 170]}}
  - {name: jamb, motion: static, shape: {box: [0.1, 2, 0.2]}, position: [-0.055, 1, -0.6]}
  - {name: lintel, motion: static, shape: {box: [1, 0.1, 0.2]}, position: [0.4, 2.05, -0.6]}
  - {name: pillar, motion: static, shape: {cylinder: [0.05, 2]}, position: [0.5, 1, -1.1]}
players:
  - name: a
    keys:
      - {t: 0, right: {position: [0.7, 1, -0.56], grip: 1}}
      - {t: 0.5, right: {position: [0.6, 1, -0.95]}}
      - {t: 1, right: {position: [0.1, 1, -1.3]}}
      - {t: 2, right: {position: [0.1, 1, -1.3]}}
      - {t: 2.5, right: {position: [0.6, 1, -0.95]}}
      - {t: 3, right: {position: [0.7, 1, -0.56]}}
expect:
  - {body: door, t: 2, value: 39.32, within: 0.3} # 45° − asin(0.07 ÷ 0.707)
  - {body: door, t: 3.5, value: 0, within: 0.01}
