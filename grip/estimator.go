package grip

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft/internal/text/spelling"
)

// Estimator names a way to get a hand's motion from its samples. "" means [Heft].
type Estimator string

// The estimators. Those named after toolkits are re-implementations of the rule
// in each one's source, and have a gain of 1 unless they are "shipped".
const (
	Heft                   Estimator = "heft"
	VRExpansion            Estimator = "vrexpansion"
	Godot                  Estimator = "godot"
	SteamVR                Estimator = "steamvr"
	SteamVRAdvanced        Estimator = "steamvr-advanced"
	SteamVRShort           Estimator = "steamvr-short"
	UltimateXR             Estimator = "ultimatexr"
	Unity                  Estimator = "unity"
	Meta                   Estimator = "meta"
	SteamVRShipped         Estimator = "steamvr-shipped"
	SteamVRAdvancedShipped Estimator = "steamvr-advanced-shipped"
	SteamVRShortShipped    Estimator = "steamvr-short-shipped"
	UnityShipped           Estimator = "unity-shipped"

	// Runtime takes the VR runtime's own velocity and spin as they are. It, [SteamVR] and
	// [SteamVRAdvanced] use a three-point difference of the poses where a [Sample] has none.
	Runtime Estimator = "runtime"

	// Centred is for offline use: it sees both sides of a release. See [CentredFit].
	Centred Estimator = "centred"
)

// Estimators lists heft's own estimator first. Then come those of the VR toolkits, each at a gain of 1,
// and the one that takes the runtime's velocity.
func Estimators() []Estimator {
	return []Estimator{Heft, VRExpansion, Godot, SteamVR, SteamVRAdvanced, UltimateXR, Unity, Meta, SteamVRShort, Runtime}
}

// ShippedEstimators returns those that have the gain that their toolkit ships with.
func ShippedEstimators() []Estimator {
	return []Estimator{UnityShipped, SteamVRShipped, SteamVRAdvancedShipped, SteamVRShortShipped}
}

// ParseEstimator returns the estimator of a name, or an error that offers the nearest.
func ParseEstimator(name string) (Estimator, error) {
	var names []string
	for _, e := range slices.Concat(Estimators(), ShippedEstimators(), []Estimator{Centred}) {
		names = append(names, string(e))
	}
	if !slices.Contains(names, name) {
		return "", fmt.Errorf("there is no estimator named %.40q: %s", name, spelling.Hint(name, names))
	}
	return Estimator(name), nil
}

// Gain returns the factor that the estimator's toolkit ships with, if it is
// one of the shipped ones, and otherwise 1.
func (e Estimator) Gain() float64 {
	_, gain := e.rule()
	return gain
}

func (e Estimator) rule() (plain Estimator, gain float64) {
	switch e {
	case SteamVRShipped:
		return SteamVR, 1.1
	case SteamVRAdvancedShipped:
		return SteamVRAdvanced, 1.1
	case SteamVRShortShipped:
		return SteamVRShort, 1.1
	case UnityShipped:
		return Unity, 1.5
	case "":
		return Heft, 1
	}
	return e, 1
}

// Description says in one line what the estimator does, and whose rule that is.
func (e Estimator) Description() string {
	const after = "a re-implementation of "
	const standIn = " (from three poses, if the log has none)"
	plain, gain := e.rule()
	if gain != 1 {
		return fmt.Sprintf("%s, times %v as shipped", plain.Description(), gain)
	}
	switch plain {
	case Heft:
		return "heft's own: a fit that adapts to the rate and the noise"
	case Centred:
		return "a fit to both sides of the release: an offline reference, not the truth"
	case VRExpansion:
		return after + "VRExpansion's: the last frame's difference"
	case Godot:
		return after + "Godot XR Tools': the displacement over the last 5 frames, divided by their time"
	case Runtime:
		return "the VR runtime's own velocity" + standIn
	case SteamVR:
		return after + "SteamVR's default: the runtime's velocity 11 ms before" + standIn
	case SteamVRShort:
		return after + "SteamVR's short estimate: the mean of the last 5 frames"
	case SteamVRAdvanced:
		return after + "SteamVR's advanced estimate: the runtime's velocity at its peak in the last 10 frames" + standIn
	case UltimateXR:
		return after + "UltimateXR's: the mean over 0.15 s"
	case Unity:
		return after + "Unity XR Interaction Toolkit's: the mean over 0.25 s, of up to 20 frames"
	case Meta:
		return after + "Meta Interaction SDK's: of the last 10 poses, the pair that most agrees with the others"
	}
	return ""
}

// Estimate returns the motion that a hand had lead seconds before its newest
// sample, uncapped and without any gain. The lead stops where the samples do.
func (e Estimator) Estimate(h *History, lead float64) Motion {
	if h.count < 2 {
		return Motion{}
	}
	plain, _ := e.rule()
	age, part := h.locate(lead)
	m := h.estimateBy(plain, age)
	if part > 0 {
		m = m.lerp(h.estimateBy(plain, age+1), part)
	}
	return m.orRest()
}
