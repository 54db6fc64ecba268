package replica

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/internal/history"
	"github.com/heftsim/heft/replica/internal/wire"
	"github.com/heftsim/heft/xrinput"
)

// Body is a body as a client shows it. Its lists must not be changed.
type Body struct {
	ID   physics.BodyID
	Name string
	// Note is the host's own data, from [Config].Note.
	Note  []byte
	Tags  []string
	Shape physics.Shape
	// Owner is the solid or downed player that the body is a part of, if any.
	Owner                           claim.PlayerID
	Sensor, Grabbable, Prop, Handle bool
	HandleKind                      manipulation.HandleKind

	Motion physics.Motion
	Pose   geom.Pose
	Scale  float64
	// Velocity is that of the shape's origin. It and Spin are worked out from the poses.
	Velocity, Spin geom.Vec3
	Asleep         bool
	// Holders are the hands that hold or carry it, the primary hand first. The list is valid until the next Advance.
	Holders  []claim.Holder
	DockedTo physics.BodyID
	// Values are a handle's values, in metres or radians. For a bow, the first is its draw.
	Values [2]float64
	Health float64
	// Predicted says that its pose comes, at least in part, from the client's own Sim.
	Predicted bool
}

// Player is a player as a client shows them.
type Player struct {
	ID              claim.PlayerID
	Name            string
	Desktop, Downed bool
	// Origin is the pose of the play space, or of a desktop player's feet.
	Origin geom.Pose
	// Head and Hands are in the world.
	Head  xrinput.Device
	Hands [2]xrinput.Device
	// Progress is zero unless they have an action under way. Its Since is on the authority's clock.
	Progress interact.Progress
}

type remotePlayer struct {
	history.History
	id      claim.PlayerID
	name    string
	desktop bool
}

type remoteBody struct {
	history.History
	description   *wire.Description
	actionRecords []interact.ActionRecord
	exists        bool // Its description and its newest row are of the same generation.

	remote          state          // the authority's state at the time that is shown
	row             wire.Row       // the authority's row at that time
	restingSnapshot uint32         // the snapshot that remote came from, if it was not interpolated between two
	holders         []claim.Holder // of the view
	view            Body
	prediction
}

// state is the part of a body that is interpolated.
type state struct {
	pose           geom.Pose
	scale          float64
	velocity, spin geom.Vec3
	values         [2]float64
}

func (s state) lerp(to state, part float64) state {
	return state{
		s.pose.Lerp(to.pose, part), geom.Lerp(s.scale, to.scale, part), s.velocity.Lerp(to.velocity, part), s.spin.Lerp(to.spin, part),
		[2]float64{geom.Lerp(s.values[0], to.values[0], part), geom.Lerp(s.values[1], to.values[1], part)},
	}
}

func (b *remoteBody) describe(id physics.BodyID, d *wire.Description) {
	b.description = d
	b.actionRecords = nil
	b.restingSnapshot = 0
	b.view = Body{
		ID: id, Name: d.Name, Note: d.Note, Tags: d.Tags, Shape: d.Shape, Owner: d.Owner,
		Sensor: d.Sensor, Grabbable: d.Grabbable, Prop: d.Prop != nil, Handle: d.Handle != nil,
	}
	if d.Handle != nil {
		b.view.HandleKind = d.Handle.Kind
	}
}

// isOfGeneration reports whether a history's newest row belongs to the given generation of its index.
func isOfGeneration(rows *history.History, generation uint32) bool {
	newest := rows.Newest()
	return generation != 0 && newest != nil && newest.Row[wire.Generation] == int32(generation)
}

func (c *Client) body(id physics.BodyID) *remoteBody {
	if b := elementAt(c.bodies, int(id.Index)); b != nil && b.exists && b.view.ID == id {
		return b
	}
	return nil
}

// Body returns a body, and whether it is in the view.
func (c *Client) Body(id physics.BodyID) (Body, bool) {
	if b := c.body(id); b != nil {
		return b.view, true
	}
	return Body{}, false
}

// Bodies appends all bodies that are in the view to dst, in order of index.
func (c *Client) Bodies(dst []Body) []Body {
	for _, b := range c.bodies {
		if b != nil && b.exists {
			dst = append(dst, b.view)
		}
	}
	return dst
}

// Players appends all players to dst, in order of index. The client's own is where its latest input puts them.
func (c *Client) Players(dst []Player) []Player {
	for _, p := range c.players {
		if p == nil || !c.timeline.known || !isOfGeneration(&p.History, p.id.Generation) {
			continue
		}
		view := c.showPlayer(p)
		if p.id == c.player && c.hasPlayer {
			own, _ := playerIn(c.sim, p.id)
			own.Name = p.name
			own.Progress.Since = own.Progress.Since + c.epoch + c.timeline.ahead
			view = own
			if own.Progress.Body == (physics.BodyID{}) {
				view.Progress = interact.Progress{}
			}
		}
		dst = append(dst, view)
	}
	return dst
}

func (c *Client) shownStep() float64 { return geom.Mul(c.timeline.shown, c.welcome.Rate) + instant }

