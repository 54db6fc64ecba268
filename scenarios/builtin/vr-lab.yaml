heft: 1
description: Grip points, two hands, weight and every kind of handle, with two scripted players.
profiles:
  heavy: {hold: physics, pivot: midpoint, shared: true}
  notched: {range: [-45, 45], detents: [-45, 0, 45]}
bodies:
  - {name: bench, motion: static, shape: {box: [3, 0.9, 0.6]}, position: [0, 0.45, -0.7]}
  - name: hammer
    shape: {compound: [{shape: {box: [0.03, 0.03, 0.3]}}, {shape: {box: [0.12, 0.03, 0.05]}, position: [0, 0, -0.17]}]}
    mass: 0.6
    position: [-1.2, 0.915, -0.6]
    grab: {toggle: true, points: [{position: [0, 0, 0.1]}]}
  - {name: cube, shape: {box: [0.2, 0.2, 0.2]}, mass: 1, position: [-0.6, 1, -0.6], grab: {scale: [0.25, 4], pivot: midpoint}}
  - {name: crate, shape: {box: [0.3, 0.3, 0.3]}, mass: 20, position: [0, 1.05, -0.6], grab: heavy}
  - name: staff
    shape: {box: [1.2, 0.03, 0.03]}
    position: [0.8, 0.915, -0.5]
    grab: {points: [{position: [-0.55, 0, 0], to: [0.55, 0, 0]}]}
  - {name: shelf, motion: static, shape: {box: [0.4, 0.04, 0.3]}, position: [0.8, 1.43, -2.5]}
  - {name: ball, shape: {sphere: 0.05}, mass: 0.145, position: [0.8, 1.5, -2.5], grab: {far: pull}}

  - {name: console, motion: static, shape: {box: [2, 0.9, 0.6]}, position: [3, 0.45, -0.7]}
  - {name: drawer, shape: {box: [0.4, 0.15, 0.5]}, position: [2.3, 0.75, -0.62], handle: {slide: [0, 0, 1], range: [0, 0.4], friction: 1, parent: console}}
  - {name: lever, shape: {capsule: [0.02, 0.3]}, position: [2.8, 1.05, -0.6], handle: {profile: notched, turn: [1, 0, 0], pivot: [0, -0.15, 0], parent: console}}
  - name: joystick
    shape: {capsule: [0.015, 0.2]}
    position: [3.2, 1, -0.6]
    handle: {tilt: [[1, 0, 0], [0, 0, 1]], pivot: [0, -0.1, 0], range: [-30, 30], spring: {hertz: 3, damping_ratio: 0.6}, parent: console}
  - {name: button, shape: {cylinder: [0.04, 0.04]}, position: [3.6, 0.92, -0.6], handle: {press: [0, -1, 0], range: [0, 0.02], parent: console}}
  - name: wheel
    shape: {compound: [{shape: {box: [0.5, 0.03, 0.03]}}, {shape: {box: [0.03, 0.5, 0.03]}}]}
    position: [4.4, 1.2, -0.6]
    handle: {turn: [0, 0, 1], range: [0, 900], friction: 90}
  - {name: door, shape: {box: [0.8, 2, 0.04]}, position: [5.5, 1.01, -0.6], handle: {turn: [0, -1, 0], pivot: [-0.4, 0, 0], range: [0, 110], spring: {hertz: 0.5}}}
