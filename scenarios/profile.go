package scenarios

import (
	"cmp"
	"encoding/json"
	"io"
	"path/filepath"
	"strings"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

// throwKeys are for a throw profile's file, and for a scenario's "throw".
var throwKeys = []key{
	{"estimator", oneOf(append(grip.Estimators(), grip.ShippedEstimators()...)...), grip.Heft, "What turns the hand's last frames into a velocity."},
	{"gain", between(grip.MinGain, grip.MaxGain), 1, "Multiplies the body's velocity, and not its spin."},
	{"gain_curve", listOf(tuple(2, aNumber)), nil, "Points [speed in m/s, gain] of a further gain."},
	{"release_lead", between(0, grip.MaxLead), 0, "The seconds by which the grip opens late."},
	{"aim_assist", aFraction, 0, "The part by which a throw is corrected towards a target."},
	{"aim_degrees", between(grip.MinAimDegrees, grip.MaxAimDegrees), 15, "How far off a throw may be, and still get help."},
	{"grip_opens", between(grip.MinGripOpens, grip.MaxGripOpens), nil, "The value at which the grip opens. By default the player's."},
}

var (
	throwForm       = newForm("throw", "a throw", throwKeys, []key{{"profile", aText, nil, "A throw profile's file to start from."}})
	profileFileForm = newForm("", "a throw profile", throwKeys, []key{
		{"heft_profile", rule{"const": 1}, required, "The format's version, 1."},
		{"description", aText, nil, "A line about the profile."},
	})
)

// LoadProfile reads a throw profile's file, which is JSON or YAML.
func LoadProfile(path string) (grip.Profile, error) {
	file, err := folder{}.open(path)
	if err != nil {
		return grip.Profile{}, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return ParseProfile(file, path)
}

// ParseProfile reads a throw profile from a stream. The path is for messages.
func ParseProfile(r io.Reader, path string) (grip.Profile, error) {
	doc, err := yamltree.Parse(r, path)
	if err != nil {
		return grip.Profile{}, err
	}
	root := doc.Root
	if version := root.Get("heft_profile"); version == nil {
		root.Failf("this is no throw profile: it needs the key \"heft_profile\", its version, which is 1")
	} else if version.Number(1) != 1 {
		version.Failf("this profile has version %s; this heft reads version 1", version.Text(""))
	}
	p := readThrowKeys(profileFileForm.open(root), grip.Profile{})
	if err := doc.Err(); err != nil {
		return grip.Profile{}, err
	}
	return p, nil
}

// WriteProfile writes a throw profile as JSON, with its defaults spelt out. The description may be empty.
func WriteProfile(w io.Writer, p grip.Profile, description string) error {
	if err := p.Check(); err != nil {
		return err
	}
	curve := [][2]float64{}
	for _, point := range p.GainCurve {
		curve = append(curve, [2]float64{point.Speed, point.Gain})
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Version     int            `json:"heft_profile"`
		Description string         `json:"description,omitempty"`
		Estimator   grip.Estimator `json:"estimator"`
		Gain        float64        `json:"gain"`
		GainCurve   [][2]float64   `json:"gain_curve"`
		Lead        float64        `json:"release_lead"`
		AimAssist   float64        `json:"aim_assist"`
		AimDegrees  float64        `json:"aim_degrees,omitempty"`
		GripOpens   float64        `json:"grip_opens,omitempty"`
	}{1, description, cmp.Or(p.Estimator, grip.Heft), cmp.Or(p.Gain, 1), curve, p.Lead, p.AimAssist, p.AimDegrees, p.GripOpens})
}

// readThrow returns a profile with the changes that the key "throw" gives. Its value is an estimator's
// name, a profile's file, or a mapping with a profile's keys, which may start from a file.
func (r *reader) readThrow(n *node, p grip.Profile) grip.Profile {
	switch {
	case n.IsEmpty():
		return p
	case n.IsMapping():
		f := throwForm.open(n)
		if f.has("profile") {
			p = readFile(r, f.Get("profile"), parseNamedProfile)
		}
		return readThrowKeys(f, p)
	case filepath.Ext(n.Text("")) == "" && !strings.ContainsAny(n.Text(""), `/\`):
		p.Estimator = readEstimator(n, p.Estimator)
		return p
	}
	return readFile(r, n, parseNamedProfile)
}

// readBodyThrow returns a body's own profile, or nil if it has none.
func (r *reader) readBodyThrow(n *node, isGrabbable bool) *grip.Profile {
	if n.IsEmpty() {
		return nil
	}
	if !isGrabbable {
		n.Failf("throw is for a body that hands can hold: give it grab: {}")
	}
	if n.IsMapping() {
		throwForm.open(n).Refuse("is the player's, whatever the hand holds: give it in the scenario's or the player's throw", "grip_opens")
	}
	return new(r.readThrow(n, r.throw))
}

// readThrowKeys returns a profile with the changes that a mapping gives.
func readThrowKeys(f fields, p grip.Profile) grip.Profile {
	p.Estimator = readEstimator(f.Get("estimator"), p.Estimator)
	p.Gain = f.numberOr("gain", p.Gain)
	if lead := f.Get("release_lead"); lead.Number(0) >= 1 { // It is probably in milliseconds.
		lead.Want("in seconds, such as 0.04")
	}
	p.Lead = f.numberOr("release_lead", p.Lead)
	p.AimAssist = f.numberOr("aim_assist", p.AimAssist)
	p.AimDegrees = f.numberOr("aim_degrees", p.AimDegrees)
	p.GripOpens = f.numberOr("grip_opens", p.GripOpens)
	if curve := f.Get("gain_curve"); curve != nil {
		p.GainCurve = nil
		for _, item := range curve.List() {
			point := item.Numbers("speed", "gain")
			p.GainCurve = append(p.GainCurve, grip.CurvePoint{Speed: point[0], Gain: point[1]})
			if err := p.Check(); err != nil {
				item.Failf("%v", err)
				break
			}
		}
	}
	return p
}

func readEstimator(n *node, fallback grip.Estimator) grip.Estimator {
	p := grip.Profile{Estimator: grip.Estimator(n.Text(string(fallback)))}
	if err := p.Check(); err != nil && n.OK() {
		n.Failf("%v", err)
	}
	return p.Estimator
}

// throwOf returns a player's profile under the run's options.
func (o *Options) throwOf(own grip.Profile) grip.Profile {
	if o.Profile != nil {
		own = *o.Profile
	}
	own.Estimator = cmp.Or(o.Estimator, own.Estimator)
	return own
}

// bodyThrowOf returns a body's own profile, which may be nil, under the run's options. They can replace only its estimator.
func (o *Options) bodyThrowOf(own *grip.Profile) *grip.Profile {
	if own == nil || o.Estimator == "" {
		return own
	}
	changed := *own
	changed.Estimator = o.Estimator
	return &changed
}
