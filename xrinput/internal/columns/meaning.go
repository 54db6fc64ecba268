package columns

import (
	"cmp"
	"slices"
	"strings"
)

// Device is whom a column is about.
type Device int

// The devices. The first three are numbered as a frame numbers them.
const (
	Left Device = iota
	Right
	Head
	Unnamed // the row or the file says which; or a hand of no stated side
	Origin  // the play space
	Other   // a foot, an eye or a ball
)

func (d Device) String() string {
	return [...]string{"left", "right", "head", "the device", "origin", "other"}[d]
}

// Quantity is what a column says of a device.
type Quantity int

// The quantities. Those up to AimRotation have several numbers.
const (
	Position Quantity = iota
	Rotation
	Velocity
	Spin
	ThrowVelocity // that a game gave what the hand threw
	AimPosition
	AimRotation
	Grip
	Trigger
	Tracked
	Jumped
	Release
	quantities
	unknown = quantities
)

var quantityNames = [quantities]string{"position", "rotation", "velocity", "spin", "throw_velocity", "aim_position", "aim_rotation", "grip", "trigger", "tracked", "jumped", "release"}

func (q Quantity) String() string { return quantityNames[q] }

// name is a column's name, taken apart.
type name struct {
	words  []word
	device Device
	isHand bool // though perhaps of no side
	doubt  int  // of two columns for one thing, that with less is taken
}

func (n *name) has(senses ...string) bool {
	return slices.ContainsFunc(n.words, func(w word) bool { return slices.Contains(senses, w.sense) })
}

// first returns the first of some senses that the name has, or "".
func (n *name) first(senses ...string) string {
	for _, sense := range senses {
		if n.has(sense) {
			return sense
		}
	}
	return ""
}

// strange is the doubt that an unknown word casts.
const strange = 10

var doubts = map[string]int{"camera": 1, "local": 2, "wrist": 3, "pressed": 1, "grab": 2, "pinch": 2, "tracking": 1, "euler": 1, "pitch": 1, "yaw": 1, "roll": 1, "matrix": 3}

// parse finds whom a name is about. A lone r is "right" in a table that has a
// left, or in front of a quantity, and else "rotation".
func parse(text string, hasLeft bool) name {
	n := name{words: split(text), device: Unnamed}
	for i, w := range n.words {
		if w.sense == "r" {
			sided := n.has("left", "right", "head", "camera", "l", "h", "lh", "rh")
			isRight := hasLeft || n.has("hand", "controller", "wrist", "position", "rotation", "quaternion", "euler", "velocity", "grip", "trigger")
			if n.words[i].sense = "rotation"; isRight && !sided {
				n.words[i].sense = "right"
			}
		}
		if n.doubt += doubts[w.sense]; w.sense == "" && !isNumber(w.text) {
			n.doubt += strange
		}
	}
	n.isHand = n.has("hand", "controller", "wrist", "touch")
	n.nameGamepadButton()
	left, right := n.has("left", "l", "lh"), n.has("right", "rh")
	switch isHead := n.has("head", "h") || n.has("center") && n.has("eye"); {
	case n.has("other") || n.has("eye") && !n.has("center") && !n.isEyeCamera() || n.has("index") && !n.has("trigger", "pinch"),
		left && right, (left || right) && !n.isHand && (isHead || n.has("camera") && !slices.Contains(n.words, word{"player", "camera"})):
		n.device = Other
	case n.has("origin"):
		n.device = Origin
	case left:
		n.device = Left
	case right:
		n.device = Right
	case isHead || n.has("camera") && !n.isHand:
		n.device = Head
	}
	return n
}

// isEyeCamera reports whether the name is SteamVR's for the head: "Camera (eye)".
func (n *name) isEyeCamera() bool {
	return len(n.words) > 1 && n.words[0].sense == "camera" && n.words[1].text == "eye" && !n.has("left", "right", "l")
}

// nameGamepadButton gives the first two buttons of a WebXR gamepad their standard meanings.
func (n *name) nameGamepadButton() {
	for i := 2; i < len(n.words); i++ {
		if n.words[i-2].sense == "gamepad" && n.words[i-1].text == "buttons" {
			n.words[i].sense = cmp.Or(map[string]string{"0": "trigger", "1": "grip"}[n.words[i].text], "other")
		}
	}
}

func isNumber(text string) bool { return strings.Trim(text, "0123456789") == "" }

// The parts of a vector that a column may hold, after x, y, z and w as 0 to 3.
const (
	pitch    = 4
	numbered = 7 // plus 0 to 4
	parts    = 12
	noPart   = -1
)

// part returns which number of a vector the name stands for, and the name without it.
func (n *name) part() (part int, stem string) {
	part, at := noPart, -1
	for i, w := range n.words {
		if p := slices.Index([]string{"x", "y", "z", "w", "pitch", "yaw", "roll"}, w.sense); p >= 0 && part < pitch {
			part, at = p, i
		}
	}
	if last := len(n.words) - 1; part == noPart && last > 0 && len(n.words[last].text) == 1 && n.words[last].text[0]-'0' <= 4 {
		part, at = numbered+int(n.words[last].text[0]-'0'), last
	}
	for i, w := range n.words {
		isAxis := part >= pitch && part < numbered && len(w.sense) == 1 // as in "yaw_y"
		if i != at && !isAxis {
			stem += w.text + " "
		}
	}
	return part, stem
}

