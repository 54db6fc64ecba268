package bench

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

const poseRate = 72

// poseLayout writes a synthetic person, who waves both hands, as one kind of log.
type poseLayout struct {
	name   string
	header string
	row    string // takes the time and then, for each device, a position and a quaternion
	peer   func(io.Reader) error
}

func poseLayouts() []poseLayout {
	const vector, quaternion = "%.6f,%.6f,%.6f", "%.6f,%.6f,%.6f,%.6f"
	table := poseLayout{name: "csv", header: "time", row: "%.6f", peer: readWithCSV}
	own := poseLayout{name: "heft", header: `{"heft_log":1}`, row: `{"t":%.6f`, peer: readWithJSON}
	nested := poseLayout{name: "nested-jsonl", header: `{"app":"synthetic"}`, row: `{"timestamp":%.6f`, peer: readWithJSON}
	for _, device := range []string{"head", "left", "right"} {
		for _, column := range []string{"pos_x", "pos_y", "pos_z", "rot_x", "rot_y", "rot_z", "rot_w"} {
			table.header += "," + device + "_" + column
		}
		table.row += "," + vector + "," + quaternion
		own.row += `,"` + device + `":{"position":[` + vector + `],"rotation":[` + quaternion + `],"grip":0}`
		nested.row += `,"` + device + `":{"position":{"x":%.6f,"y":%.6f,"z":%.6f},"rotation":{"x":%.6f,"y":%.6f,"z":%.6f,"w":%.6f}}`
	}
	own.row, nested.row = own.row+"}", nested.row+"}"
	return []poseLayout{table, own, nested}
}

func (l poseLayout) write(w io.Writer, length time.Duration) {
	random := rand.New(rand.NewPCG(1, 2))
	fmt.Fprintln(w, l.header)
	for frame := range int(length.Seconds() * poseRate) {
		t := float64(frame) / poseRate
		values := []any{t}
		for i, centre := range []geom.Vec3{{Y: 1.6}, {X: -0.2, Y: 1.2, Z: -0.35}, {X: 0.2, Y: 1.2, Z: -0.35}} {
			sway := math.Sin(2*t+float64(i)) + 0.002*random.NormFloat64()
			p, q := centre.AddScaled(geom.V(0.1, 0.05, 0.08), sway), geom.AxisAngle(geom.V(1, 3, 0.5), 0.3*sway)
			if i == 0 { // The head turns about a neck behind the eyes, as a person's does.
				p = centre.Add(q.Rotate(geom.V(0, 0, -0.08)))
			}
			values = append(values, p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W)
		}
		fmt.Fprintf(w, l.row+"\n", values...)
	}
}

// readWithHeft finds the format, infers its conventions, and parses, converts and cleans every frame.
func readWithHeft(log io.Reader, eachMinute func()) error {
	r, err := xrinput.NewReader(log, "synthetic", xrinput.Options{})
	for frame := 1; err == nil; frame++ {
		if _, err = r.Next(); frame%(60*poseRate) == 0 {
			eachMinute()
		}
	}
	if errors.Is(err, io.EOF) {
		return r.Close()
	}
	return err
}

// readWithCSV only splits the rows and parses their numbers.
func readWithCSV(log io.Reader) error {
	r := csv.NewReader(log)
	r.ReuseRecord = true
	_, err := r.Read()
	for err == nil {
		var cells []string
		cells, err = r.Read()
		for i := 0; i < len(cells) && err == nil; i++ {
			_, err = strconv.ParseFloat(cells[i], 64)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// readWithJSON only decodes each line.
func readWithJSON(log io.Reader) error {
	lines := bufio.NewReader(log)
	header, err := lines.ReadString('\n')
	type named struct{ Position, Rotation struct{ X, Y, Z, W float64 } }
	type listed struct {
		Position [3]float64
		Rotation [4]float64
		Grip     float64
	}
	var frame any = &struct {
		Timestamp         float64
		Head, Left, Right named
	}{}
	if header == "{\"heft_log\":1}\n" {
		frame = &struct {
			T                 float64
			Head, Left, Right listed
		}{}
	}
	for decoder := json.NewDecoder(lines); err == nil; {
		err = decoder.Decode(frame)
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// BenchmarkPoseLog reads a six-minute log from memory, beside the standard library.
func BenchmarkPoseLog(b *testing.B) {
	for _, layout := range poseLayouts() {
		var log bytes.Buffer
		layout.write(&log, 6*time.Minute)
		run := func(name string, read func(io.Reader) error) {
			b.Run(layout.name+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(log.Len()))
				for b.Loop() {
					if err := read(bytes.NewReader(log.Bytes())); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		run("heft", func(r io.Reader) error { return readWithHeft(r, func() {}) })
		run("stdlib", layout.peer)
	}
}

// BenchmarkShortPoseLog reads a log of 3 s, where finding its layout is much of the work.
func BenchmarkShortPoseLog(b *testing.B) {
	for _, layout := range poseLayouts() {
		var log bytes.Buffer
		layout.write(&log, 3*time.Second)
		b.Run(layout.name, func(b *testing.B) {
			for b.Loop() {
				if err := readWithHeft(bytes.NewReader(log.Bytes()), func() {}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// mostHeap streams a log through a pipe, and returns the most memory that was live at any minute of it.
func mostHeap(tb testing.TB, layout poseLayout, length time.Duration) (most uint64) {
	tb.Helper()
	r, w := io.Pipe()
	go func() {
		buffered := bufio.NewWriter(w)
		layout.write(buffered, length)
		w.CloseWithError(buffered.Flush())
	}()
	err := readWithHeft(r, func() {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		most = max(most, stats.HeapAlloc)
	})
	if err = errors.Join(err, r.Close()); err != nil {
		tb.Fatal(err)
	}
	return most
}

// BenchmarkLongPoseLog reports the memory that reading takes. Its time is mostly that of writing the log.
func BenchmarkLongPoseLog(b *testing.B) {
	for _, layout := range poseLayouts() {
		for _, length := range []time.Duration{6 * time.Minute, 10 * time.Hour} {
			b.Run(fmt.Sprint(layout.name, "/", length), func(b *testing.B) {
				for b.Loop() {
					b.ReportMetric(float64(mostHeap(b, layout, length))/1024, "live-KiB")
				}
			})
		}
	}
}

func TestReadingALongerLogTakesNoMoreMemory(t *testing.T) {
	const slack = 128 << 10
	for _, layout := range poseLayouts() {
		if short, long := mostHeap(t, layout, 2*time.Minute), mostHeap(t, layout, 8*time.Minute); long > short+slack {
			t.Errorf("%s: %d bytes are live in 2 minutes, and %d in 8", layout.name, short, long)
		}
	}
}
