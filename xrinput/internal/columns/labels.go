package columns

import (
	"slices"
	"strings"

	"github.com/heftsim/heft/internal/text/spelling"
)

// DeviceOf returns the device that a cell or a file's name stands for, how much
// doubt there is of that, and the words that it has besides.
func DeviceOf(label string) (device Device, doubt int, rest string) {
	n := parse(label, true)
	if n.device == Rig || n.device == Unnamed && !n.isHand {
		n.device = Other
	}
	return n.device, n.doubt, n.strangeWords()
}

// IsHeadset reports whether a device's name is that of a headset, as its driver gives it.
func IsHeadset(label string) bool {
	n := parse(label, true)
	return n.device == Unnamed && !n.isHand && n.says("quest", "rift", "vive", "pico", "varjo", "hololens") && !strings.Contains(spelling.Key(label), "track")
}

// IsGrabLog reports whether a file's name says that it lists what hands hold.
func IsGrabLog(file string) bool {
	n := parse(file, true)
	return n.has("grab")
}

// IsButtonLog reports whether a file's name says that it may have buttons.
func IsButtonLog(file string) bool {
	n := parse(file, true)
	return n.has("pressed", "grip", "trigger", "release", "event") || n.says("input", "inputs", "events")
}

// IsTrial reports whether a name says that it is one of several tries, and so no device.
func IsTrial(label string) bool {
	n := parse(label, true)
	return n.has("trial") || n.says("throw", "throws", "take", "takes", "round", "rounds", "session", "sessions", "episode", "episodes")
}

// LooksLikeButton reports whether a column's name says that it may show when a hand holds something.
func LooksLikeButton(column string) bool {
	n := parse(column, true)
	part, _ := n.part()
	isButton := n.has("grip", "grab", "release", "trigger", "pinch") || n.says("button", "buttons", "btn", "pressed") || strings.Contains(spelling.Key(column), "inhand")
	isMeasure := n.has("position", "rotation", "quaternion", "euler", "velocity", "pose", "matrix", "time", "timestamp", "count", "frame") || n.says("speed", "distance", "height")
	return isButton && !isMeasure && (part == noPart || part >= numbered)
}

// ButtonOf returns the button that a cell such as "Grab" or "BallReleased" tells of, and whether there is one.
func ButtonOf(cell string) (button Quantity, tells bool) {
	n := parse(cell, true)
	if n.has("release") {
		return Release, true
	}
	return Grip, n.has("grab", "grip")
}

// LooksLikePlace reports whether a column's name could be that of a hand's position, and which hand's: Left, Right or Unnamed.
// A name without an axis could be so only if its cells are tuples.
func LooksLikePlace(column string, isTuple bool) (hand Device, looks bool) {
	n := parse(column, true)
	part, _ := n.part()
	isVector := part == 2 || part == numbered+2 || part == noPart && isTuple
	isOther := n.has("rotation", "quaternion", "euler", "velocity", "spin", "angular") || n.device >= Head && n.device != Unnamed && !n.isHand && !n.says("rigid", "rigidbody", "finger", "index", "thumb")
	switch {
	case !isVector || isOther:
		return Other, false
	case n.has("left", "l", "lh"):
		return Left, true
	case n.has("right", "rh"):
		return Right, true
	}
	return Unnamed, true
}

// IsDeviceColumn reports whether a column's name says that its cells name devices.
func IsDeviceColumn(column string) bool {
	return isAbout(column, `device object gameobject trackedobject tracker node xrnode source name id type role label tag
		hand handedness side controller joint bone part bodypart body sensor entity anchor transform rigidbody list`)
}

// IsPersonColumn reports whether a column's name says that it tells people apart.
func IsPersonColumn(column string) bool {
	return isAbout(column, "player user participant subject person client actor avatar pid")
}

// IsJointColumn reports whether a column's name says that it tells the joints of a hand apart.
func IsJointColumn(column string) bool {
	return isAbout(column, "joint bone landmark keypoint handjoint")
}

// isAbout reports whether a column's name is one of some words, with or without an ending such as "Name" or "ID".
func isAbout(column, words string) bool {
	key := spelling.Key(column)
	for _, ending := range []string{"name", "id", "type", "index", "role", "number"} {
		if stem, found := strings.CutSuffix(key, ending); found && stem != "" && key != "pid" {
			key = stem
		}
	}
	return slices.Contains(strings.Fields(words), key)
}

// IsSeconds reports whether a column's name says that it may count seconds.
func IsSeconds(column string) bool {
	n := parse(column, true)
	return n.has("s", "time", "timestamp", "unix")
}