func (n *name) quantity(part int) Quantity {
	isAngle := part >= pitch && part < numbered
	turns := n.has("rotation", "quaternion", "euler") || isAngle || n.has("angular")
	switch {
	case n.has("spin") || turns && n.has("velocity"):
		return Spin
	case n.has("velocity") && n.speaksOfThrow():
		return ThrowVelocity
	case n.has("velocity"):
		return Velocity
	case turns && n.has("aim"):
		return AimRotation
	case n.has("position") && n.has("aim"):
		return AimPosition
	case n.has("tracked", "tracking") && part == noPart && !n.has("time", "timestamp") && (n.has("tracked") || !n.has("position", "rotation")):
		return Tracked
	case turns:
		return Rotation
	case n.has("position"):
		return Position
	case part < pitch && part != noPart:
		if n.doubt >= strange || n.has("aim", "trigger", "release", "delta", "grab") {
			return unknown
		}
		return Position
	case n.has("touched", "time", "timestamp", "frame", "count") || len(n.words) > 1 && n.words[len(n.words)-1].sense == "touch" && n.has("grip", "trigger"):
		return unknown
	case n.has("release"):
		return Release
	case n.has("jumped"):
		return Jumped
	case n.has("pose", "matrix"):
		return Position
	case n.has("grip", "grab") || n.isHandTrigger():
		return Grip
	case n.has("trigger", "pinch"):
		return Trigger
	case n.device <= Head && n.doubt < strange && !n.has("pressed"):
		return Position // if it holds tuples
	}
	return unknown
}

func (n *name) speaksOfThrow() bool {
	return slices.ContainsFunc(n.words, func(w word) bool { return w.sense == "release" || w.text == "throw" || w.text == "launch" })
}

// isHandTrigger reports whether "hand trigger" is in the name. It is Oculus's
// term for the grip, though only beside an "index trigger".
func (n *name) isHandTrigger() bool { return n.has("hand") && n.has("trigger") && !n.has("index") }

// IsHeadset reports whether a device's name is that of a headset, as its driver gives it.
func IsHeadset(text string) bool {
	n := parse(text, true)
	isProduct := func(w word) bool {
		return slices.Contains(strings.Fields("quest rift vive pico varjo hololens"), w.text)
	}
	return n.device == Unnamed && !n.isHand && slices.ContainsFunc(n.words, isProduct) && !strings.Contains(Key(text), "track")
}

// SpeaksOfHolding reports whether a column's name says that it may show when a hand holds something.
func SpeaksOfHolding(text string) bool {
	n := parse(text, true)
	part, _ := n.part()
	return part == noPart && (n.has("grip", "grab", "release") || strings.Contains(Key(text), "inhand")) &&
		!n.has("position", "rotation", "velocity", "pose", "matrix", "time", "timestamp", "count")
}

// DeviceOf returns the device that a cell or a file's name stands for, how much
// doubt there is of that, and the words that it has besides.
func DeviceOf(text string) (device Device, doubt int, rest string) {
	n := parse(text, true)
	if n.device == Origin || n.device == Unnamed && !n.isHand {
		n.device = Other
	}
	for _, w := range n.words {
		if w.sense == "" {
			rest += w.text + " "
		}
	}
	return n.device, n.doubt, rest
}

// IsGrabLog reports whether a file's name says that it lists what hands hold.
func IsGrabLog(file string) bool {
	n := parse(file, true)
	return n.has("grab")
}

// IsDeviceColumn reports whether a column's name says that it holds a device's.
func IsDeviceColumn(text string) bool {
	return slices.Contains(strings.Fields(`device object gameobject trackedobject tracker node xrnode source name id type role label tag
		hand handedness side controller joint bone part bodypart body sensor entity anchor transform rigidbody list`), subject(text))
}

// IsPersonColumn reports whether a column's name says that it tells people apart.
func IsPersonColumn(text string) bool {
	return slices.Contains(strings.Fields("player user participant subject person client actor avatar pid"), subject(text))
}

// IsJointColumn reports whether a column's name says that it tells the joints of a hand apart.
func IsJointColumn(text string) bool {
	return slices.Contains(strings.Fields("joint bone landmark keypoint handjoint"), subject(text))
}

// subject returns what a column of labels is about: "device" for "DeviceName".
func subject(text string) string {
	key := Key(text)
	for _, ending := range []string{"name", "id", "type", "index", "role", "number"} {
		if stem, found := strings.CutSuffix(key, ending); found && stem != "" && key != "pid" {
			key = stem
		}
	}
	return key
}

// IsSeconds reports whether a column's name says that it may count seconds.
func IsSeconds(text string) bool {
	n := parse(text, true)
	return n.has("s", "time", "timestamp", "unix")
}
