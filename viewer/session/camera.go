package session

import (
	"image"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/viewer/camera"
	"github.com/heftsim/heft/viewer/playback"
	"github.com/heftsim/heft/viewer/scene"
)

// SetArea sets the pixels of the window that show the scene, and the display's scale factor.
func (s *Session) SetArea(area image.Rectangle, scale float64) {
	if area == s.area && scale == s.scale {
		return
	}
	isFirst := s.area.Empty()
	s.area, s.scale = area, scale
	if isFirst {
		s.frameAction()
	} else if s.autoFrame {
		points, _ := s.Run.FramingPoints()
		s.Orbit.Frame(area, points)
	}
	if isFirst && s.request.Follow != "" {
		const near = 3 // m
		s.Following = s.request.Follow
		s.Orbit.Distance = min(s.Orbit.Distance, near)
		s.autoFrame = false
		s.Sync()
	}
}

// View returns the current view: through the chosen player's eyes if they have a head, and otherwise from the orbit.
func (s *Session) View() camera.View {
	if p := s.Cursor.Player(s.Eyes); p != nil && p.Head.Seen {
		view := camera.Through(p.Head.Pose, s.area)
		if p.Status.Desktop {
			view.FieldOfView = geom.Radians(65) // A monitor shows less than a headset.
		}
		return view
	}
	return s.Orbit.View(s.area)
}

// frameAction points the camera at everything that happens. It tries directions all round, and prefers one that hides
// little, spreads things across the screen, and looks from behind the throws.
func (s *Session) frameAction() {
	s.Following, s.autoFrame = "", true
	s.Sync()
	points, heading := s.Run.FramingPoints()
	best := -1.0
	for degrees := -150.0; degrees <= 180; degrees += 30 {
		orbit := camera.Facing(heading)
		orbit.Turn(geom.Radians(degrees), 0)
		orbit.Frame(s.area, points)
		view := orbit.View(s.area)
		score := (0.05 + view.Spread(points)) * (1 - math.Abs(degrees)/300) / float64(1+s.Cursor.CountHidden(view.Eye.Position))
		if score > best {
			s.Orbit, best = orbit, score
		}
	}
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
	for _, corner := range playback.Corners(physics.Bounds(s.Cursor.Properties(body).Shape)) {
		points = append(points, body.Pose.Apply(corner.Scale(body.Scale)))
	}
	if throw := scene.LastThrow(s.Run, body.Name, s.Time); throw != nil && s.Following == "" {
		for _, waypoint := range throw.Path {
			points = append(points, waypoint.Position)
		}
	}
	s.autoFrame = false
	s.Orbit.Frame(s.area, points)
}

func (s *Session) follow() {
	switch {
	case s.Following != "" && (s.Selected == "" || s.Selected == s.Following):
		s.Following = ""
	case s.Selected == "":
		s.notify("Click a body first, to follow it")
	default:
		s.Following = s.Selected
		s.Eyes = ""
		s.autoFrame = false
	}
}

// nextEyes switches to the eyes of the next player who has a head, and after the last one back to the orbit.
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
