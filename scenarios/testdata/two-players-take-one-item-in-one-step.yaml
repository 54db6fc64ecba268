heft: 1
bodies:
  - {name: cup, shape: {box: [0.1, 0.1, 0.1]}, position: [0, 0.05, -1], carry: {}}
  - {name: crate, shape: {box: [0.5, 0.5, 0.5]}, position: [1, 0.25, -1], carry: {two_handed: true, weight: 12}}
players:
  - {name: a, position: [0, 0, 0], script: [{t: 0, do: look, at: [0, 0.05, -1]}, {t: 1, do: press}, {t: 3, do: leave}]}
  - name: b
    position: [0, 0, -2]
    script:
      - {t: 1, do: pick_up, target: cup}
      - {t: 1.5, do: pick_up, target: crate}
      - {t: 2, do: drop}
      - {t: 3, do: pick_up, target: cup}
expect:
  - {event: interaction_refused, count: 1}
  - {event: interaction_refused, player: b, reason: occupied, t: 1}
  - {body: cup, t: 2, held_by: [a/right]}
  - {event: object_picked_up, body: crate, two_handed: true, weight: 12} # the loser's hands are both free
  - {event: object_dropped, player: a, body: cup, forced: true, t: 3, velocity: [0, 0, 0]}
  - {body: cup, held_by: [b/right]}
