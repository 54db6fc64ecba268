package plain

import (
	"math"
	"strings"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
)

func TestAGamesOwnEventKeepsTheFiguresThatAreNotZero(t *testing.T) {
	view := NewView(must(heft.New(heft.DefaultSettings())), nil)
	e := event.Event{Time: 1, Position: geom.V(1, 2, 3), Values: [2]float64{0, 7}, Damage: math.NaN(), Forced: true}
	for kind, want := range map[event.Type]string{
		"game.scored": `[{"t":1,"type":"game.scored","forced":true,"position":[1,2,3],"second_value":7}]`,
		event.Used:    `[{"t":1,"type":"used"}]`,
	} {
		e.Type = kind
		if got := string(must(view.Events([]event.Event{e})())); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
