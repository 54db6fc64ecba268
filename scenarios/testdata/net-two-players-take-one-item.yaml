heft: 1
bodies:
  - {name: cup, shape: {box: [0.1, 0.1, 0.1]}, position: [0, 0.05, -1], carry: {}}
  - {name: crate, shape: {box: [0.5, 0.5, 0.5]}, position: [1, 0.25, -1], carry: {two_handed: true, weight: 12}}
players:
  - name: a
    position: [0, 0, 0]
    net: {latency: 0.1}
    script: [{t: 0.5, do: look, at: [0, 0.05, -1]}, {t: 1, do: press}, {t: 1.1, do: release}]
  - name: b
    position: [0, 0, -2]
    net: {latency: 0.1}
    script: [{t: 1, do: pick_up, target: cup}, {t: 2, do: pick_up, target: crate}, {t: 2.5, do: pick_up, target: moon}]
duration: 4
expect:
  - {body: cup, seen_by: a, t: 1.05, held_by: [a/right]} # each has predicted that they win
  - {body: cup, seen_by: b, t: 1.05, held_by: [b/right]}
  - {event: object_picked_up, body: cup, count: 1}
  - {event: interaction_refused, player: b, body: cup, reason: occupied, count: 1}
  - {event: object_picked_up, player: b, body: crate, two_handed: true} # the loser's hands are both free
  - {event: interaction_refused, player: b, body: moon, reason: invalid_target}
  - {body: cup, held_by: [a/right]}
  - {body: cup, seen_by: a, held_by: [a/right]}
  - {body: cup, seen_by: b, held_by: [a/right]}
