package rounded_test

import (
	"math"
	"testing"

	"encoding/json"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/internal/serving/rounded"
)

func TestAnEventKeepsFiveDecimalsAndNothingThatJSONCannotHold(t *testing.T) {
	r := event.Record{Time: 0.1234567, Type: event.Impact, Position: &[3]float64{1.0 / 3, math.NaN(), -1e-9}, Speed: new(math.Inf(1))}
	want := `{"t":0.1234567,"type":"impact","position":[0.33333,0,0],"speed":0}`
	if got, err := json.Marshal(rounded.Event(r)); string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
