package xrinput_test

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/xrinput"
)

func asCSV(tb testing.TB, frames []xrinput.Frame, label string) string {
	tb.Helper()
	var text strings.Builder
	w := xrinput.NewCSVWriter(&text, label)
	w.Trial = label
	for i := range frames {
		if err := w.Write(&frames[i]); err != nil {
			tb.Fatal(err)
		}
	}
	return text.String()
}

func TestTextFromALogStaysTextInACSV(t *testing.T) {
	for _, label := range []string{"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "'a", `a,"b"`, "a\n=1", "(1", "記録 "} {
		text := asCSV(t, script(90, 3, waving), label)
		records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil || len(records) != 4 {
			t.Fatalf("%q gives %d records (%v)", label, len(records), err)
		}
		for _, name := range []string{"trial", "headset_name"} {
			if cell := records[1][slices.Index(records[0], name)]; strings.ContainsAny(cell[:1], "=+-@\t\r ") || strings.TrimPrefix(cell, "'") != label {
				t.Errorf("%q is written as %q", label, cell)
			}
		}
		r, err := xrinput.NewReader(strings.NewReader(text), "log", xrinput.Options{})
		if l, want := drain(r, err).must(t), strings.TrimSpace(label); l.Device != want || r.Trial() != want {
			t.Errorf("%q comes back as %q and %q", label, l.Device, r.Trial())
		}
	}
}
