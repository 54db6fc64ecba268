heft: 1
description: "A held part is carried over a low wall to the dock behind it, and let go. It should seat itself."
rate: 90
duration: 3
bodies:
  - {name: h, motion: static, shape: {box: [0.1,0.1,0.02]}, position: [0,1,-0.6], dock: {position: [0,0,0.04], accepts: [g]}}
  - {name: w, motion: static, shape: {box: [3,1.2,0.01]}, position: [0,0.6,-0.45]}
  - {name: g, shape: {box: [0.04,0.04,0.04]}, mass: 0.1, position: [0,1.4,0], grab: {hold: direct}, tags: [g]}
players:
- name: a
  keys:
  - {t: 0, head: {position: [0,1.6,0]}, right: {position: [0,1.4,0], grip: 1}}
  - {t: 1, right: {position: [0,1.4,-0.55]}}
  - {t: 1.5, right: {position: [0,1,-0.55]}}
  - {t: 1.8, right: {position: [0,1,-0.55], grip: 0}}
expect:
  - {body: g, docked_to: h}
