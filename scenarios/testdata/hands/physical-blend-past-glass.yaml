heft: 1
description: "A rod in a physical hold turns to its grip point. The glass in its way should stay."
rate: 90
duration: 2
bodies:
  - {name: t, motion: static, shape: {box: [2,1,2]}, position: [0,0.5,-0.5]}
  - {name: p, shape: {box: [0.05,0.05,0.6]}, mass: 1, position: [0,1.025,-0.5], grab: {hold: physics, points: [{position: [0,0,0]}]}}
  - {name: g, shape: {cylinder: [0.03,0.15]}, mass: 0.2, position: [0.17,1.075,-0.33]}
players:
- name: a
  keys:
  - {t: 0, right: {position: [0,1.03,-0.5], rotation: {axis: [0,1,0], degrees: 85}, grip: 0}}
  - {t: 0.5, right: {grip: 1}}
  - {t: 2, right: {position: [0,1.03,-0.5]}}
expect:
  - {body: g, position: [0.17,1.075,-0.33], within: 0.05}
  - {event: grip_started, body: p}
