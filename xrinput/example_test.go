package xrinput_test

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/heftsim/heft/xrinput"
)

// A log in which a row is repeated, the hand is lost, and the last line is cut off.
func Example() {
	const text = `{"heft_log":1}
{"t":5.00,"right":{"position":[0.2,1.1,-0.30],"grip":1}}
{"t":5.01,"right":{"position":[0.2,1.1,-0.31],"grip":1}}
{"t":5.01,"right":{"position":[0.2,1.1,-0.31],"grip":1}}
{"t":5.02}
{"t":5.03,"right":{"posi`

	reader, err := xrinput.NewReader(strings.NewReader(text), "throw.jsonl", xrinput.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	for {
		frame, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			fmt.Println(err)
			return
		}
		hand := frame.Hands[xrinput.Right]
		fmt.Printf("%.2f s: z %.2f, tracked %v, grip %v\n", frame.Time, hand.Pose.Position.Z, hand.Tracked, hand.Grip)
	}
	for _, warning := range reader.Report().Warnings {
		fmt.Println(warning)
	}
	// Output:
	// 0.00 s: z -0.30, tracked true, grip 1
	// 0.01 s: z -0.31, tracked true, grip 1
	// 0.02 s: z -0.31, tracked false, grip 1
	// throw.jsonl:4: 1 duplicate time at 0.01 s: dropped
	// throw.jsonl:6: 1 cut-off last line at 0.02 s: read up to there
}
