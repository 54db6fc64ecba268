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

// History is what happened over the whole of a run: the hands' paths, the throws and the log.
type History struct {
	Tracks  []*Track // two for each player, left first, in the order that they joined
	Throws  []*Throw // in order of time
	Log     []Entry  // in order of time
	Strikes []Strike // in order of time
	// Requests and Marks are indices into Log: of what hands asked for, and of what the timeline shows.
	Requests, Marks []int
	Activity        Activity

	stepsBefore uint64    // the steps that a room took before its recording began
	costs       []float32 // the microseconds that each later step took

	run           *Run
	inputs        []scenarios.PlayerInput
	inFlight      []*Throw
	handleMovedAt map[string]float64 // by the body's name

	savedThrows []*Throw // the throws that still hold a saved world for their ghosts
	savedBytes  int
	compressor  *flate.Writer
}

// Track is the path of one hand, with a sample for each step, and what the hand held.
type Track struct {
	Player string
	Side   xrinput.Hand
	// PlayerIndex counts the players from 0, in the order in which they joined.
	PlayerIndex int
	Holds       []Hold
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

// These values of Sample.Speed mark a sample that has no speed.
const (
	Lost   = -1 // the hand is not tracked
	Jumped = -2 // the hand is tracked, but it was teleported or has just been found
)

// Hold is the time during which a hand held a body. End is +Inf while the hold lasts.
type Hold struct {
	Body       string
	Start, End float64
}

// Name returns "player/hand".
func (t *Track) Name() string { return t.Player + "/" + t.Side.String() }

// Position returns the hand's position in the world at one of its samples.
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
			t.origin = position
			t.IsUsed = true
			t.handSeen = step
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

// skipTo fills the track up to a step with its last position, for the time that its player was out of the room.
func (t *Track) skipTo(step uint64) {
	for t.First+uint64(len(t.Samples)) < step {
		gap := Sample{Speed: Jumped}
		if n := len(t.Samples); n > 0 {
			gap.offset = t.Samples[n-1].offset
		}
		t.Samples = append(t.Samples, gap)
	}
}

func (h *History) begin(run *Run) {
	h.run, h.handleMovedAt = run, map[string]float64{}
	h.Activity.addScene(run.source.Sim())
	h.sampleHands(nil)
}

// add records the step that the run has just taken.
func (h *History) add(cost time.Duration, events []scenarios.Event) {
	h.costs = append(h.costs, float32(cost.Seconds()*1e6))
	for i := range events {
		h.noteHold(&events[i])
		h.noteCarrying(&events[i])
		h.noteThrow(&events[i])
		h.noteStrike(&events[i])
		if entry, shown := entryOf(&events[i]); shown && !h.isRepeat(&events[i]) {
			h.appendLog(entry)
		}
	}
	h.sampleHands(events)
	h.followThrows()
	h.Activity.addStep(h.run, h.inputs)
}

// Costs returns how many microseconds each step took, from one count of steps up to another. Steps before a recording
// began are left out.
func (h *History) Costs(from, to uint64) []float32 {
	index := func(steps uint64) uint64 { return max(steps, h.stepsBefore) - h.stepsBefore }
	return h.costs[index(from):index(to)]
}

func (h *History) appendLog(entry Entry) {
	if entry.Request != "" {
		h.Requests = append(h.Requests, len(h.Log))
	}
	if entry.IsMarked {
		h.Marks = append(h.Marks, len(h.Log))
	}
	h.Log = append(h.Log, entry)
}

// Track returns a player's hand, or nil if they have not joined yet.
func (h *History) Track(player string, side xrinput.Hand) *Track {
	for i := 0; i < len(h.Tracks); i += 2 {
		if h.Tracks[i].Player == player {
			return h.Tracks[i+int(side)]
		}
	}
	return nil
}

// ensureTrack returns a player's hand, and adds the tracks of both hands if the player is new.
func (h *History) ensureTrack(player string, side xrinput.Hand) *Track {
	if h.Track(player, side) == nil {
		playerIndex, step := len(h.Tracks)/2, h.run.Steps()
		h.Tracks = append(h.Tracks,
			&Track{Player: player, Side: xrinput.Left, PlayerIndex: playerIndex, First: step, handSeen: never, headSeen: never},
			&Track{Player: player, Side: xrinput.Right, PlayerIndex: playerIndex, First: step, handSeen: never, headSeen: never})
	}
	return h.Track(player, side)
}

func (h *History) sampleHands(events []scenarios.Event) {
	h.inputs = h.run.source.Inputs(h.inputs[:0])
	for i := range h.inputs {
		in := &h.inputs[i]
		for side := range xrinput.Right + 1 {
			track := h.ensureTrack(in.Name, side)
			if !in.Ended {
				track.skipTo(h.run.Steps())
				track.add(&in.Frame, h.run.Steps(), h.run.Rate)
			}
			if h.run.Steps() == 0 || in.Settings.Grips == hands.NoGrips {
				continue // no frame has been played yet, or its buttons do nothing
			}
			was := track.closed
			track.closed = isClosed(in, side, was)
			if track.closed && !was && !track.isHolding() && !isAnswered(track, events) {
				h.appendLog(emptyGrab(h.run.Duration(), track))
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

// noteCarrying records what a desktop player picks up, hands over or drops, as if a hand held it.
func (h *History) noteCarrying(e *scenarios.Event) {
	body := e.Body
	taker := e.To
	side := xrinput.Right
	switch {
	case e.Type == event.PropInteracted && h.isRemoved(e.Other):
		body = e.Other
	case e.Carried:
		taker, side = e.Player, sideOf(e)
	case e.Type != event.ObjectDropped && e.Type != event.ObjectThrown && e.Type != event.ObjectHandedOver:
		return
	}
	for _, track := range h.Tracks {
		if track.isHolding() && track.Holds[len(track.Holds)-1].Body == body {
			track.Holds[len(track.Holds)-1].End = e.Time
		}
	}
	if taker == "" {
		return
	}
	if h.ensureTrack(taker, side).isHolding() {
		side = xrinput.Left
	}
	track := h.ensureTrack(taker, side)
	track.Holds = append(track.Holds, Hold{body, e.Time, math.Inf(1)})
}

func sideOf(e *scenarios.Event) xrinput.Hand {
	if e.Hand == xrinput.Left.String() {
		return xrinput.Left
	}
	return xrinput.Right
}

func (h *History) isRemoved(name string) bool {
	_, present := h.run.source.BodyID(name)
	return !present
}

func (h *History) noteHold(e *scenarios.Event) {
	if e.Type != event.GripStarted && e.Type != event.GripEnded {
		return
	}
	track := h.ensureTrack(e.Player, sideOf(e))
	if e.Type == event.GripStarted {
		track.Holds = append(track.Holds, Hold{e.Body, e.Time, math.Inf(1)})
	} else if n := len(track.Holds); n > 0 {
		track.Holds[n-1].End = e.Time
	}
}
