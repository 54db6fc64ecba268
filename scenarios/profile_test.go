package scenarios_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
)

const tunedProfile = `{"heft_profile": 1, "gain": 2}`

// steadyThrow plays a hand that opens at 0.2 s and (0, 3, −6) m/s, with more keys for the scene and the player.
func steadyThrow(t *testing.T, scene, player string, options scenarios.Options) (thrown, landed scenarios.Event) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "tuned.json"), []byte(tunedProfile), 0o600); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(scene, "supply:") {
		scene += "\nsupply: {name: ball, shape: {sphere: 0.04}}"
	}
	s, err := scenarios.Parse(strings.NewReader(fmt.Sprintf(`heft: 1
%s
players:
  - name: a
    %s
    keys:
      - {t: 0, right: {position: [0, 1, 0], grip: 1}}
      - {t: 0.2, right: {position: [0, 1.6, -1.2], grip: 0}}
`, scene, player)), filepath.Join(dir, "scene.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	return firstFlight(t, s, options)
}

func firstFlight(t *testing.T, s *scenarios.Scenario, options scenarios.Options) (thrown, landed scenarios.Event) {
	t.Helper()
	result, err := s.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range result.Events {
		if e.Type == event.ObjectThrown && thrown.Type == "" {
			thrown = e
		} else if e.Type == event.ObjectLanded {
			return thrown, e
		}
	}
	t.Fatal("nothing landed")
	return thrown, landed
}

func TestTheNearestThrowProfileWins(t *testing.T) {
	for _, c := range []struct {
		scene, player string
		options       scenarios.Options
		gain          float64
	}{
		{gain: 1},
		{scene: "throw: unity-shipped", gain: 1.5},
		{scene: "throw: tuned.json", gain: 2},
		{scene: "throw: {profile: tuned.json, estimator: steamvr-shipped}", gain: 2.2},
		{scene: "throw: {gain_curve: [[1, 1], [2, 1.25]]}", gain: 1.25},
		{scene: "throw: tuned.json", player: "throw: unity-shipped", gain: 3},
		{scene: "throw: tuned.json", player: "throw: {gain: 0.5}", gain: 0.5},
		{player: "throw: tuned.json", options: scenarios.Options{Estimator: grip.UnityShipped}, gain: 3},
		{player: "throw: unity-shipped", options: scenarios.Options{Profile: &grip.Profile{Gain: 1.2}}, gain: 1.2},
	} {
		thrown, _ := steadyThrow(t, c.scene, c.player, c.options)
		if got := geom.Vec3FromArray(*thrown.Velocity); got.Dist(geom.V(0, 3, -6).Scale(c.gain)) > 1e-9 {
			t.Errorf("%+v: the velocity is %v", c, got)
		}
	}
}

func TestABodysOwnProfileComesBeforeThePlayers(t *testing.T) {
	const dart = "supply: {name: dart, shape: {sphere: 0.04}, throw: %s}\n"
	for _, c := range []struct {
		own, scene, player string
		options            scenarios.Options
		gain               float64
	}{
		{own: "{gain: 1.5}", player: "throw: {gain: 0.5}", gain: 1.5},
		{own: "tuned.json", options: scenarios.Options{Profile: &grip.Profile{Gain: 1.2}}, gain: 2},
		{own: "{gain: 2}", scene: "throw: unity-shipped", gain: 3},
		{own: "tuned.json", options: scenarios.Options{Estimator: grip.UnityShipped}, gain: 3},
	} {
		thrown, _ := steadyThrow(t, fmt.Sprintf(dart, c.own)+c.scene, c.player, c.options)
		if got := geom.Vec3FromArray(*thrown.Velocity); got.Dist(geom.V(0, 3, -6).Scale(c.gain)) > 1e-9 {
			t.Errorf("%+v: the %s has the velocity %v", c, thrown.Body, got)
		}
	}
	for keys, want := range map[string]string{"throw: {gain: 2}": "give it grab", "grab: {}, throw: {grip_opens: 0.5}": "is the player's"} {
		_, err := scenarios.Parse(strings.NewReader("heft: 1\nbodies: [{shape: {sphere: 1}, "+keys+"}]"), "a.yaml")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives the error %v", keys, err)
		}
	}
}

