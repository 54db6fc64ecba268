package lab

import (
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

// feed gives a log's frames, and keeps a second of them on each side of the present.
type feed struct {
	log   *xrinput.Reader
	beats []beat
	next  int // the first beat that has not been given
	ended bool

	cues   cues
	opens  float64 // the value at which a grip opens
	muted  [2]bool // the hand has let go on cue, and its own grip has yet to open
	trials []string
}

// beat is a frame, with what the trials table makes of it.
type beat struct {
	xrinput.Frame
	trial     string
	inTrial   float64 // seconds from the trial's first frame
	timestamp float64

	closed [2]bool        // the hand is held closed, ahead of a cue
	cue    [2]*trials.Row // it opens here
}

// spareBeats lets one log use the room of another. Growing it anew is a tenth of a short log's cost.
var spareBeats = sync.Pool{New: func() any { return new([]beat) }}

func newFeed(log *xrinput.Reader, rows []*trials.Row) feed {
	return feed{log: log, cues: newCues(rows), beats: (*spareBeats.Get().(*[]beat))[:0]}
}

func (f *feed) close() {
	spareBeats.Put(new(f.beats))
	_ = f.log.Close() // it was only read
}

// peek returns the next beat, or nil after the last.
func (f *feed) peek() (*beat, error) {
	const reach, spare = 1.0, 256 // s; beats
	for !f.ended && (f.next == len(f.beats) || f.beats[len(f.beats)-1].Time < f.beats[f.next].Time+reach) {
		if err := f.read(); err != nil {
			return nil, err
		}
	}
	if f.next == len(f.beats) {
		return nil, nil
	}
	if f.next > spare && f.beats[spare].Time < f.beats[f.next-1].Time-2*reach { // a slow scene's step may be a second long
		f.beats, f.next = slices.Delete(f.beats, 0, spare), f.next-spare
	}
	return &f.beats[f.next], nil
}

func (f *feed) read() error {
	frame, err := f.log.Next()
	if f.ended = errors.Is(err, io.EOF); f.ended {
		return nil
	} else if err != nil {
		return err
	}
	b := beat{Frame: frame, trial: f.log.Trial(), timestamp: f.log.Timestamp()}
	if n := len(f.beats); n > 0 && f.beats[n-1].trial == b.trial {
		b.inTrial = f.beats[n-1].inTrial + b.Time - f.beats[n-1].Time
	} else if b.trial != "" {
		f.trials = append(f.trials, b.trial)
	}
	f.beats = append(f.beats, b)
	f.cues.mark(f.beats, f.next)
	return nil
}

// take uses up the beat that peek returned, and gives the frame to play.
func (f *feed) take() xrinput.Frame {
	b := &f.beats[f.next]
	f.next++
	frame := b.Frame
	for hand := range frame.Hands {
		c := &frame.Hands[hand]
		f.muted[hand] = b.cue[hand] != nil || f.muted[hand] && c.Grip > f.opens
		if b.closed[hand] {
			c.Grip = 1
		} else if f.muted[hand] {
			c.Grip = 0
		}
	}
	return frame
}

// at returns the index of the beat at a time, or of the first after it.
func (f *feed) at(time float64) int {
	return min(sort.Search(len(f.beats), func(i int) bool { return f.beats[i].Time >= time-instant }), len(f.beats)-1)
}

// moments returns a hand's unbroken run of frames around a beat, and the index of that one among them.
func (f *feed) moments(hand xrinput.Hand, at int) (moments []Moment, opened int) {
	const longestLoss = 0.05 // s between two tracked frames
	released := f.beats[at].Time
	for i := f.at(released - Before); i < len(f.beats) && f.beats[i].Time <= released+After; i++ {
		b, before := &f.beats[i], &f.beats[max(i-1, 0)]
		c, space := &b.Hands[hand], b.PlaySpace()
		wasLost := len(moments) > 0 && !before.Hands[hand].Tracked && b.Time-moments[len(moments)-1].Time > longestLoss+instant
		if c.Jumped || wasLost || b.Event == xrinput.Recenter || xrinput.IsTeleport(before.PlaySpace(), space) {
			if i > at {
				break
			}
			moments = moments[:0]
		}
		if i == at {
			opened = len(moments)
		}
		if stands := space == before.PlaySpace(); c.Tracked { // a device's own figures know nothing of travel
			moments = append(moments, Moment{grip.Sample{
				Time: b.Time, Pose: space.Mul(c.Pose),
				Velocity: space.Rotation.Rotate(c.Velocity), HasVelocity: c.HasVelocity && stands,
				Spin: space.Rotation.Rotate(c.Spin), HasSpin: c.HasSpin && stands,
			}, c.Grip})
		}
	}
	return moments, opened
}

// gameVelocity returns the throw velocity that a hand has nearest to a time, or nil if none is near.
func (f *feed) gameVelocity(hand xrinput.Hand, time float64) (velocity *geom.Vec3) {
	near := 0.1 + instant
	for i := f.at(time - near); i < len(f.beats); i++ {
		b := &f.beats[i]
		if away := math.Abs(b.Time - time); away <= near && b.Hands[hand].HasThrowVelocity {
			velocity, near = new(b.Hands[hand].ThrowVelocity), away
		}
	}
	return velocity
}
