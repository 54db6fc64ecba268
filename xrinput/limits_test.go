package xrinput_test

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/heftsim/heft/xrinput"
)

// endless is a stream that never stops, but for the test's own patience.
type endless struct {
	start, piece string
	given        int
}

func (e *endless) Read(p []byte) (int, error) {
	if e.given > 64<<20 {
		return 0, io.ErrNoProgress
	}
	rest := e.start[min(e.given, len(e.start)):]
	if rest == "" {
		rest = e.piece[(e.given-len(e.start))%len(e.piece):]
	}
	n := copy(p, rest)
	e.given += n
	return n, nil
}

func TestEndlessNonsenseIsRefusedEarly(t *testing.T) {
	var keys strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&keys, `{"k%d":1}`+"\n", i)
	}
	poseKeys := strings.ReplaceAll(keys.String(), `"k`, `"left_pos_x_`)
	plain := table(plainNames, plainRow)
	for _, c := range [][3]string{
		{"", "x", "longer than the limit"},
		{"", "a,b,c\n", "not a pose log"},
		{strings.Repeat("a,", 5000), "\n", "4096 columns"},
		{plain, "\n", "empty lines"},
		{plain, "# note\n", "hold no data"},
		{header + `{"t":0,"left":{"position":[0,1,0],"grip":0}}` + "\n", `{"t":0}` + "\n", "stood still"},
		{header, header, "hold no frame"},
		{`[{"a":`, "[", "longer than the limit"},
		{strings.Repeat(`{"a":`, 100) + "1" + strings.Repeat("}", 100) + "\n", "{}\n", "nested deeper"},
		{rows(nestedRow, 0, 9), keys.String(), "different keys"},
		{rows(nestedRow, 0, 300), poseKeys, "new keys for poses"},
		{"", strings.Repeat("leftfoot,lefteye right;", 500) + "\n", "not a pose log"},
		{`{"schema":[[0,{"handedness":"none"}]`, `,[0,{"handedness":"none"}]`, "1024 inputs"},
	} {
		source := &endless{start: c[0], piece: strings.Repeat(c[1], 1+4096/len(c[1]))}
		drain(xrinput.NewReader(source, "log", xrinput.Options{})).refused(t, "log", c[2])
		if source.given > 4<<20 {
			t.Errorf("%q took %d bytes to refuse", c[2], source.given)
		}
	}
}

func TestAGzipBombIsRefusedInLittleMemory(t *testing.T) {
	// Each line is long, so that no limit on rows comes first.
	bomb := zipped(t, header+`{"t":0,"left":{"position":[0,1,0],"grip":0}}`+"\n") + strings.Repeat(zipped(t, strings.Repeat(" ", 1<<19)+"\n"), 20_000)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	parse(bomb, xrinput.Options{}).refused(t, "log:", "expands by more than the limit")
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 16<<20 {
		t.Errorf("it took %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}
