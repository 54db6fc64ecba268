package cli_test

import "testing"

func TestRunSummarisesRefusalsAndUntouchedProps(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": `heft: 1
bodies:
  - {name: bell, motion: static, shape: {sphere: 0.1}, position: [0, 1, -1], actions: [{verb: ring, cooldown: 9}]}
  - {name: gate, motion: static, shape: {sphere: 0.1}, position: [0, 1, -9], actions: [{verb: open}]}
  - {name: cup, shape: {box: [0.1, 0.1, 0.1]}, position: [9, 0.05, 0], carry: {}}
players:
  - name: a
    script:
      - {t: 0, do: interact, target: bell}
      - {t: 0, do: interact, target: bell}
      - {t: 0, do: interact, target: gate}
      - {t: 0, do: pick_up, target: cup}
`})
	contains(t, heft(t, 0, "run", "a.yaml", "--refusals", "--untouched").out,
		"out_of_reach  2      cup, gate\ncooldown      1      bell\n", "a.yaml: nobody touched cup, gate\n")
	contains(t, heft(t, 0, "run", "a.yaml", "--json").out, `"refusals":{"cooldown":1,"out_of_reach":2},"untouched":["cup","gate"]`)
	contains(t, heft(t, 0, "run", "a.yaml").out, "0.00  a       ring  bell  0.00")
}
