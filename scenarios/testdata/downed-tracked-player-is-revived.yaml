heft: 1
duration: 4
bodies:
  - {name: ball, motion: kinematic, shape: {sphere: 0.05}, position: [0.2, 1.2, -0.3], grab: {}}
  - {name: bell, motion: static, shape: {sphere: 0.1}, position: [0.2, 1.2, -2], kind: chime, actions: [{verb: ring}]}
players:
  - name: vr
    class: scout
    revive_seconds: 1
    keys:
      - {t: 0, head: {position: [0, 1.6, 0]}, right: {position: [0.2, 1.2, -0.3], grip: 1}}
      - {t: 1.5, right: {trigger: 1}}
      - {t: 1.6, right: {trigger: 0}}
      - {t: 3.5, right: {trigger: 1}}
      - {t: 4}
    script: [{t: 0.5, do: down}]
  - {name: medic, position: [1, 0, 0], script: [{t: 2, do: interact, target: vr, verb: revive}]}
expect:
  - {event: object_dropped, player: vr, forced: true, t: 0.5}
  - {event: prop_interacted, player: medic, body: vr, verb: revive, t: 3, held_seconds: 1}
  - {event: prop_interacted, body: bell, count: 1}
  - {event: prop_interacted, player: vr, class: scout, kind: chime, t: 3.5, within: 0.02}
  - {event: used, count: 0}
