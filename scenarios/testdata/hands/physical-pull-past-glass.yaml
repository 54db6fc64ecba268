heft: 1
description: "A bar in a physical hold is pulled in across a table. The glass in its way should stay."
rate: 90
duration: 2
bodies:
  - {name: t, motion: static, shape: {box: [2,1,3]}, position: [0,0.5,-2]}
  - {name: p, shape: {box: [0.4,0.1,0.1]}, mass: 2, position: [0,1.05,-2.5], grab: {hold: physics, far: pull}}
  - {name: g, shape: {cylinder: [0.03,0.15]}, mass: 0.2, position: [0.15,1.075,-1.5]}
players:
- name: a
  keys:
  - {t: 0, right: {position: [0,1.06,0], grip: 0}}
  - {t: 0.5, right: {grip: 1}}
  - {t: 2, right: {position: [0,1.06,0]}}
expect:
  - {body: g, position: [0.15,1.075,-1.5], within: 0.05}