func (c *Client) showPlayer(p *remotePlayer) Player {
	before, _, _ := p.Around(c.shownStep())
	flags := before.Row[wire.PlayerFlags]
	view := Player{ID: p.id, Name: p.name, Desktop: p.desktop, Downed: flags&wire.Downed != 0, Origin: p.poseAt(wire.PoseField(wire.Base), c.shownStep())}
	for i, d := range [...]*xrinput.Device{&view.Hands[0], &view.Hands[1], &view.Head} {
		d.Pose = p.poseAt(wire.PoseField(i), c.shownStep())
		d.Tracked = flags>>i&wire.Tracked != 0
		d.Inferred = flags>>i&wire.Inferred != 0
		d.Valid = flags>>i&wire.Valid != 0
	}
	run := runOf(&before.Row, c.timeline.shown)
	if action := c.action(run.Body, func(i int, _ *interact.Action) bool { return i == run.Action }); action != nil {
		view.Progress = interact.Progress{Ref: interact.Ref{Body: run.Body, Verb: action.Verb}, Since: run.Since, Part: run.Part}
	}
	return view
}

// action returns the first of a body's actions that passes a test, or nil.
func (c *Client) action(id physics.BodyID, is func(int, *interact.Action) bool) *interact.Action {
	if b := c.body(id); b != nil && b.view.Prop {
		for i := range b.description.Prop.Actions {
			if a := &b.description.Prop.Actions[i]; is(i, a) {
				return a
			}
		}
	}
	return nil
}

func (p *remotePlayer) poseAt(field int, step float64) geom.Pose {
	before, after, part := p.Around(step)
	if before == after {
		return after.Row.Pose(field)
	}
	return before.Row.Pose(field).Lerp(after.Row.Pose(field), part)
}

// anchor returns the frame that a row's pose is in, at a step, and whether that is known.
func (c *Client) anchor(row *wire.Row, step float64) (geom.Pose, bool) {
	if row[wire.BodyAnchor] == 0 {
		return geom.At(geom.Vec3{}), true
	}
	index, field := wire.AnchorOf(row[wire.BodyAnchor])
	if p := elementAt(c.players, index); p != nil && p.Newest() != nil {
		return p.poseAt(field, step), true
	}
	return geom.Pose{}, false
}

// interpolate finds which bodies exist, and the authority's state of each at the time that is shown.
func (c *Client) interpolate() {
	step := c.shownStep()
	for _, b := range c.bodies {
		if b == nil {
			continue
		}
		if !isOfGeneration(&b.History, b.view.ID.Generation) {
			c.removeBody(b)
			continue
		}
		before, after, _ := b.Around(step)
		if b.exists && before == after && after.Snapshot == b.restingSnapshot {
			continue
		}
		now, known := c.stateAt(b, step)
		if !known {
			continue
		}
		b.restingSnapshot = 0
		if before == after && after.Row[wire.BodyAnchor] == 0 {
			b.restingSnapshot = after.Snapshot
		} else if earlier, known := c.stateAt(b, step-1); known {
			now.velocity = now.pose.Position.Sub(earlier.pose.Position).Scale(c.welcome.Rate)
			now.spin = earlier.pose.Rotation.TurnTo(now.pose.Rotation).Scale(c.welcome.Rate)
		}
		b.remote = now
		b.row = before.Row
		b.exists = true
	}
}

// stateAt interpolates a body's state at a step. For a held body it interpolates the offset from the hand, so that the
// body stays in the hand.
func (c *Client) stateAt(b *remoteBody, step float64) (s state, known bool) {
	stateOf := func(row *wire.Row) state {
		return state{pose: row.Pose(wire.BodyPose), scale: row.Float(wire.BodyScale), values: [2]float64{row.Float(wire.BodyValues), row.Float(wire.BodyValues + 1)}}
	}
	before, after, part := b.Around(step)
	s = stateOf(&before.Row)
	if before.Row[wire.BodyAnchor] == after.Row[wire.BodyAnchor] {
		if before != after {
			s = s.lerp(stateOf(&after.Row), part)
		}
		frame, known := c.anchor(&after.Row, step)
		s.pose = frame.Mul(s.pose)
		return s, known
	}
	to := stateOf(&after.Row)
	first, knowsFirst := c.anchor(&before.Row, float64(after.From))
	second, knowsSecond := c.anchor(&after.Row, float64(after.Step))
	s.pose = first.Mul(s.pose)
	to.pose = second.Mul(to.pose)
	return s.lerp(to, part), knowsFirst && knowsSecond
}

// holdersOf appends the hands that a row names to dst, but for the client's own unless asked.
func (c *Client) holdersOf(dst []claim.Holder, row *wire.Row, own bool) []claim.Holder {
	codes := row[wire.BodyHolders:][:claim.MaxHands]
	if end := slices.Index(codes, 0); end >= 0 {
		codes = codes[:end]
	}
	for _, code := range codes {
		index, hand := wire.HolderOf(code)
		if p := elementAt(c.players, index); p != nil && p.id.Generation != 0 && (own || p.id != c.player) {
			dst = append(dst, claim.Holder{Player: p.id, Hand: hand})
		}
	}
	return dst
}

// EventNames returns the names that the client knows, for [event.Event.Record].
func (c *Client) EventNames() event.Names {
	return event.Names{
		Body:   c.BodyName,
		Player: c.PlayerName,
		IsDesktop: func(id claim.PlayerID) bool {
			return slices.ContainsFunc(c.Players(nil), func(p Player) bool { return p.ID == id && p.Desktop })
		},
		HandleValues: func(id physics.BodyID, values [2]float64) (first, second *float64) {
			handle, _ := c.Body(id)
			return handle.HandleKind.JSONValues(values)
		},
	}
}