players:
  - name: ada
    keys:
      - {t: 0, head: {position: [-1.2, 1.6, 0.1]}, left: {position: [-1.4, 1.2, -0.1]}, right: {position: [-1, 1.2, -0.1]}}
      - {t: 0.5, right: {position: [-1.2, 0.96, -0.55], grip: 1}} # the hammer
      - {t: 1, right: {position: [-1.2, 1.3, -0.4], grip: 0, trigger: 1}}
      - {t: 1.5, right: {position: [-1.2, 0.92, -0.5], grip: 1, trigger: 0}}
      - {t: 1.7, right: {position: [-1.2, 0.92, -0.5], grip: 0}, left: {position: [-1.4, 1.2, -0.1]}}
      - {t: 2.5, head: {position: [-0.6, 1.6, 0.1]}, left: {position: [-0.7, 1, -0.6], grip: 1}, right: {position: [-0.5, 1, -0.6], grip: 1}} # the cube
      - {t: 3.5, left: {position: [-0.8, 1.11, -0.6]}, right: {position: [-0.4, 1.11, -0.6]}}
      - {t: 3.7, left: {position: [-0.8, 1.11, -0.6], grip: 0}, right: {position: [-0.4, 1.11, -0.6], grip: 0}}
      - {t: 4.5, head: {position: [0, 1.6, 0.1]}, left: {position: [-0.15, 1.05, -0.6], grip: 1}, right: {position: [0.15, 1.05, -0.6], grip: 1}} # the crate
      - {t: 5, left: {position: [-0.15, 1.35, -0.6]}, right: {position: [0.15, 1.35, -0.6]}}
      - {t: 5.8, left: {position: [-0.15, 1.35, -0.6]}, right: {position: [0.15, 1.35, -0.6]}}
      - {t: 6.5, left: {position: [-0.15, 1.07, -0.6], grip: 0}, right: {position: [0.15, 1.07, -0.6], grip: 0}}
      - {t: 7.3, head: {position: [0.8, 1.6, 0.1]}, left: {position: [0.5, 0.915, -0.5], grip: 1}, right: {position: [0.7, 0.915, -0.5], grip: 1}} # the staff
      - {t: 8, left: {position: [0.5, 1.1, -0.4]}, right: {position: [0.9, 1.5, -0.4]}}
      - {t: 8.7, left: {position: [0.5, 0.92, -0.5]}, right: {position: [1.2, 0.92, -0.5]}}
      - {t: 8.9, left: {grip: 0}, right: {position: [1.2, 0.92, -0.5], grip: 0}}
      - {t: 9.5, right: {position: [0.8, 1.5, -0.2], grip: 1}} # the ball, from afar
      - {t: 10, right: {position: [0.8, 1.5, 0.2]}}
      - {t: 10.2, right: {position: [0.8, 1.9, -0.6], grip: 0}}
  - name: bob
    keys:
      - {t: 0, head: {position: [2.3, 1.6, 0.3]}, right: {position: [2.3, 1, 0]}}
      - {t: 0.5, right: {position: [2.3, 0.75, -0.37], grip: 1}} # the drawer
      - {t: 0.9, right: {position: [2.3, 0.75, -0.17], grip: 0}}
      - {t: 1.8, head: {position: [2.8, 1.6, 0.1]}, right: {position: [2.8, 1.2, -0.6], grip: 1}} # the lever
      - {t: 2.4, right: {position: [2.8, 1.15, -0.43], grip: 0}}
      - {t: 3, right: {position: [3.2, 1.1, -0.6], grip: 1}} # the joystick
      - {t: 3.6, right: {position: [3.1, 1.05, -0.7], grip: 0}}
      - {t: 4.2, head: {position: [3.5, 1.6, 0.1]}, right: {position: [3.6, 1.05, -0.6]}} # the button
      - {t: 4.5, right: {position: [3.6, 0.93, -0.6]}}
      - {t: 4.8, right: {position: [3.6, 1.1, -0.6]}}
      - {t: 5.6, head: {position: [4.4, 1.6, 0.1]}, right: {position: [4.65, 1.2, -0.6], grip: 1}} # the wheel
      - {t: 5.9, right: {position: [4.4, 1.45, -0.6]}}
      - {t: 6.2, right: {position: [4.15, 1.2, -0.6], grip: 0}}
      - {t: 7.5, head: {position: [5.8, 1.6, 0.5]}, right: {position: [5.8, 1.1, -0.6], grip: 1}} # the door
      - {t: 8.5, right: {position: [5.45, 1.1, 0.0062], grip: 0}}
expect:
  - {body: hammer, t: 1.1, held_by: ada/right}
  - {event: used, body: hammer, count: 1}
  - {body: cube, scale: 2, mass: 8}
  - {body: crate, t: 5.8, position: [0, 1.3255, -0.6], within: 0.002} # it sags by m·g ÷ 2k
  - {body: staff, t: 8, rotation: {axis: [0, 0, 1], degrees: 45}}
  - {event: object_thrown, body: ball, velocity: [0, 2, -4]}
  - {event: object_thrown, count: 1}
  - {body: drawer, value: 0.325}
  - {body: lever, value: 45}
  - {body: joystick, t: 3.6, value: -30}
  - {body: joystick, value: 0, second_value: 0}
  - {event: button_pressed, count: 1}
  - {body: wheel, value: [300, 900]}
  - {body: door, t: 8.5, value: 60, within: 0.1}
  - {body: door, value: 0, within: 0.1}
