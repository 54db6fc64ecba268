package server_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/client"
	"github.com/heftsim/heft/server/internal/link"
)

func TestJSONPlayersShareARoomWithOthers(t *testing.T) {
	t.Parallel()
	var truth witness
	r := serve(t, server.Config{Open: truth.open}, nil)
	ada, bob := r.text("a?player=ada&as=desktop", link.JSON), r.join("quic", "a", client.Options{Player: "bob"})
	if got := ada.await("type"); got != `{"type":"welcome","room":"a","player":"ada","scene":"yard","rate":90}` {
		t.Errorf("welcomed with %s", got)
	}
	ada.await(`"type":"state"`, `"shape":{"box":[1,0.9,0.6]}`, `"shape":{"plane":true}`, `"grabbable":true`)
	for i, c := range [][2]string{
		{`"do":"pick_up","target":"far"`, `"reason":"out_of_reach"`},
		{`"do":"pick_up","target":"unicorn"`, `"reason":"invalid_target"`},
		{`"do":"interact","target":"bell","verb":"ring"`, `"hand":"right","body":"bell","class":"scout","kind":"chime","verb":"ring","held_seconds":0`},
		{`"do":"pick_up","target":"cup"`, `"object_picked_up"`},
		{`"do":"hand_over","to":"nobody"`, `"reason":"invalid_target"`},
	} {
		ada.say(fmt.Sprintf(`{"id":%d,%s}`, i+1, c[0]))
		if got := ada.await(`"request_answered"`, fmt.Sprintf(`"request":%d`, i+1)); !strings.Contains(got, c[1]) {
			t.Errorf("%s is answered %s", c[0], got)
		}
	}
	truth.awaitHolder(t, "cup", "ada", bob)
	late := r.text("a?as=watcher")
	late.await(`"held_by":["ada/`, `"table":{`, `"bob":{`)

	ada.say(`{"do":"move","position":[0.5,0,1]}`, `{"do":"look","at":[9,1,1]}`, `{"do":"throw","id":9,"aim":[1,0,0],"charge":0.2}`)
	ada.await(`"object_thrown"`, `"velocity":[`)
	truth.agreeAtRest(t, "cup", geom.V(-0.2, 0.95, -0.4), bob)
	rest, _ := truth.body("cup")
	for _, c := range []*texter{ada, late} {
		c.await(`"object_landed"`, `"other":"floor"`)
		var state struct {
			Bodies map[string]struct {
				Position [3]float64
				Asleep   bool
			}
		}
		for !state.Bodies["cup"].Asleep {
			if err := json.Unmarshal([]byte(c.await(`"cup":{`)), &state); err != nil {
				t.Fatal(err)
			}
		}
		if off := geom.Vec3FromArray(state.Bodies["cup"].Position).Dist(rest.Pose.Position); off > 0.001 {
			t.Errorf("the cup is %.2f mm off", off*1000)
		}
		c.await(`"bodies":{}`) // what rests costs nothing
	}
}

func TestBadJSONIsExplained(t *testing.T) {
	t.Parallel()
	r := serve(t, server.Config{}, nil)
	bystander := r.join("ws", "a", client.Options{})
	for text, want := range map[string]string{
		`hello`:                                    "invalid character",
		`{"type":"grab"}`:                          `a request with "do"`,
		`[1]`:                                      "one JSON object",
		`{"t":"1"}`:                                `"t": expected a number`,
		`{"head":{"position":[0,1,0]}}`:            `no time "t"`,
		`{"t":1,"left":{"grip":1}}`:                `left has no "position"`,
		`{"t":1,"left":{"position":[0,null,0]}}`:   "not a number",
		`{"t":1,"left":{"position":[0,1]}}`:        "expected 3 numbers",
		`{"t":1,"origin":{"rotation":[0,0,0,0]}}`:  "unit quaternion",
		`{"t":1,"event":"boom"}`:                   "recenter",
		`{"do":"fly","id":1}`:                      "pick_up",
		`{"do":"grab"}`:                            `needs an "id"`,
		`{"do":"grab","id":-1}`:                    "id cannot be",
		`{"do":"grab","id":1,"body":"cube"}`:       `unknown field "body"`,
		`{"do":"grab","id":1,"hand":"third"}`:      "left or right",
		`{"do":"cycle","by":3}`:                    "1 or -1",
		`{"heft_log":1}|{"t":2}|{"t":1}`:           "",
		`{"t":1,"head":{"position":[1e999,0,0]}}`:  "not a finite number",
		`{"do":"move","position":[0,null,0]}`:      "list of 3 numbers",
		`{"do":"move","position":[0,0,0]}|{"t":1}`: "",
	} {
		c := r.text("a")
		c.say(strings.Split(text, "|")...)
		c.awaitClose(link.Malformed, want)
		if err := bystander.update(); err != nil {
			t.Fatal(err)
		}
	}
	huge := r.text("a")
	huge.say(strings.Repeat(" ", 5000))
	huge.awaitClose(link.TooLarge, "4096")
	r.text("a", "heft.v2").awaitClose(link.Malformed, "heft.v1")
	bystander.playsOn()
}

