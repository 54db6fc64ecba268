package lab

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab/trials"
	"github.com/heftsim/heft/xrinput"
)

// instant, in seconds, is how far apart rounding may put two times that are meant to be equal.
const instant = 1e-9

// feeder gives a log's frames to a replay, and keeps a second of them on each side of the present.
type feeder struct {
	log    *xrinput.Reader
	frames []logFrame
	next   int // the index of the first frame that has not been given
	ended  bool
	// onlyTrial names the trial of a log that is one trial and does not say so itself, or is "".
	onlyTrial string

	marker releaseMarker
	opens  float64 // the value at which a grip opens
	// forcedOpen is true from a marked release until the log's own grip opens, so that the hand takes nothing new.
	forcedOpen [2]bool
	trials     []string // in the order in which they started
}

// logFrame is a frame, with its trial and what the trials table does to its hands.
type logFrame struct {
	xrinput.Frame
	trial       string
	timeInTrial float64 // seconds from the trial's first frame
	timestamp   float64 // on the log's own clock

	closed  [2]bool        // The hand is held closed, ahead of a marked release.
	release [2]*trials.Row // This row opens the hand here.
}

// framePool lets one log reuse the buffer of another. Growing a new one is a tenth of a short log's cost.
var framePool = sync.Pool{New: func() any { return new([]logFrame) }}

func newFeeder(reader *xrinput.Reader, log *Log) feeder {
	return feeder{
		log: reader, onlyTrial: trials.TrialInName(log.Path),
		marker: newReleaseMarker(log.markedRows()), frames: (*framePool.Get().(*[]logFrame))[:0],
	}
}

func (f *feeder) close() {
	framePool.Put(new(f.frames))
	_ = f.log.Close() // It was only read.
}

// peek returns the next frame, or nil after the last.
func (f *feeder) peek() (*logFrame, error) {
	const (
		lookahead = 1.0 // s
		batch     = 256 // Old frames are dropped this many at a time.
	)
	for !f.ended && (f.next == len(f.frames) || f.frames[len(f.frames)-1].Time < f.frames[f.next].Time+lookahead) {
		if err := f.read(); err != nil {
			return nil, err
		}
	}
	if f.next == len(f.frames) {
		return nil, nil
	}
	// Twice the lookahead is kept, since one step of a slow scene may be a second long.
	if f.next > batch && f.frames[batch].Time < f.frames[f.next-1].Time-2*lookahead {
		f.frames = slices.Delete(f.frames, 0, batch)
		f.next -= batch
	}
	return &f.frames[f.next], nil
}

func (f *feeder) read() error {
	frame, err := f.log.Next()
	if errors.Is(err, io.EOF) {
		f.ended = true
		return nil
	} else if err != nil {
		return err
	}
	next := logFrame{Frame: frame, trial: cmp.Or(f.log.Trial(), f.onlyTrial), timestamp: f.log.Timestamp()}
	if n := len(f.frames); n > 0 && f.frames[n-1].trial == next.trial {
		next.timeInTrial = f.frames[n-1].timeInTrial + next.Time - f.frames[n-1].Time
	} else if next.trial != "" {
		f.trials = append(f.trials, next.trial)
	}
	f.frames = append(f.frames, next)
	f.marker.mark(f.frames, f.next)
	return nil
}

// take moves past the frame that peek returned, and returns it with the grips that are to be played.
func (f *feeder) take() xrinput.Frame {
	next := &f.frames[f.next]
	f.next++
	frame := next.Frame
	for hand := range frame.Hands {
		c := &frame.Hands[hand]
		f.forcedOpen[hand] = next.release[hand] != nil || f.forcedOpen[hand] && c.Grip > f.opens
		if next.closed[hand] {
			c.Grip = 1
		} else if f.forcedOpen[hand] {
			c.Grip = 0
		}
	}
	return frame
}

// at returns the index of the frame at a time, or of the first after it.
func (f *feeder) at(time float64) int {
	return min(sort.Search(len(f.frames), func(i int) bool { return f.frames[i].Time >= time-instant }), len(f.frames)-1)
}

// handFrames returns a hand's unbroken run of frames around the frame of a release, and the index of that one among them.
func (f *feeder) handFrames(hand xrinput.Hand, at int) (run []HandFrame, opened int) {
	const longestLoss = 0.05 // s between two tracked frames
	released := f.frames[at].Time
	for i := f.at(released - Before); i < len(f.frames) && f.frames[i].Time <= released+After; i++ {
		frame, before := &f.frames[i], &f.frames[max(i-1, 0)]
		c, space := &frame.Hands[hand], frame.PlaySpace()
		wasLost := len(run) > 0 && !before.Hands[hand].Tracked && frame.Time-run[len(run)-1].Time > longestLoss+instant
		if c.Jumped || wasLost || frame.Event == xrinput.Recenter || xrinput.IsTeleport(before.PlaySpace(), space) {
			if i > at {
				break
			}
			run = run[:0]
		}
		if i == at {
			opened = len(run)
		}
		if c.Tracked {
			isStill := space == before.PlaySpace() // A device's own figures leave out the motion of the play space.
			run = append(run, HandFrame{grip.Sample{
				Time: frame.Time, Pose: space.Mul(c.Pose),
				Velocity: space.Rotation.Rotate(c.Velocity), HasVelocity: c.HasVelocity && isStill,
				Spin: space.Rotation.Rotate(c.Spin), HasSpin: c.HasSpin && isStill,
			}, c.Grip})
		}
	}
	return run, opened
}

// gameVelocity returns the logged throw velocity of a hand that is nearest to a time, or nil if none is near.
func (f *feeder) gameVelocity(hand xrinput.Hand, time float64) (velocity *geom.Vec3) {
	near := 0.1 + instant
	for i := f.at(time - near); i < len(f.frames); i++ {
		frame := &f.frames[i]
		if away := math.Abs(frame.Time - time); away <= near && frame.Hands[hand].HasThrowVelocity {
			velocity, near = new(frame.Hands[hand].ThrowVelocity), away
		}
	}
	return velocity
}
