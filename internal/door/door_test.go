package door_test

import (
	"reflect"
	"testing"

	"github.com/heftsim/heft/internal/door"
)

type hidden = door.Door

type house struct{ hidden }

func TestADoorOpensOnlyOnWhatIsBehindIt(t *testing.T) {
	full := &house{door.To("hall")}
	if got := door.Open[string](full); got != "hall" {
		t.Errorf("behind the door is %q", got)
	}
	if door.Open[int](full) != 0 || door.Open[string](&house{}) != "" {
		t.Error("a door opened on what is not behind it")
	}
	if count := reflect.TypeOf(full).NumMethod(); count != 0 {
		t.Errorf("the door gives its owner %d exported methods", count)
	}
}