func TestWildNumbersHarmNobody(t *testing.T) {
	t.Parallel()
	r := serve(t, server.Config{}, nil)
	watcher := r.text("a?as=watcher")
	for _, script := range []string{
		`desktop|{"do":"pick_up","id":1,"target":"cup"}|{"do":"throw","id":2,"aim":[1e308,1e308,0],"charge":1e308}`,
		`desktop|{"do":"move","position":[1e308,0,0]}|{"do":"look","at":[-1e308,1e308,0]}`,
		`tracked|{"t":1,"head":{"position":[1e308,0,0]},"right":{"position":[1e308,0,0],"grip":1}}|{"t":1e308}`,
		`tracked|{"t":1,"origin":{"position":[1e308,0,0]},"head":{"position":[0,1.6,0]}}|{"do":"toss","id":1,"charge":-1e308}`,
		`tracked|{"t":1,"head":{"position":[0,1.6,0]},"right":{"position":[0.2,0.95,-0.4],"grip":1}}|` +
			`{"t":1.01,"head":{"position":[0,1.6,0]},"right":{"position":[0.2,0.95,-0.4],"velocity":[1e308,0,0],"spin":[1e308,0,0]}}`,
	} {
		lines := strings.Split(script, "|")
		c := r.text("a?as=" + lines[0])
		c.await("welcome")
		c.say(lines[1:]...)
	}
	r.join("ws", "a", client.Options{Player: "last"}).playsOn()
	watcher.await(`"last":{`)
	r.awaitMetric("heft_room_failures_total 0")
}

func needNode(t *testing.T) {
	t.Helper()
	testkit.NeedProgram(t, "node")
	if _, err := os.Stat("../examples/node/node_modules/ws"); err != nil {
		t.Skip("run `npm ci` in examples/node first")
	}
}

func TestTheNodeClientKeepsABodysShapeThroughUpdates(t *testing.T) {
	t.Parallel()
	needNode(t)
	const script = `
		import { setTimeout as sleep } from "node:timers/promises";
		import { Room } from "../examples/node/client.mjs";
		const room = new Room(process.argv[1], () => {});
		await room.ready;
		const cup = () => room.bodies.get("cup");
		cup().docked_to = "a key that the next update lacks";
		await room.ask({ do: "pick_up", target: "cup" });
		while (cup().held_by.length === 0) await sleep(10);
		console.log(JSON.stringify([cup().shape, typeof cup().grabbable, cup().docked_to]));
		room.close();`
	r := serve(t, server.Config{}, nil)
	out, err := exec.CommandContext(t.Context(), "node", "--input-type=module", "-e", script, r.url("ws", "a?player=ada&as=desktop")).CombinedOutput()
	if err != nil || string(out) != `[{"box":[0.1,0.1,0.1]},"boolean",null]`+"\n" {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestTheNodeClient(t *testing.T) {
	t.Parallel()
	needNode(t)
	r := serve(t, server.Config{Open: func(string) (server.Room, error) {
		game, err := must(scenarios.Builtin("vr-lab")).Room(scenarios.Options{})
		return server.Room{Game: game}, err
	}}, nil)
	out, err := exec.CommandContext(t.Context(), "node", "../examples/node/throw.mjs", r.url("ws", "lab?player=node")).CombinedOutput()
	story, place, _ := strings.Cut(string(out), "the cube lies at")
	var seen [3]float64
	if err != nil || json.Unmarshal([]byte(place), &seen) != nil ||
		story != "the door: out_of_reach\nobject_picked_up cube\nobject_thrown cube\nobject_landed cube\n" {
		t.Fatalf("%v\n%s", err, out)
	}
	cube := r.join("ws", "lab", client.Options{Watch: true}).body("cube").Pose.Position
	if cube.Dist(geom.Vec3FromArray(seen)) > 0.001 || cube.Z < 0.5 {
		t.Errorf("Node sees the cube at %v, and Go at %v", seen, cube)
	}
}

func TestAClientWhoseClockCountsMillisecondsIsTold(t *testing.T) {
	t.Parallel()
	r := serve(t, server.Config{}, nil)
	c := r.text("a")
	c.await("welcome")
	start := time.Now()
	for range 60 {
		time.Sleep(time.Second / 90)
		c.say(fmt.Sprintf(`{"t":%v,"head":{"position":[0,1.6,0]}}`, time.Since(start).Seconds()*1000))
	}
	c.await(`"type":"warning"`, "clock", "milliseconds")

	since1970 := r.text("a")
	since1970.say(fmt.Sprintf(`{"t":%d}`, time.Now().UnixMilli()))
	since1970.awaitClose(link.Malformed, "milliseconds")
}
