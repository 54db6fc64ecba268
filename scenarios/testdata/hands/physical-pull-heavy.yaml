heft: 1
description: "A 10 kg bar in a physical hold trails its pull by over a metre. It should still arrive, and fling nothing."
rate: 90
duration: 2
bodies:
  - {name: t, shape: {box: [2,1,3]}, mass: 20, position: [0,0.5,-2]}
  - {name: p, shape: {box: [0.4,0.1,0.1]}, mass: 10, position: [0,1.05,-2.5], grab: {hold: physics, far: pull}}
  - {name: g, shape: {cylinder: [0.03,0.15]}, mass: 0.2, position: [0.15,1.075,-2.42]}
  - {name: h, shape: {cylinder: [0.03,0.15]}, mass: 0.2, position: [-0.15,1.075,-0.6]}
players:
- name: a
  keys:
  - {t: 0, right: {position: [0,1.06,0], grip: 0}}
  - {t: 0.5, right: {grip: 1}}
  - {t: 2, right: {position: [0,1.06,0]}}
expect:
  - {body: g, position: [0.15,1.075,-2.42], within: 0.05}
  - {body: h, position: [-0.15,1.075,-0.6], within: 0.05}
  - {body: p, position: [0,1.05,-0.05], within: 0.05}
