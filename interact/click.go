package interact

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

type clickPhase uint8

const (
	idle      clickPhase = iota
	undecided            // the button is down on something draggable, and may become a drag or a click
	dragging
	aiming
)

// click is the state of the pointer's button, from when it goes down until it is up.
type click struct {
	phase            clickPhase
	body             physics.BodyID // what was under the pointer when it went down, or the item that is being aimed
	point, direction geom.Vec3
	since            float64 // when it went down, or when it last aimed
	intent           uint32
	repeat           uint32
}

// pointerDown offers a click, in this order, as an alt-click, a throw, the start of a drag, a use
// on what was hit, and an aim. A loaded gun with harmful intent aims before all else.
func (s *System) pointerDown(p *player, in *Control) {
	hit, found := s.pointAt(p, MaxLength)
	from, direction := p.ray()
	if !found {
		hit.Point = from.AddScaled(direction, Reach)
	}
	item, hs := s.inHand(p), s.Handlers
	hasItem := item != physics.BodyID{}
	p.click = click{body: hit.Body, point: hit.Point, direction: direction, since: s.now, intent: in.Intent}
	isShot := hasItem && hs != nil && hs.IsLoadedGun != nil && hs.IsHarmful != nil && hs.IsLoadedGun(item) && hs.IsHarmful(in.Intent)
	switch {
	case isShot && s.startAim(p):
	case in.Alt && found && s.tryUse(p, Use{Kind: ToAlt, Item: item, Target: hit.Body, Point: hit.Point, Intent: in.Intent}):
	case in.Throwing && hasItem:
		s.send(p, Request{Verb: Throw, Aim: p.aimAt(hit.Point, found), Charge: MaxSeconds})
	case found && len(s.Handlers.forUse(Use{Kind: ToDrag, Item: hit.Body})[0]) > 0:
		p.click.phase = undecided
	case !s.applyClick(p, hit) && !isShot:
		s.startAim(p)
	}
}

// aimAt returns the direction from the eyes to what the pointer is on, or else the pointer's own.
func (p *player) aimAt(point geom.Vec3, found bool) geom.Vec3 {
	if direction := point.Sub(p.eye().Position).Unit(); found && direction != (geom.Vec3{}) {
		return direction
	}
	_, direction := p.ray()
	return direction
}

// applyClick offers a click to the handlers of a point, then of a target, then of a tile.
func (s *System) applyClick(p *player, hit physics.Hit) bool {
	u := Use{Kind: ToPoint, Item: s.inHand(p), Target: hit.Body, Point: hit.Point, Intent: p.click.intent}
	if s.tryUse(p, u) {
		return true
	}
	if hit.Body == (physics.BodyID{}) {
		return false
	}
	u.Kind = ToTarget
	if s.tryUse(p, u) {
		return true
	}
	found := false
	u.Kind = ToTile
	u.Target = (physics.BodyID{})
	if s.Handlers != nil && s.Handlers.TileAt != nil {
		u.Tile, found = s.Handlers.TileAt(hit)
	}
	return found && s.tryUse(p, u)
}

func (s *System) startAim(p *player) bool {
	p.click.phase, p.click.body = aiming, s.inHand(p)
	return s.aim(p)
}

// aim offers one repeat of an aim to the handlers. Aiming goes on only while one accepts.
func (s *System) aim(p *player) bool {
	c := &p.click
	hit, found := s.pointAt(p, MaxLength)
	taken := s.tryUse(p, Use{Kind: ToAim, Item: c.body, Direction: p.aimAt(hit.Point, found), Intent: c.intent, Repeat: c.repeat})
	c.repeat++
	if !taken {
		c.phase = idle
	}
	return taken
}

// repeatAim aims again, once a step at most, if that is due by a time.
func (s *System) repeatAim(p *player, end float64) {
	if c := &p.click; c.phase == aiming && c.since+p.settings.AimInterval <= end+timeEpsilon {
		c.since = max(c.since+p.settings.AimInterval, s.clock(0))
		s.aim(p)
	}
}

// updateDrag starts a drag once the pointer has left the dead zone.
func (s *System) updateDrag(p *player) {
	if p.click.phase != undecided {
		return
	}
	if _, direction := p.ray(); direction.Angle(p.click.direction) > p.settings.DragAngle {
		p.click.phase = dragging
	}
}

func (s *System) pointerUp(p *player) {
	switch c := p.click; {
	case c.phase == dragging:
		s.sensing.viewer = p
		s.sensing.except = c.body
		from, direction := p.ray()
		hit, found := s.World.CastRay(from, direction, MaxLength, s.sensing.solids)
		if !found {
			hit.Point = from.AddScaled(direction, Reach)
		}
		s.tryUse(p, Use{Kind: ToDrag, Item: c.body, Target: hit.Body, Point: hit.Point, Intent: c.intent})
	case c.phase == undecided && s.now-c.since <= p.settings.ClickSeconds+timeEpsilon:
		if !s.applyClick(p, physics.Hit{Body: c.body, Point: c.point}) {
			s.startAim(p)
		}
	}
	p.click = click{}
}
