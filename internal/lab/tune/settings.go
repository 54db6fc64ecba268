package tune

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/heftsim/heft/grip"
)

// Setting is a setting of a profile that can be tuned.
type Setting int

// The settings.
const (
	Gain Setting = iota
	Lead
	Threshold
)

// Settings is a set of settings.
type Settings [Threshold + 1]bool

// String returns the setting's key in a profile.
func (s Setting) String() string { return [...]string{"gain", "release_lead", "grip_opens"}[s] }

// ParseSetting takes a profile's key, or the short names lead and threshold.
func ParseSetting(name string) (Setting, error) {
	switch strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "-", "_") {
	case Gain.String():
		return Gain, nil
	case Lead.String(), "lead":
		return Lead, nil
	case Threshold.String(), "threshold":
		return Threshold, nil
	}
	return 0, fmt.Errorf("%.60q is no setting: they are %v, %v and %v", name, Gain, Lead, Threshold)
}

// Set puts a value into a profile. A lead is in seconds, unless it ends in ms.
func (s Setting) Set(p *grip.Profile, text string) error {
	number, per := strings.TrimSpace(text), 1.0
	if s == Lead {
		if strings.HasSuffix(number, "ms") {
			per = 1000
		}
		number = strings.TrimRight(number, "ms ")
	}
	value, err := strconv.ParseFloat(number, 64)
	switch {
	case err != nil:
		return fmt.Errorf("%v is %.60q; it must be a number with a decimal point", s, text)
	case s == Lead && value/per >= 1:
		return fmt.Errorf("%v is %v s; give seconds, as in 0.04, or write 40ms", s, value/per)
	case s != Lead && value == 0: // A profile would take 0 for its default.
		return fmt.Errorf("%v must be more than 0", s)
	}
	*[...]*float64{&p.Gain, &p.Lead, &p.GripOpens}[s] = value / per
	return p.Check()
}