func TestABodysOwnProfileIsInSnapshotsAndTheHash(t *testing.T) {
	simWith := func(profile *grip.Profile) (*heft.Sim, physics.BodyID) {
		sim := new(heft.Sim)
		def := heft.NewBodyDef(physics.Sphere{Radius: 0.04})
		def.Grabbable = true
		def.Grab = manipulation.Grab{FarRule: manipulation.NeverFar, Throw: profile}
		id, err := sim.AddBody(def)
		if err != nil {
			t.Fatal(err)
		}
		return sim, id
	}
	own := grip.Profile{Estimator: grip.Godot, Gain: 1.5, GainCurve: []grip.CurvePoint{{Speed: 2, Gain: 3}}, Lead: 0.02}
	sim, dart := simWith(&own)
	restored, _ := simWith(nil)
	plainHash := restored.Hash()
	saved, err := sim.MarshalBinary()
	if err = cmp.Or(err, restored.UnmarshalBinary(saved)); err != nil {
		t.Fatal(err)
	}
	grab := restored.Grab(dart)
	if !reflect.DeepEqual(grab.Throw, &own) || grab.FarRule != manipulation.NeverFar || restored.Hash() != sim.Hash() || sim.Hash() == plainHash {
		t.Errorf("the restored grab is %+v", grab)
	}
}

func TestALeadThrowsFromEarlier(t *testing.T) {
	_, landed := steadyThrow(t, "throw: {release_lead: 0.04}", "", scenarios.Options{})
	flight := (3 + math.Sqrt(9+2*9.81*(1+3*0.16-0.04))) / 9.81
	if got, want := landed.Position[2], -6*(0.16+flight); math.Abs(got-want) > 2e-3 {
		t.Errorf("it lands at z = %v, want %v", got, want)
	}
}

func TestAimAssistHitsATaggedBody(t *testing.T) {
	const scene = "throw: {aim_assist: 1}\nbodies: [{name: can, motion: static, shape: {sphere: 0.02}, position: [0.4, 1, -5.5], tags: [%s]}]"
	for tag, want := range map[string]string{"target": "can", "other": "floor"} {
		if _, landed := steadyThrow(t, fmt.Sprintf(scene, tag), "", scenarios.Options{}); landed.Other != want {
			t.Errorf("with the tag %s it hits the %s", tag, landed.Other)
		}
	}
}

func TestAKeptReleaseTellsWhatEachEstimatorWouldDo(t *testing.T) {
	practice, err := scenarios.Builtin("practice")
	if err != nil {
		t.Fatal(err)
	}
	s := practice.WithLogs(scenarios.Log{Player: "a", Open: arm.OpenSample})
	kept, _ := firstFlight(t, s, scenarios.Options{KeepReleases: true})
	for _, e := range append(grip.Estimators(), grip.UnityShipped) {
		p := grip.Profile{Estimator: e, Lead: 0.02}
		thrown, _ := firstFlight(t, s, scenarios.Options{Profile: &p})
		if got := kept.Release.Launch(&p); got.Velocity.Array() != *thrown.Velocity || got.Centre.Dist(geom.Vec3FromArray(*thrown.Position)) > 1e-12 {
			t.Errorf("%s: %v, but a run gives %v from %v", e, got, *thrown.Velocity, *thrown.Position)
		}
	}
	centred := kept.Release.Launch(&grip.Profile{Estimator: grip.Centred}).Velocity
	if off := centred.Dist(geom.Vec3FromArray(*kept.Velocity)) / centred.Len(); off == 0 || off > 0.06 {
		t.Errorf("the centred fit, with %d later samples, is off by %v", len(kept.Release.After), off)
	}
}

func TestAProfileReadsBackAsWritten(t *testing.T) {
	want := grip.Profile{Estimator: grip.Meta, Gain: 1.25, GainCurve: []grip.CurvePoint{{Speed: 1, Gain: 1}, {Speed: 9, Gain: 1.5}},
		Lead: 1e-7, AimAssist: 0.5, AimDegrees: 10, GripOpens: 0.85}
	var file bytes.Buffer
	if err := scenarios.WriteProfile(&file, want, "a \"tuned\" <one>\n"); err != nil {
		t.Fatal(err)
	}
	if got, err := scenarios.ParseProfile(&file, "p.json"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBadProfilesNameThePlaceAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"gain: 2":                                         `p:1:1: this is no throw profile`,
		"heft_profile: 2":                                 `p:1:15: this profile has version 2`,
		"heft_profile: 1\ngian: 2":                        `p:2:1: unknown key "gian": did you mean "gain"?`,
		"heft_profile: 1\ngain: 0":                        `p:2:7: gain must be at least 0.1`,
		"heft_profile: 1\nestimator: untiy":               `did you mean "unity"?`,
		"heft_profile: 1\nestimator: centred":             `cannot throw`,
		"heft_profile: 1\nrelease_lead: 40":               `must be in seconds`,
		"heft_profile: 1\ngain_curve: [[2, 1], [1, 1.5]]": `p:2:22: the gain curve's speeds must rise`,
	} {
		if _, err := scenarios.ParseProfile(strings.NewReader(text), "p"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v; want %s", text, err, want)
		}
	}
}
