package scenarios

import (
	"cmp"
	"encoding/json"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

var profileKeys = []string{"estimator", "gain", "gain_curve", "release_lead", "aim_assist", "aim_degrees", "grip_opens"}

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
	root.Keys(slices.Concat(profileKeys, []string{"heft_profile", "description"})...)
	p := readProfileKeys(root, grip.Profile{})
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

// readThrow reads the key "throw" over a profile: an estimator's name, a
// profile's file, or a mapping with a profile's keys, which may start from a file.
func (r *reader) readThrow(n *node, p grip.Profile) grip.Profile {
	switch {
	case n.IsEmpty():
		return p
	case n.IsMapping():
		n.Keys(slices.Concat(profileKeys, []string{"profile"})...)
		return readProfileKeys(n, r.readProfileFile(n.Get("profile"), p))
	case filepath.Ext(n.Text("")) == "" && !strings.ContainsAny(n.Text(""), `/\`):
		p.Estimator = readEstimator(n, p.Estimator)
		return p
	}
	return r.readProfileFile(n, p)
}

func (r *reader) readProfileFile(n *node, fallback grip.Profile) grip.Profile {
	name := n.Text("")
	if !n.OK() {
		return fallback
	}
	var p grip.Profile
	err := r.readFile(name, func(source io.Reader, path string) (err error) {
		p, err = parseNamedProfile(source, path)
		return err
	})
	if err != nil {
		n.Failf("%v", err)
	}
	return p
}

func readProfileKeys(n *node, p grip.Profile) grip.Profile {
	p.Estimator = readEstimator(n.Get("estimator"), p.Estimator)
	p.Gain = n.Get("gain").Between(p.Gain, grip.MinGain, grip.MaxGain)
	if lead := n.Get("release_lead"); lead.Number(0) >= 1 {
		lead.Want("in seconds, such as 0.04")
	}
	p.Lead = n.Get("release_lead").Between(p.Lead, 0, grip.MaxLead)
	p.AimAssist = n.Get("aim_assist").Between(p.AimAssist, 0, 1)
	p.AimDegrees = n.Get("aim_degrees").Between(p.AimDegrees, grip.MinAimDegrees, grip.MaxAimDegrees)
	p.GripOpens = n.Get("grip_opens").Between(p.GripOpens, grip.MinGripOpens, grip.MaxGripOpens)
	if curve := n.Get("gain_curve"); curve != nil {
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
