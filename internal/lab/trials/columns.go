package trials

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heftsim/heft/internal/text/spelling"
)

// role is what a column means to heft.
type role int

const (
	fileRole role = iota
	trialRole
	throwRole
	handRole
	uprightRole
	releaseRole
	stampRole
	targetRole // all three numbers in one cell
	targetX
	targetY
	targetZ
	facingX
	facingY
	facingZ
	roles
)

// spellings has the keys of each role's names. Of two columns for a role, the earlier alias wins.
var spellings = [roles]string{
	fileRole:    "file filename filepath path log logfile posefile recording",
	trialRole:   "trial trialnum trialnumber trialno trialid trialname",
	throwRole:   "throw thrownum thrownumber throwno",
	handRole:    "hand throwhand throwinghand",
	uprightRole: "upright targetupright targetkind targettype targetplane target",
	releaseRole: "release releasetime releaset trelease",
	stampRole:   "releasetimestamp releaseclock",
	targetRole:  "target targetposition targetpos",
	targetX:     "targetx targetpositionx targetposx",
	targetY:     "targety targetpositiony targetposy",
	targetZ:     "targetz targetpositionz targetposz",
	facingX:     "facingx targetfacingx",
	facingY:     "facingy targetfacingy",
	facingZ:     "facingz targetfacingz",
}

// The units that a name may end in, with how many of each make a metre or a second.
var (
	lengthUnits = map[string]float64{"": 0, "m": 1, "cm": 100, "mm": 1000}
	timeUnits   = map[string]float64{"": 1, "s": 1, "sec": 1, "seconds": 1, "ms": 1000}
	noUnits     = map[string]float64{"": 0}
)

func (r role) units() map[string]float64 {
	switch {
	case r == releaseRole:
		return timeUnits
	case r >= targetRole && r <= targetZ:
		return lengthUnits
	}
	return noUnits
}

// column is the column that has a role.
type column struct {
	place int     // from 1, or 0 if the table has none
	per   float64 // how many of the unit in its name make a metre or a second, or 0 if it names none
}

// find returns the first column that has one of a role's names, and whose cells suit it.
func (r role) find(names []string, suits func(index int) bool) column {
	for alias := range strings.FieldsSeq(spellings[r]) {
		for i, name := range names {
			unit, starts := strings.CutPrefix(spelling.Key(name), alias)
			isPlural := strings.HasSuffix(strings.ToLower(name), "releases")
			if per, known := r.units()[unit]; starts && known && !isPlural && suits(i) {
				return column{i + 1, per}
			}
		}
	}
	return column{}
}

func isHeader(names []string) bool {
	has := func(r role) bool { return r.find(names, func(int) bool { return true }).place > 0 }
	return len(names) > 1 && (has(fileRole) || has(trialRole))
}

// suits reports whether a cell can be of a role whose names are also used for other things.
func (r role) suits(name, cell string) bool {
	switch r {
	case handRole:
		return handOf(cell) != ""
	case throwRole:
		return isDigits(wholeNumber(cell))
	case releaseRole: // In heft's own results, this column says where a release came from.
		return !slices.Contains([]string{"button", "marked", "guessed"}, cell)
	case targetRole:
		return len(tupleOf(cell)) == 3
	case uprightRole:
		_, isKind := kinds[spelling.Key(cell)]
		return isKind || strings.HasSuffix(spelling.Key(name), "upright")
	}
	return true
}

var (
	kinds   = map[string]bool{"upright": true, "wall": true, "vertical": true, "floor": false, "ground": false, "horizontal": false}
	answers = map[string]bool{"yes": true, "y": true, "true": true, "t": true, "1": true, "no": false, "n": false, "false": false, "f": false, "0": false}
)

func handOf(cell string) string {
	return map[string]string{"left": "left", "l": "left", "right": "right", "r": "right"}[spelling.Key(cell)]
}

func isMissing(cell string) bool {
	return slices.Contains([]string{"", "na", "nan", "n/a", "#n/a", "<na>", "null", "none"}, strings.ToLower(cell))
}

// wholeNumber drops a fraction of zeros, since pandas writes 7 as 7.0 in a column that has gaps.
func wholeNumber(cell string) string {
	if whole, fraction, _ := strings.Cut(strings.Replace(cell, ",", ".", 1), "."); isDigits(whole) && strings.Trim(fraction, "0") == "" {
		return whole
	}
	return cell
}

// tupleOf splits a cell such as "(0, 1.5, -4)" or "0,5; 0; -4", if it is all numbers.
func tupleOf(cell string) (parts []string) {
	cell = strings.Trim(cell, "c()[] ")
	for _, separator := range []string{";", ", ", " ", ","} {
		if strings.Contains(cell, separator) {
			parts = trimmed(strings.Split(cell, separator))
			break
		}
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	if slices.ContainsFunc(parts, func(part string) bool { return !isNumber(part) }) {
		return nil
	}
	return parts
}

var plainNumber = strings.NewReplacer(",", ".", "−", "-")

func parseNumber(cell string) (float64, error) {
	plain := plainNumber.Replace(cell)
	value, err := strconv.ParseFloat(plain, 64)
	if err != nil || strings.Trim(plain, "0123456789.+-eE") != "" || strings.ContainsAny(plain, "xX_") {
		return 0, fmt.Errorf("%.40q is not a number", cell)
	}
	return value, nil
}

func isNumber(cell string) bool {
	_, err := parseNumber(cell)
	return err == nil
}
