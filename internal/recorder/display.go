package recorder

import (
	"slices"
	"sync"

	"github.com/heftsim/heft/xrinput"
)

// display holds the latest version of everything that a page should show. Takes write to it, and never wait for a page.
type display struct {
	mu         sync.Mutex
	sceneState *sceneState // or nil
	board      *board
	cues       []cue // those that no page has been sent
	changed    chan struct{}
}

// board is the panel that stands in the scene. Once on the display, it never changes.
type board struct {
	Title   string       `json:"title"`
	Warning string       `json:"warning"`
	Throws  []boardThrow `json:"throws,omitempty"` // the newest first
	Mark    *[2]float64  `json:"mark,omitempty"`   // x and z of the last landing
}

type boardThrow struct {
	Speed    string `json:"speed"`
	Manner   string `json:"manner"`
	Distance string `json:"distance"`
}

// cue is a haptic pulse for a controller.
type cue struct {
	Time     float64      `json:"t"`
	Hand     xrinput.Hand `json:"hand"`
	Strength float64      `json:"strength"`
	Seconds  float64      `json:"seconds"`
}

func newDisplay() *display { return &display{board: &board{}, changed: make(chan struct{})} }

func (s *display) change(edit func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit()
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *display) show(p *sceneState) { s.change(func() { s.sceneState = p }) }

func (s *display) editBoard(edit func(*board)) {
	s.change(func() {
		s.board = new(*s.board)
		s.board.Throws = slices.Clone(s.board.Throws)
		edit(s.board)
	})
}

// addCue keeps only the newest few, since a late cue is of no use.
func (s *display) addCue(c cue) {
	const kept = 16
	s.change(func() { s.cues = append(s.cues[max(0, len(s.cues)-kept+1):], c) })
}

// collect returns what is there, and a channel that closes at the next change. It takes the cues away.
func (s *display) collect() (p *sceneState, b *board, cues []cue, changed <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	cues, s.cues = s.cues, nil
	return s.sceneState, s.board, cues, s.changed
}
