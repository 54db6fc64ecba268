heft: 1
bodies:
  - {name: wall, motion: static, shape: {box: [1, 3, 0.02]}, position: [0, 1.5, -0.55]}
  - &ball {name: hidden, motion: kinematic, shape: {sphere: 0.04}, position: [0, 1.2, -0.62], grab: {}}
  - {<<: *ball, name: far, position: [2, 1.2, 0]}
  - {<<: *ball, name: hot, position: [0, 1.2, -0.45], tags: hot}
  - {<<: *ball, name: cup, position: [0.1, 1.2, -0.45]}
players:
  - name: a
    grabs_never: hot
    keys: [{t: 0, head: {position: [0, 1.6, 0]}, right: {position: [0, 1.2, -0.5]}, left: {position: [6, 1.2, 0]}}, {t: 1}]
    script:
      - {t: 0.1, do: grab, target: wall}
      - {t: 0.2, do: grab, target: cup, hand: left}
      - {t: 0.3, do: grab, target: far}
      - {t: 0.4, do: grab, target: hidden}
      - {t: 0.5, do: grab, target: hot}
      - {t: 0.6, do: grab} # its focus passes over the nearer, hot one
      - {t: 0.7, do: grab, target: hot}
  - name: b
    keys: [{t: 0, right: {position: [0.1, 1.2, -0.4]}}, {t: 1}]
    script: [{t: 0.8, do: grab, target: cup}, {t: 0.9, do: let_go, target: cup}]
expect:
  - {event: interaction_refused, t: 0.1, reason: invalid_target}
  - {event: interaction_refused, t: 0.2, reason: invalid_pose}
  - {event: interaction_refused, t: 0.3, reason: out_of_reach}
  - {event: interaction_refused, t: 0.4, reason: out_of_sight}
  - {event: interaction_refused, t: 0.5, reason: unavailable}
  - {event: grip_started, t: 0.6, body: cup}
  - {event: interaction_refused, t: 0.7, reason: hands_full}
  - {event: interaction_refused, t: 0.8, reason: occupied}
  - {event: request_answered, player: b, request: 2, reason: not_yours}
  - {event: request_answered, count: 9}
