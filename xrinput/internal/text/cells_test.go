package text

import (
	"math"
	"slices"
	"strconv"
	"testing"
)

func TestTimesOfDay(t *testing.T) {
	const afternoon = 14*3600 + 3*60 + 27
	for cell, want := range map[string]float64{
		"14:03:27":                       afternoon,
		"2024-05-01T14:03:27.514Z":       afternoon + 0.514,
		"2024-05-01T14:03:27-05:00":      afternoon,
		"01.05.2024 14:03:27,5":          afternoon + 0.5,
		"5/1/2024 2:03:27.25 PM":         afternoon + 0.25,
		"12:00:01 AM":                    1,
		"14:03:27:51":                    afternoon + 0.051,
		"2024-05-01_14-03-27-514":        afternoon + 0.514,
		"03:27.5":                        3*60 + 27.5,
		"0 days 00:00:01.013888889":      1.013888889,
		"2024-05-01 14:03:27.0000001+02": afternoon + 1e-7,
	} {
		if got, err := TimeOfDay([]byte(cell)); err != nil || math.Abs(got-want*1e9) > 0.1 {
			t.Errorf("%s is %v ns (%v), want %v s", cell, got, err, want)
		}
	}
	for _, cell := range []string{"", "noon", "2024-05-01", "14:", "1 013.3", "1:2:99"} {
		if got, err := TimeOfDay([]byte(cell)); err == nil {
			t.Errorf("%q is %v ns", cell, got)
		}
	}
}

func TestTuplesAsEnginesPrintThem(t *testing.T) {
	for cell, labels := range map[string]string{
		"(0.5, 2.0, -0.03)": "", "[ 0.5  2.  -3e-2]": "", "<0.5,2,-0.03>": "", "0.5|2|-.03": "", "(0,5, 2, -0,03)": "", "0,5; 2; -0,03": "",
		"Vector3(0.5, 2, -0.03)": "", "X=0.500 Y=2.000 Z=-0.030": "xyz", "(Pitch=0.5,Yaw=2,Roll=-0.03)": "pyr", `{"x": 0.5, 'y': 2, z: -0.03}`: "xyz",
	} {
		var u Tuple
		if err := u.Parse([]byte(cell)); err != nil || !slices.Equal(u.Values, []float64{0.5, 2, -0.03}) || string(u.Labels) != labels {
			t.Errorf("%s gives %v and %q (%v)", cell, u.Values, u.Labels, err)
		}
	}
}

func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"-0.123456", "9007199254740993", "0.9999999999999999999", "1e-7", "4503599627370497.5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, word string) {
		got, err := Number([]byte(word))
		if want, wrong := strconv.ParseFloat(word, 64); err == nil && (wrong != nil || math.Float64bits(got) != math.Float64bits(want)) {
			t.Errorf("%q gives %v, want %v (%v)", word, got, want, wrong)
		}
	})
}
