package session

import (
	"math"
	"slices"
	"strconv"

	"github.com/heftsim/heft/viewer/scene"
)

// Binding is a line of the help: what some keys do, or the mouse.
type Binding struct {
	Label, Does string

	keys []string
	// do gets the index of the key.
	do func(s *Session, key int)
}

// Group is the bindings under one heading.
type Group struct {
	Title    string
	Bindings []Binding
}

func just(do func(*Session)) func(*Session, int) { return func(s *Session, _ int) { do(s) } }

// either gives −1 for the first key, and 1 for any other.
func either(do func(s *Session, sign float64)) func(*Session, int) {
	return func(s *Session, key int) { do(s, float64(2*min(key, 1)-1)) }
}

func overlayKeys() (keys []string) {
	for i := range scene.Overlays {
		keys = append(keys, strconv.Itoa(i+1))
	}
	return keys
}

// Keys is all that the keys do, and the help that says so.
var Keys = []Group{
	{"Time", []Binding{
		{"Space", "play or pause", []string{"space"}, just((*Session).playOrPause)},
		{"← →", "one step", []string{"left", "right"}, either((*Session).step)},
		{"Shift ← →", "one second", []string{"shift+left", "shift+right"}, either(func(s *Session, by float64) { s.Seek(s.Time + by) })},
		{"P  N", "previous or next event", []string{"p", "n"}, either(func(s *Session, by float64) { s.jump(by > 0) })},
		{"Home  End", "start or end", []string{"home", "end"}, either(func(s *Session, by float64) { s.Seek(by * math.MaxFloat32) })},
		{"−  +", "slower or faster", []string{"-", "+", "="}, either(func(s *Session, by float64) { s.changeSpeed(int(by)) })},
		{"L", "loop", []string{"l"}, just(func(s *Session) { s.Looping = !s.Looping })},
		{Label: "Timeline", Does: "drag to scrub, scroll to zoom"},
	}},
	{"Camera", []Binding{
		{Label: "Drag", Does: "orbit"},
		{Label: "Right drag", Does: "pan; so does Shift"},
		{Label: "Wheel", Does: "zoom"},
		{Label: "Click", Does: "select and inspect"},
		{"F", "frame the selection", []string{"f"}, just((*Session).frameSelection)},
		{"A", "frame the action", []string{"a"}, just(func(s *Session) { s.Eyes = ""; s.frameAction() })},
		{"C", "follow the selection", []string{"c"}, just((*Session).follow)},
		{"E", "through each player's eyes", []string{"e"}, just((*Session).nextEyes)},
	}},
	{"Play", []Binding{
		{"H", "the mouse as a hand", []string{"h"}, just((*Session).switchHand)},
		{Label: "Drag", Does: "hold; let go moving to throw"},
		{Label: "Shift drag", Does: "hold, and move level"},
		{Label: "Wheel", Does: "push away or pull in"},
		{"Q  W", "turn the wrist", []string{"q", "w"}, either(func(s *Session, by float64) { s.withHand(func(h *hand) { h.twist -= by * math.Pi / 12 }) })},
		{"T", "pull or free the trigger", []string{"t"}, just(func(s *Session) { s.withHand(func(h *hand) { h.isPulling = !h.isPulling }) })},
		{"S", "save what you did as a log", []string{"s"}, just((*Session).saveLog)},
		{"V", "walk in first person", []string{"v"}, just((*Session).switchWalk)},
	}},
	{"Window", []Binding{
		{"1 to " + strconv.Itoa(len(scene.Overlays)), "overlays", overlayKeys(), func(s *Session, key int) {
			s.Shown[scene.Overlays[key].Name] = !s.Shown[scene.Overlays[key].Name]
		}},
		{"Tab", "hide or show the panels", []string{"tab"}, just(func(s *Session) { s.Bare = !s.Bare })},
		{"R", "reload", []string{"r"}, just((*Session).reload)},
		{Label: "Drop a file", Does: "open it"},
		{"Esc", "back out", []string{"escape"}, just((*Session).backOut)},
		{"?", "this list", []string{"?", "f1"}, just(func(s *Session) { s.Help = !s.Help })},
		{Label: "Ctrl Q", Does: "quit"},
	}},
}

// Key does what a key does, by its name: a lower-case character, or a word such as "space".
func (s *Session) Key(name string) {
	if s.walk != nil && !slices.Contains([]string{"v", "escape", "space", "tab", "?", "f1"}, name) {
		return // the walk has the others
	}
	for _, group := range Keys {
		for _, binding := range group.Bindings {
			if key := slices.Index(binding.keys, name); key >= 0 {
				binding.do(s, key)
				s.changed = true
			}
		}
	}
}

func (s *Session) backOut() {
	switch {
	case s.Help:
		s.Help = false
	case s.Problem != "":
		s.Problem = ""
	case s.hand != nil || s.walk != nil:
		s.leaveHand()
	case s.Eyes != "" || s.Following != "":
		s.Eyes, s.Following = "", ""
	default:
		s.Selected = ""
	}
}
