package recorder

import (
	"slices"
	"sync"

	"github.com/heftsim/heft/xrinput"
)

// stage has the latest of all that a page should show. Takes write to it, and never wait for a page.
type stage struct {
	mu      sync.Mutex
	picture *picture // or nil
	board   *board
	cues    []cue // that no page has had
	changed chan struct{}
}

// board is the panel that stands in the scene. Once on the stage, it never changes.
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

// cue is a pulse for a controller.
type cue struct {
	Time     float64      `json:"t"`
	Hand     xrinput.Hand `json:"hand"`
	Strength float64      `json:"strength"`
	Seconds  float64      `json:"seconds"`
}

func newStage() *stage { return &stage{board: &board{}, changed: make(chan struct{})} }

func (s *stage) change(edit func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit()
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *stage) show(p *picture) { s.change(func() { s.picture = p }) }

func (s *stage) editBoard(edit func(*board)) {
	s.change(func() {
		s.board = new(*s.board)
		s.board.Throws = slices.Clone(s.board.Throws)
		edit(s.board)
	})
}

// addCue keeps only the newest few, since a late cue is of no use.
func (s *stage) addCue(c cue) {
	const kept = 16
	s.change(func() { s.cues = append(s.cues[max(0, len(s.cues)-kept+1):], c) })
}

// collect returns what is there, and a channel that closes at the next change. It takes the cues away.
func (s *stage) collect() (p *picture, b *board, cues []cue, changed <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	cues, s.cues = s.cues, nil
	return s.picture, s.board, cues, s.changed
}
