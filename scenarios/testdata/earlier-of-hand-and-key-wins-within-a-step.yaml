heft: 1
rate: 10
duration: 3
bodies:
  - {name: first, motion: kinematic, shape: {sphere: 0.05}, position: [0.3, 1.2, -0.3], grab: {}, carry: {}}
  - {name: second, motion: kinematic, shape: {sphere: 0.05}, position: [-0.3, 1.2, -0.3], grab: {}, carry: {}}
players:
  - {name: desk, position: [0, 0, -1], script: [{t: 1.06, do: pick_up, target: first}, {t: 2.02, do: pick_up, target: second}]}
  - name: vr
    keys:
      - {t: 0, head: {position: [0, 1.6, 0]}, left: {position: [-0.3, 1.2, -0.3]}, right: {position: [0.3, 1.2, -0.3]}}
      - {t: 1.02, right: {grip: 1}}
      - {t: 2.06, left: {grip: 1}}
      - {t: 3}
expect:
  - {body: first, held_by: [vr/right]}
  - {body: second, held_by: [desk/right]}
  - {event: interaction_refused, reason: occupied, count: 2}
