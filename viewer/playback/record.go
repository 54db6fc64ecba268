package playback

import (
	"compress/flate"
	"math"
	"slices"
	"time"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// Record is what happened over the whole of a tape.
type Record struct {
	Tracks []*Track // two for each player, left first, in the order that they joined
	Throws []*Throw // in order of time
	Log    []Entry  // likewise
	Blows  []Blow   // likewise
	// Requests and Marks index Log: what hands asked for, and what the timeline shows.
	Requests, Marks []int
	Action          Action

	stepsBefore uint64    // that a room took before its recording began
	costs       []float32 // the microseconds that each later step took

	tape   *Tape
	inputs []scenarios.PlayerInput
	flying []*Throw
	moved  map[string]float64 // when each handle last did

	staged      []*Throw // that keep a world for their ghosts
	stagedBytes int
	packer      *flate.Writer
}

// Track is one hand, step by step.
type Track struct {
	Player string
	Side   xrinput.Hand
	// Seat numbers the player, from 0.
	Seat  int
	Holds []Hold
	// First is the step of Samples[0].
	First   uint64
	Samples []Sample
	// IsUsed says that the hand has been tracked at some time.
	IsUsed bool

	origin     geom.Vec3
	closed     bool
	gameThrows []gameThrow
	// The steps at which the hand, and its player's head, were first tracked.
	handSeen, headSeen uint64
}

const never = math.MaxUint64

// Sample is a hand at the end of a step.
type Sample struct {
	offset [3]float32
	// Speed is in m/s, or Lost or Jumped.
	Speed float32
}

// The speeds of samples that have none.
const (
	Lost   = -1
	Jumped = -2 // tracked, but not moved there from the sample before
)

// Hold is a body in a hand. End is +Inf while it lasts.
type Hold struct {
	Body       string
	Start, End float64
}

// Name returns "player/hand".
func (t *Track) Name() string { return t.Player + "/" + t.Side.String() }

// Position returns where a sample was.
func (t *Track) Position(s Sample) geom.Vec3 {
	return t.origin.Add(geom.V(float64(s.offset[0]), float64(s.offset[1]), float64(s.offset[2])))
}

// Between returns the samples of the steps from first to last, as far as there are any.
func (t *Track) Between(first, last uint64) []Sample {
	index := func(step uint64) uint64 { return min(max(step, t.First)-t.First, uint64(len(t.Samples))) }
	return t.Samples[index(first):max(index(first), index(last+1))]
}

func (t *Track) isHolding() bool {
	return len(t.Holds) > 0 && math.IsInf(t.Holds[len(t.Holds)-1].End, 1)
}

func (t *Track) add(frame *xrinput.Frame, step uint64, rate float64) {
	const fastest = 60 // m/s: over this, it was the play space that moved
	hand, sample := &frame.Hands[t.Side], Sample{Speed: Lost}
	if hand.HasThrowVelocity {
		t.gameThrows = append(t.gameThrows, gameThrow{float64(step) / rate, hand.ThrowVelocity})
	}
	if frame.Head.Tracked {
		t.headSeen = min(t.headSeen, step)
	}
	if hand.Tracked {
		position := frame.PlaySpace().Apply(hand.Pose.Position)
		if !t.IsUsed {
			t.origin, t.IsUsed, t.handSeen = position, true, step
		}
		offset := position.Sub(t.origin)
		sample = Sample{[3]float32{float32(offset.X), float32(offset.Y), float32(offset.Z)}, Jumped}
		if n := len(t.Samples); n > 0 && t.Samples[n-1].Speed != Lost && !hand.Jumped {
			if speed := position.Dist(t.Position(t.Samples[n-1])) * rate; speed < fastest {
				sample.Speed = float32(speed)
			}
		}
	}
	t.Samples = append(t.Samples, sample)
}

// skipTo leaves the hand where it was while its player was out of the room.
func (t *Track) skipTo(step uint64) {
	for t.First+uint64(len(t.Samples)) < step {
		gap := Sample{Speed: Jumped}
		if n := len(t.Samples); n > 0 {
			gap.offset = t.Samples[n-1].offset
		}
		t.Samples = append(t.Samples, gap)
	}
}

func (r *Record) begin(t *Tape) {
	r.tape, r.moved = t, map[string]float64{}
	r.Action.addScene(t.source.Sim())
	r.sampleHands(nil)
}

// add notes the step that the tape has just taken.
func (r *Record) add(cost time.Duration, events []scenarios.Event) {
	r.costs = append(r.costs, float32(cost.Seconds()*1e6))
	for i := range events {
		r.noteHold(&events[i])
		r.noteCarrying(&events[i])
		r.noteThrow(&events[i])
		r.noteBlow(&events[i])
		if entry, shown := entryOf(&events[i]); shown && !r.isRepeat(&events[i]) {
			r.write(entry)
		}
	}
	r.sampleHands(events)
	r.followThrows()
	r.Action.addStep(r.tape, r.inputs)
}

// Costs returns the microseconds that each step took between two counts of steps, as far as the tape has them.
func (r *Record) Costs(from, to uint64) []float32 {
	index := func(steps uint64) uint64 { return max(steps, r.stepsBefore) - r.stepsBefore }
	return r.costs[index(from):index(to)]
}

func (r *Record) write(entry Entry) {
	if entry.Request != "" {
		r.Requests = append(r.Requests, len(r.Log))
	}
	if entry.IsMarked {
		r.Marks = append(r.Marks, len(r.Log))
	}
	r.Log = append(r.Log, entry)
}

// Track returns a player's hand, or nil if they have not joined yet.
func (r *Record) Track(player string, side xrinput.Hand) *Track {
	for i := 0; i < len(r.Tracks); i += 2 {
		if r.Tracks[i].Player == player {
			return r.Tracks[i+int(side)]
		}
	}
	return nil
}

func (r *Record) enrol(player string, side xrinput.Hand) *Track {
	if r.Track(player, side) == nil {
		seat, step := len(r.Tracks)/2, r.tape.Steps()
		r.Tracks = append(r.Tracks,
			&Track{Player: player, Side: xrinput.Left, Seat: seat, First: step, handSeen: never, headSeen: never},
			&Track{Player: player, Side: xrinput.Right, Seat: seat, First: step, handSeen: never, headSeen: never})
	}
	return r.Track(player, side)
}

func (r *Record) sampleHands(events []scenarios.Event) {
	r.inputs = r.tape.source.Inputs(r.inputs[:0])
	for i := range r.inputs {
		in := &r.inputs[i]
		for side := range xrinput.Right + 1 {
			track := r.enrol(in.Name, side)
			if !in.Ended {
				track.skipTo(r.tape.Steps())
				track.add(&in.Frame, r.tape.Steps(), r.tape.Rate)
			}
			if r.tape.Steps() == 0 || in.Settings.Grips == hands.NoGrips {
				continue // no frame has been played yet, or its buttons do nothing
			}
			was := track.closed
			track.closed = isClosed(in, side, was)
			if track.closed && !was && !track.isHolding() && !isAnswered(track, events) {
				r.write(emptyGrab(r.tape.Duration(), track))
			}
		}
	}
}

func isClosed(in *scenarios.PlayerInput, side xrinput.Hand, was bool) bool {
	grip := in.Frame.Hands[side].Grip
	return grip >= in.Settings.GripCloses || was && grip > in.Settings.GripOpens
}

func isAnswered(track *Track, events []scenarios.Event) bool {
	return slices.ContainsFunc(events, func(e scenarios.Event) bool {
		return e.Player == track.Player && e.Hand == track.Side.String() &&
			(e.Type == event.GripStarted || e.Type == event.GripEnded || e.Type == event.InteractionRefused)
	})
}

// noteCarrying gives what is carried a place in its carrier's lanes.
func (r *Record) noteCarrying(e *scenarios.Event) {
	body, taker, side := e.Body, e.To, xrinput.Right
	switch {
	case e.Type == event.PropInteracted && r.isGone(e.Other):
		body = e.Other
	case e.Carried:
		taker, side = e.Player, sideOf(e)
	case e.Type != event.ObjectDropped && e.Type != event.ObjectThrown && e.Type != event.ObjectHandedOver:
		return
	}
	for _, track := range r.Tracks {
		if track.isHolding() && track.Holds[len(track.Holds)-1].Body == body {
			track.Holds[len(track.Holds)-1].End = e.Time
		}
	}
	if taker == "" {
		return
	}
	if r.enrol(taker, side).isHolding() {
		side = xrinput.Left
	}
	track := r.enrol(taker, side)
	track.Holds = append(track.Holds, Hold{body, e.Time, math.Inf(1)})
}

func sideOf(e *scenarios.Event) xrinput.Hand {
	if e.Hand == xrinput.Left.String() {
		return xrinput.Left
	}
	return xrinput.Right
}

func (r *Record) isGone(name string) bool {
	_, present := r.tape.source.BodyID(name)
	return !present
}

func (r *Record) noteHold(e *scenarios.Event) {
	if e.Type != event.GripStarted && e.Type != event.GripEnded {
		return
	}
	track := r.enrol(e.Player, sideOf(e))
	if e.Type == event.GripStarted {
		track.Holds = append(track.Holds, Hold{e.Body, e.Time, math.Inf(1)})
	} else if n := len(track.Holds); n > 0 {
		track.Holds[n-1].End = e.Time
	}
}
