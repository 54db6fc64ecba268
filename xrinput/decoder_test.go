package xrinput_test

import (
	"strings"
	"testing"

	"github.com/heftsim/heft/xrinput"
)

func TestALiveStreamDecodesAsItsLogDoes(t *testing.T) {
	var decoder xrinput.FrameDecoder
	lines := strings.Split(everyKey, "\n")[1:]
	for i, want := range parse(everyKey, xrinput.Options{}).must(t).frames {
		got, err := decoder.Decode([]byte(lines[i]))
		if want.Time = got.Time; err != nil || got != want {
			t.Errorf("frame %d is %+v (%v), want %+v", i, got, err, want)
		}
		for object, cause := range map[string]string{
			`{"t":1,"origin":{"position":[9,9,9]},"lfet":{}}`:          `unknown key "lfet"`,
			`{"t":1,"head":{"position":[0,null,0]}}`:                   `at key "position"`,
			`{"t":1,"head":{"position":[0,1,0],"rotation":[0,0,0,0]}}`: "not a unit quaternion",
			`{"heft_log":1}`: "header",
		} {
			if _, err := decoder.Decode([]byte(object)); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s gives %v, want %q", object, err, cause)
			}
		}
	}
}

func TestALiveStreamMayHaveKeysOfItsOwn(t *testing.T) {
	got := ""
	decoder := xrinput.FrameDecoder{OtherKey: func(key, value []byte) error {
		got += string(key) + "=" + string(value) + ";"
		return nil
	}}
	if _, err := decoder.Decode([]byte(`{"n": 7,"t":1,"a":[1, {}]}`)); err != nil || got != "n=7;a=[1, {}];" {
		t.Errorf("got %q (%v)", got, err)
	}
}
