package session

import (
	"math"
	"slices"
	"strconv"

	"github.com/heftsim/heft/viewer/scene"
)

// Binding is one line of the help, and the action of its keys. A line that describes the mouse has no keys.
type Binding struct {
	Label, Does string

	keys []string
	// do is called with the index, in keys, of the key that was pressed.
	do func(s *Session, key int)
}

// Group is the bindings under one heading of the help.
type Group struct {
	Title    string
	Bindings []Binding
}

// anyKey makes an action that is the same for all the keys of its binding.
func anyKey(do func(*Session)) func(*Session, int) { return func(s *Session, _ int) { do(s) } }

// signedKeys makes an action that gets −1 for its binding's first key, and 1 for any other.
func signedKeys(do func(s *Session, sign float64)) func(*Session, int) {
	return func(s *Session, key int) { do(s, float64(2*min(key, 1)-1)) }
}

func overlayKeys() (keys []string) {
	for i := range scene.Overlays {
		keys = append(keys, strconv.Itoa(i+1))
	}
	return keys
}

// Keys lists every key binding. The help is drawn from it too.
var Keys = []Group{
	{"Time", []Binding{
		{"Space", "play or pause", []string{"space"}, anyKey((*Session).playOrPause)},
		{"← →", "one step", []string{"left", "right"}, signedKeys((*Session).step)},
		{"Shift ← →", "one second", []string{"shift+left", "shift+right"}, signedKeys(func(s *Session, by float64) { s.Seek(s.Time + by) })},
		{"P  N", "previous or next event", []string{"p", "n"}, signedKeys(func(s *Session, by float64) { s.jump(by > 0) })},
		{"Home  End", "start or end", []string{"home", "end"}, signedKeys(func(s *Session, by float64) { s.Seek(by * math.MaxFloat32) })},
		{"−  +", "slower or faster", []string{"-", "+", "="}, signedKeys(func(s *Session, by float64) { s.changeSpeed(int(by)) })},
		{"L", "loop", []string{"l"}, anyKey(func(s *Session) { s.Looping = !s.Looping })},
		{Label: "Timeline", Does: "drag to scrub, scroll to zoom"},
	}},
	{"Camera", []Binding{
		{Label: "Drag", Does: "orbit"},
		{Label: "Right drag", Does: "pan; so does Shift"},
		{Label: "Wheel", Does: "zoom"},
		{Label: "Click", Does: "select and inspect"},
		{"F", "frame the selection", []string{"f"}, anyKey((*Session).frameSelection)},
		{"A", "frame the action", []string{"a"}, anyKey(func(s *Session) { s.Eyes = ""; s.frameAction() })},
		{"C", "follow the selection", []string{"c"}, anyKey((*Session).follow)},
		{"E", "through each player's eyes", []string{"e"}, anyKey((*Session).nextEyes)},
	}},
	{"Play", []Binding{
		{"H", "the mouse as a hand", []string{"h"}, anyKey((*Session).toggleHand)},
		{Label: "Drag", Does: "hold; let go moving to throw"},
		{Label: "Shift drag", Does: "hold, and move level"},
		{Label: "Wheel", Does: "push away or pull in"},
		{"Q  W", "turn the wrist", []string{"q", "w"}, signedKeys(func(s *Session, by float64) { s.withHand(func(h *hand) { h.targetTwist -= by * math.Pi / 12 }) })},
		{"T", "pull or free the trigger", []string{"t"}, anyKey(func(s *Session) { s.withHand(func(h *hand) { h.isPulling = !h.isPulling }) })},
		{"S", "save what you did as a log", []string{"s"}, anyKey((*Session).saveLog)},
		{"V", "walk in first person", []string{"v"}, anyKey((*Session).toggleWalk)},
	}},
	{"Window", []Binding{
		{"1 to " + strconv.Itoa(len(scene.Overlays)), "overlays", overlayKeys(), func(s *Session, key int) {
			s.Shown[scene.Overlays[key].Name] = !s.Shown[scene.Overlays[key].Name]
		}},
		{"Tab", "hide or show the panels", []string{"tab"}, anyKey(func(s *Session) { s.Bare = !s.Bare })},
		{"R", "reload", []string{"r"}, anyKey((*Session).reload)},
		{Label: "Drop a file", Does: "open it"},
		{"Esc", "back out", []string{"escape"}, anyKey((*Session).backOut)},
		{"?", "this list", []string{"?", "f1"}, anyKey(func(s *Session) { s.Help = !s.Help })},
		{Label: "Ctrl Q", Does: "quit"},
	}},
}

// Key handles the press of a key, given as a lower-case character or a name such as "space".
func (s *Session) Key(name string) {
	if s.walk != nil && !slices.Contains([]string{"v", "escape", "space", "tab", "?", "f1"}, name) {
		return // While walking, the other keys go to Control.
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
		s.stopPlaying()
	case s.Eyes != "" || s.Following != "":
		s.Eyes, s.Following = "", ""
	default:
		s.Selected = ""
	}
}
