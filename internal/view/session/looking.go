package session

import (
	"image"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/view/camera"
	"github.com/heftsim/heft/internal/view/scene"
	"github.com/heftsim/heft/internal/view/tape"
)

// SetArea says which pixels of the window the scene has, and the display's scale.
func (s *Session) SetArea(area image.Rectangle, scale float64) {
	if area == s.area && scale == s.scale {
		return
	}
	s.area, s.scale = area, scale
	if s.framesItself && s.Following == "" {
		s.frameAction()
	} else if s.framesItself {
		following := s.Following
		s.frameAction()
		s.Following, s.Orbit.Distance = following, min(s.Orbit.Distance, 3)
		s.Sync()
	}
}

// View returns the orbit's view, or that of the player whose eyes are chosen, once they have a head.
func (s *Session) View() camera.View {
	if p := s.Cursor.Player(s.Eyes); p != nil && p.Head.Seen {
		return camera.Through(p.Head.Pose, s.area)
	}
	return s.Orbit.View(s.area)
}

func (s *Session) frameAction() {
	points, heading := s.Tape.Sights()
	s.Orbit, s.Following, s.framesItself = camera.Facing(heading), "", true
	s.Orbit.Frame(s.area, points)
}

// frameSelection frames the selected body, with the whole of its flight if it has been thrown.
func (s *Session) frameSelection() {
	s.Sync()
	s.Eyes = ""
	body := s.Cursor.Body(s.Selected)
	if body == nil {
		s.frameAction()
		return
	}
	var points []geom.Vec3
	for _, corner := range tape.Corners(tape.Extent(s.Cursor.Shape(body))) {
		points = append(points, body.Pose.Apply(corner.Scale(body.Scale)))
	}
	if throw := scene.LastThrow(s.Tape, body.Name, s.Time); throw != nil && s.Following == "" {
		for _, waypoint := range throw.Path {
			points = append(points, waypoint.Position)
		}
	}
	s.framesItself = false
	s.Orbit.Frame(s.area, points)
}

func (s *Session) follow() {
	switch {
	case s.Following != "" && (s.Selected == "" || s.Selected == s.Following):
		s.Following = ""
	case s.Selected == "":
		s.notify("Click a body first, to follow it")
	default:
		s.Following, s.Eyes, s.framesItself = s.Selected, "", false
	}
}

// nextEyes goes through the players who have a head, and then back to the orbit.
func (s *Session) nextEyes() {
	choices := []string{""}
	for i := range s.Cursor.Players {
		if p := &s.Cursor.Players[i]; p.Head.Seen && !p.IsGuest {
			choices = append(choices, p.Name)
		}
	}
	if len(choices) == 1 && s.Eyes == "" {
		s.notify("No player has a head to look through")
	}
	s.Eyes = choices[(slices.Index(choices, s.Eyes)+1)%len(choices)]
}
