package props

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
)

type phase uint8

const (
	idle      phase = iota
	undecided       // down on something draggable: a drag or a click
	dragging
	aiming
)

// click is the pointer's button, from going down until it is up.
type click struct {
	phase      phase
	body       physics.BodyID // under it when it went down, or what it aims
	point, way geom.Vec3
	since      float64 // of going down, or of the last aim
	intent     uint32
	repeat     uint32
}

// pointerDown goes in the order: alt-click, throw, apply, aim. But a loaded gun with harmful intent aims first.
func (s *System) pointerDown(p *player, in *interact.Control) {
	hit, found := s.pointAt(p, interact.MaxLength)
	from, way := p.ray()
	if !found {
		hit.Point = from.AddScaled(way, interact.Reach)
	}
	item, hs := s.inHand(p), s.Handlers
	hasItem := item != physics.BodyID{}
	p.click = click{body: hit.Body, point: hit.Point, way: way, since: s.now, intent: in.Intent}
	isShot := hasItem && hs != nil && hs.IsLoadedGun != nil && hs.IsHarmful != nil && hs.IsLoadedGun(item) && hs.IsHarmful(in.Intent)
	switch {
	case isShot && s.startAim(p):
	case in.Alt && found && s.try(p, interact.Use{Kind: interact.ToAlt, Item: item, Target: hit.Body, Point: hit.Point, Intent: in.Intent}):
	case in.Throwing && hasItem:
		s.send(p, interact.Request{Verb: interact.Throw, Aim: p.aimAt(hit.Point, found), Charge: interact.MaxSeconds})
	case found && len(s.handlersOf(interact.Use{Kind: interact.ToDrag, Item: hit.Body})[0]) > 0:
		p.click.phase = undecided
	case !s.apply(p, hit) && !isShot:
		s.startAim(p)
	}
}

// aimAt returns the direction from the eyes to what the pointer is on, or else the pointer's own.
func (p *player) aimAt(point geom.Vec3, found bool) geom.Vec3 {
	if way := point.Sub(p.eye().Position).Unit(); found && way != (geom.Vec3{}) {
		return way
	}
	_, way := p.ray()
	return way
}

// apply offers a click to the handlers of a point, then of a target, then of a tile.
func (s *System) apply(p *player, hit physics.Hit) bool {
	u := interact.Use{Kind: interact.ToPoint, Item: s.inHand(p), Target: hit.Body, Point: hit.Point, Intent: p.click.intent}
	if s.try(p, u) {
		return true
	}
	if hit.Body == (physics.BodyID{}) {
		return false
	}
	if u.Kind = interact.ToTarget; s.try(p, u) {
		return true
	}
	found := false
	if u.Kind, u.Target = interact.ToTile, (physics.BodyID{}); s.Handlers != nil && s.Handlers.TileAt != nil {
		u.Tile, found = s.Handlers.TileAt(hit)
	}
	return found && s.try(p, u)
}

func (s *System) startAim(p *player) bool {
	p.click.phase, p.click.body = aiming, s.inHand(p)
	return s.aim(p)
}

// aim goes on only while a handler takes it.
func (s *System) aim(p *player) bool {
	c := &p.click
	hit, found := s.pointAt(p, interact.MaxLength)
	taken := s.try(p, interact.Use{Kind: interact.ToAim, Item: c.body, Direction: p.aimAt(hit.Point, found), Intent: c.intent, Repeat: c.repeat})
	if c.repeat++; !taken {
		c.phase = idle
	}
	return taken
}

// repeatAim aims again, once a step at most, if that is due by a time.
func (s *System) repeatAim(p *player, end float64) {
	if c := &p.click; c.phase == aiming && c.since+p.settings.AimInterval <= end+instant {
		c.since = max(c.since+p.settings.AimInterval, s.clock(0))
		s.aim(p)
	}
}

// noteDrag starts a drag once the pointer has left the dead zone.
func (s *System) noteDrag(p *player) {
	if p.click.phase != undecided {
		return
	}
	if _, way := p.ray(); way.Angle(p.click.way) > p.settings.DragAngle {
		p.click.phase = dragging
	}
}

func (s *System) pointerUp(p *player) {
	switch c := p.click; {
	case c.phase == dragging:
		s.sight.viewer, s.sight.subject = p, c.body
		from, way := p.ray()
		hit, found := s.World.CastRay(from, way, interact.MaxLength, s.sight.solids)
		if !found {
			hit.Point = from.AddScaled(way, interact.Reach)
		}
		s.try(p, interact.Use{Kind: interact.ToDrag, Item: c.body, Target: hit.Body, Point: hit.Point, Intent: c.intent})
	case c.phase == undecided && s.now-c.since <= p.settings.ClickSeconds+instant:
		if !s.apply(p, physics.Hit{Body: c.body, Point: c.point}) {
			s.startAim(p)
		}
	}
	p.click = click{}
}
