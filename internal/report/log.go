package report

import (
	"fmt"
	"io"

	"github.com/heftsim/heft/xrinput"
)

// Extent says how long a log is.
func Extent(log xrinput.Report) string {
	return fmt.Sprintf("%s, %.2f s at %.1f Hz", count(log.Frames, "frame"), log.Duration, log.Rate)
}

// Log writes all that is known of a log.
func Log(w io.Writer, log xrinput.Report) {
	facts := [][]string{{"file", log.File}, {"format", log.Format}}
	if log.Device != "" {
		facts = append(facts, []string{"device", log.Device})
	}
	if log.Trials > 0 {
		facts = append(facts, []string{"trials", fmt.Sprint(log.Trials)})
	}
	table(w, make([]column, 2), append(facts, [][]string{
		{"frames", fmt.Sprint(log.Frames)},
		{"duration", fixed(log.Duration, 2) + " s"},
		{"rate", fixed(log.Rate, 1) + " Hz"},
		{"closed by", string(log.Grip)},
	}...))
	fmt.Fprintln(w)

	device := func(name string, d xrinput.DeviceReport, grips string) []string {
		return []string{name, fmt.Sprint(d.Tracked), fixed(100*float64(d.Tracked)/float64(max(log.Frames, 1)), 1), grips}
	}
	table(w, []column{{"device", ""}, {"tracked", "frames"}, {"", "%"}, {"grips", " "}}, [][]string{
		device("head", log.Head, "-"),
		device("left", log.Left, fmt.Sprint(log.Left.Grips)),
		device("right", log.Right, fmt.Sprint(log.Right.Grips)),
	})

	list(w, "Guessed:", log.Guesses)
	list(w, "Defects and warnings:", log.Warnings)
	if len(log.Warnings) == 0 {
		fmt.Fprintln(w, "\nNo defects found.")
	}
}

func list(w io.Writer, title string, items []string) {
	if len(items) > 0 {
		fmt.Fprintln(w, "\n"+title)
	}
	for _, item := range items {
		line(w, "  %s", item)
	}
}
