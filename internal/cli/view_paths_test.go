package cli

import (
	"slices"
	"testing"

	"github.com/heftsim/heft/viewer/viewtest"
)

func TestScenariosAreToldFromLogs(t *testing.T) {
	logs := []string{viewtest.Write(t, "log.json", `{"heft_log":1}`), viewtest.Write(t, "table", "t,x\n"), t.TempDir(), "missing.csv", "-"}
	for _, path := range []string{
		"knockdown", "misspelt", "missing.YAML", viewtest.Write(t, "s.json", `{"heft": 1}`), viewtest.Write(t, "s.txt", "# mine\nheft: 1\n"),
	} {
		scenario, others, err := splitScenarioFromLogs(append([]string{path}, logs...))
		if scenario != path || !slices.Equal(others, logs) || err != nil {
			t.Errorf("%s: got %q and %q, %v", path, scenario, others, err)
		}
	}
	if _, _, err := splitScenarioFromLogs([]string{"air", "joints"}); err == nil {
		t.Error("two scenarios were accepted")
	}
}
