package recorder

import (
	"encoding/binary"

	"github.com/heftsim/heft/viewer/mesh"
)

// updateEncoder turns the display into messages for one connection. It sends only what the page does not have yet.
type updateEncoder struct {
	display    *display
	sceneState *sceneState
	board      *board
	bodies     map[uint32]placement
	meshes     map[*mesh.Mesh]int
}

// update has what has changed. It is also the heartbeat, and the receipt for frames.
type update struct {
	Type  string `json:"type"`
	Saved int64  `json:"saved"`
	Scene *scene `json:"scene,omitempty"`
	Board *board `json:"board,omitempty"`
	Cues  []cue  `json:"cues,omitempty"`
}

type scene struct {
	Time   float64       `json:"t"` // on the page's clock
	Floor  bool          `json:"floor"`
	Rays   [2]float64    `json:"rays"`
	Looks  []lookMessage `json:"looks,omitempty"` // of new bodies
	Bodies []placement   `json:"bodies,omitempty"`
	Gone   []uint32      `json:"gone,omitempty"`
}

type lookMessage struct {
	ID    uint32        `json:"id"`
	Kind  string        `json:"kind"`
	Tint  uint32        `json:"tint"`
	Parts []partMessage `json:"parts"`
	Tips  [][3]float32  `json:"tips,omitempty"`
}

type partMessage struct {
	Mesh    int        `json:"mesh"`
	Pose    [7]float32 `json:"pose"`
	Size    [3]float32 `json:"size"`
	Stretch float32    `json:"stretch"`
}

// meshMessage has little-endian arrays, in base 64. Mesh 0 starts a scene afresh.
type meshMessage struct {
	Type     string       `json:"type"`
	ID       int          `json:"id"`
	Marking  mesh.Marking `json:"marking"`
	Vertices []byte       `json:"vertices"`
	Indices  []byte       `json:"indices"`
}

var plainBall = &mesh.Mesh{Vertices: mesh.CoarseBall.Vertices, Indices: mesh.CoarseBall.Indices}

func newUpdateEncoder(display *display) *updateEncoder { return &updateEncoder{display: display} }

// next returns the messages that bring the page up to date, and a channel that closes when there are more.
// The shift takes the page's clock to the log's.
func (f *updateEncoder) next(saved int64, shift float64) (messages []any, changed <-chan struct{}) {
	sceneState, board, cues, changed := f.display.collect()
	u := update{Type: "update", Saved: saved, Cues: cues}
	for i := range cues {
		cues[i].Time -= shift
	}
	if board != f.board {
		u.Board, f.board = board, board
	}
	if sceneState != f.sceneState {
		if f.sceneState == nil || f.sceneState.take != sceneState.take {
			f.bodies, f.meshes = map[uint32]placement{}, map[*mesh.Mesh]int{}
			for _, m := range []*mesh.Mesh{plainBall, mesh.Box} { // the page draws hands and rays with these
				f.meshID(m, &messages)
			}
		}
		u.Scene, f.sceneState = f.changes(sceneState, &messages), sceneState
		u.Scene.Time -= shift
	}
	return append(messages, u), changed
}

func (f *updateEncoder) changes(p *sceneState, messages *[]any) *scene {
	s := &scene{Time: p.time, Floor: p.hasFloor, Rays: p.rays}
	now := make(map[uint32]placement, len(p.bodies))
	for _, body := range p.bodies {
		if body.appearance != f.bodies[body.ID].appearance {
			s.Looks = append(s.Looks, f.describe(body.appearance, messages))
		}
		now[body.ID] = body
		if body != f.bodies[body.ID] {
			s.Bodies = append(s.Bodies, body)
		}
	}
	for id := range f.bodies {
		if _, present := now[id]; !present {
			s.Gone = append(s.Gone, id)
		}
	}
	f.bodies = now
	return s
}

func (f *updateEncoder) describe(l *appearance, messages *[]any) lookMessage {
	m := lookMessage{ID: l.body.Index, Kind: l.kind, Tint: l.body.Index + l.body.Generation/2, Tips: l.tips, Parts: []partMessage{}}
	for _, p := range l.parts {
		p.Pose.Rotation = p.Pose.Rotation.Unit() // The page knows no zero rotation.
		m.Parts = append(m.Parts, partMessage{f.meshID(p.Mesh, messages), poseNumbers(p.Pose), numbers(p.Size), rounded(p.Stretch)})
	}
	return m
}

// meshID returns the number by which the page knows a mesh. If it is new, it joins the messages.
func (f *updateEncoder) meshID(m *mesh.Mesh, messages *[]any) int {
	id, sent := f.meshes[m]
	if !sent {
		id = len(f.meshes)
		f.meshes[m] = id
		vertices, _ := binary.Append(nil, binary.LittleEndian, m.Vertices) // both have a fixed size
		indices, _ := binary.Append(nil, binary.LittleEndian, m.Indices)
		*messages = append(*messages, meshMessage{"mesh", id, m.Marking, vertices, indices})
	}
	return id
}
