package scenarios_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heftsim/heft/scenarios"
)

// faultOfNaming returns the error of a scenario that names a file, "named", with some text.
func faultOfNaming(t *testing.T, key, text string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{"named": text, "map.yaml": "header: [time, x, y, z]\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s, err := scenarios.Parse(strings.NewReader("heft: 1\n"+key), filepath.Join(dir, "s.yaml"))
	if err == nil {
		_, err = s.Run(t.Context(), scenarios.Options{})
	}
	if err == nil {
		t.Fatalf("%s takes %q", key, text)
	}
	return strings.ReplaceAll(err.Error(), dir, "")
}

const (
	namesMesh    = "bodies: [{name: m, shape: {mesh: named}}]"
	namesProfile = "throw: ./named"
	namesLog     = "players: [{name: a, log: named}]"
	namesMapping = "players: [{name: a, log: named, mapping: named}]"
)

func TestAnErrorDoesNotQuoteAFileOfAnotherKind(t *testing.T) {
	for _, text := range []string{
		"private\n", "KEY=private\n", "private:x:0:0:private:/private:/bin/sh\n", "private: 1\nprivate: 2\n", "# a comment\nprivate: private\n",
		"a: *private\n", "a: !private x\n", "a: \"private\n", "rate: private\n", "v private private private\n", "v 1,private 2 3\n", "f private 1 2\n", "f 4242 1 2\n",
		"private,private2,private3,private4\nprivate,private,private,private\n", "private 4242 private2 private3\n", "a,b,\"private\nb,c\n",
		`{"private":"private","b":"private","c":1}`, `{"a":private,"b":1,"c":1}` + "\n" + `{"a":1}`, `[{"private":1,"b":2,"c":3},{"a":private}]`, `{"a":1} private`,
		"{private}\n", "[private]\nkey = private\n",
	} {
		for _, key := range []string{namesMesh, namesProfile, namesLog, namesMapping, "players: [{name: a, log: named, mapping: map.yaml}]"} {
			fault := faultOfNaming(t, key, text)
			if strings.Contains(fault, "private") || strings.Contains(fault, "4242") || !strings.Contains(fault, "named") && !strings.Contains(fault, "map.yaml") {
				t.Errorf("%s, of %q, gives %s", key, text, fault)
			}
		}
	}
}

func TestAnErrorStillPlacesTheFaultInAFileOfTheRightKind(t *testing.T) {
	for _, c := range []struct{ key, text, want string }{
		{namesMesh, "v 0 0 0\nv 1 x 0\n", "named:2: the vertex's y is not a finite number"},
		{namesProfile, "heft_profile: 1\ngian: 2\n", `named:2:1: unknown key "gian"`},
		{namesMapping, "rat: 90\naxes: unity\n", `named:1: unknown key "rat"`},
		{namesLog, "time,x,y,z\n0,0,one,0\n", `column "y": "one" is not a number`},
		{namesLog, "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
	} {
		if fault := faultOfNaming(t, c.key, c.text); !strings.Contains(fault, c.want) {
			t.Errorf("got %s, want %s", fault, c.want)
		}
	}
}
