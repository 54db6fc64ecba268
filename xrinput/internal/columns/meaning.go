package columns

import (
	"slices"
	"strconv"
	"strings"
)

// Device is whom a column is about.
type Device int

// The devices. The first three are numbered as in a row.
const (
	Left Device = iota
	Right
	Head
	Unnamed // the row or the file says which; or a hand of no stated side
	Rig     // the play space
	Other   // a foot, an eye or a ball
)

var deviceNames = [...]string{"left", "right", "head", "the device", "rig", "other"}

func (d Device) String() string { return deviceNames[d] }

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
	Inferred
	Jumped
	Release
	quantities
	unknown = quantities
)

// Buttons are the quantities that can open a hand.
var Buttons = [...]Quantity{Grip, Trigger, Release}

var quantityNames = [quantities]string{"position", "rotation", "velocity", "spin", "throw_velocity", "aim_position", "aim_rotation", "grip", "trigger", "tracked", "inferred", "jumped", "release"}

func (q Quantity) String() string { return quantityNames[q] }
func (q Quantity) isVector() bool { return q <= AimRotation }

func quantityNamed(name string) Quantity {
	if i := slices.Index(quantityNames[:], name); i >= 0 {
		return Quantity(i)
	}
	return unknown
}

// name is a column's name, taken apart into words.
type name struct {
	words  []word
	device Device
	isHand bool // it speaks of a hand, though perhaps of no side
	doubt  int  // of two columns for one thing, that with less is taken

	endsStrangely bool // an unknown word follows the device's, and so may name the quantity
}

// What adds to the doubt about a name, besides the senses in doubts.
const (
	strange = 10 // an unknown word
	aside   = 5  // a word for a past moment or for a player's rig
	blank   = 4  // columns that stay at 0
)

var doubts = map[string]int{"camera": 1, "local": 2, "wrist": 3, "pressed": 1, "grab": 2, "pinch": 2, "tracking": 1, "euler": 1, "pitch": 1, "yaw": 1, "roll": 1, "matrix": 3}

// has reports whether some word has one of some senses.
func (n *name) has(senses ...string) bool {
	return slices.ContainsFunc(n.words, func(w word) bool { return slices.Contains(senses, w.sense) })
}

// says reports whether some word is spelt as one of some texts.
func (n *name) says(texts ...string) bool {
	return slices.ContainsFunc(n.words, func(w word) bool { return slices.Contains(texts, w.text) })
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

var timeUnits = []string{"ns", "us", "ms", "s", "ticks"}

func (n *name) timeUnit() string { return n.first(timeUnits...) }

// unit returns the unit of length or of angle that the name gives, or "".
func (n *name) unit() string { return n.first("cm", "mm", "in", "ft", "m", "deg", "rad") }

// strangeWords returns the numbers and unknown words, which are all that tells "Player1 head" from "Player2 head".
func (n *name) strangeWords() (words string) {
	for _, w := range n.words {
		if w.sense == "" {
			words += w.text + " "
		}
	}
	return words
}

// parse takes a name apart and finds whom it is about. HasLeft says that the table has a left hand.
func parse(column string, hasLeft bool) name {
	n := name{words: split(column), device: Unnamed}
	n.isHand = n.has("hand", "controller", "wrist", "touch")
	n.readLetters(hasLeft)
	n.readGamepad()
	n.weigh(strings.Count(column, ".")+strings.Count(column, "/")+strings.Count(column, ":") > 0)
	left, right := n.has("left", "l", "lh"), n.has("right", "rh")
	isHead := n.has("head", "h") || n.has("center") && n.has("eye")
	isCamera := n.has("camera") && !n.isHand
	switch {
	case n.has("other") || n.has("eye") && !n.has("center") && !n.isEyeCamera() || n.has("index") && !n.has("trigger", "pinch"):
		n.device = Other
	case left && right, (left || right) && !n.isHand && (isHead || isCamera && !n.says("player")): // as in "head right vector"
		n.device = Other
	case n.has("origin"):
		n.device = Rig
	case left:
		n.device = Left
	case right:
		n.device = Right
	case isHead || isCamera:
		n.device = Head
	}
	return n
}

// readLetters gives single letters the senses that their neighbours show. An r is "right" in a table that has
// a left, or beside a quantity, and else "rotation". A c after a side is "controller". In front of
// a quantity, c is "current" and d is "delta". An m or e before a number is "matrix", and "up" after a button is "release".
func (n *name) readLetters(hasLeft bool) {
	for i := range n.words {
		leads := i+1 < len(n.words) && slices.Contains([]string{"position", "rotation", "quaternion"}, n.words[i+1].sense)
		switch w := &n.words[i]; {
		case w.text == "r":
			isSided := n.has("left", "right", "head", "l", "h", "lh", "rh") || n.has("camera") && !n.isHand
			isRight := hasLeft || n.isHand || n.has("position", "rotation", "quaternion", "euler", "velocity", "grip", "trigger")
			if w.sense = "rotation"; isRight && !isSided {
				w.sense = "right"
			}
		case w.text == "c" && i > 0 && slices.Contains([]string{"left", "right", "l"}, n.words[i-1].sense):
			w.sense, n.isHand = "controller", true
		case w.text == "c" && leads, w.text == "d" && i > 0 && n.words[i-1].text == "3": // Godot's nodes end in 3D
			w.sense = "the"
		case w.text == "d" && leads:
			w.sense = "delta"
		case (w.text == "m" || w.text == "e") && i+2 == len(n.words) && isNumber(n.words[i+1].text):
			w.sense = "matrix"
		case w.text == "up" && i > 0 && slices.Contains([]string{"grip", "grab", "trigger"}, n.words[i-1].sense):
			w.sense = "release"
		}
	}
}

// readGamepad reads names such as "buttons.1.value". In WebXR's standard gamepad, button 0 is the trigger and 1 is the grip.
func (n *name) readGamepad() {
	at := slices.IndexFunc(n.words, func(w word) bool { return w.text == "buttons" })
	if at < 0 || at+1 == len(n.words) || !isNumber(n.words[at+1].text) {
		return
	}
	rest := n.words[at+2:]
	if len(rest) == 0 && !n.has("gamepad") { // a bare list may be any engine's
		return
	}
	switch n.words[at+1].sense = "other"; n.words[at+1].text {
	case "0":
		n.words[at+1].sense = "trigger"
	case "1":
		n.words[at+1].sense = "grip"
	}
	if short := map[string]string{"v": "the", "p": "pressed", "t": "touched"}; len(rest) == 1 && short[rest[0].text] != "" {
		rest[0].sense = short[rest[0].text]
	}
	if n.words[at].sense = "the"; len(rest) == 0 {
		n.words = append(n.words, word{"value", "the"}) // so that the number is not taken for an axis
	}
}

// weigh adds up the doubt. In a path, unknown words ahead of the device's only say where the record keeps it.
func (n *name) weigh(isPath bool) {
	deviceAt := slices.IndexFunc(n.words, func(w word) bool {
		return slices.Contains([]string{"left", "right", "l", "lh", "rh", "head", "hand", "controller", "camera"}, w.sense)
	})
	for i, w := range n.words {
		switch {
		case w.sense != "":
			n.doubt += doubts[w.sense]
		case isNumber(w.text):
		case i < deviceAt && isPath:
			n.doubt++
		default:
			n.doubt += strange
			n.endsStrangely = n.endsStrangely || i > deviceAt
		}
	}
}

// isEyeCamera reports whether the name is SteamVR's for the head: "Camera (eye)".
func (n *name) isEyeCamera() bool {
	return len(n.words) > 1 && n.words[0].sense == "camera" && n.words[1].text == "eye" && !n.has("left", "right", "l")
}

func isNumber(text string) bool { return strings.Trim(text, "0123456789") == "" }

// partNames are the named numbers of a vector that a column may hold.
var partNames = strings.Fields("x y z w pitch yaw roll")

// The parts are the places in partNames, and then the numbers from 0 to 44, which is a matrix's last.
const (
	pitch    = 4
	numbered = 7
	parts    = numbered + 45
	noPart   = -1
)

// partOf returns the part that a name or a number stands for.
func partOf(text string) int {
	if number, err := strconv.Atoi(text); err == nil && isNumber(text) && number < parts-numbered {
		return numbered + number
	}
	return slices.Index(partNames, text)
}

func partName(part int) string {
	if part >= numbered {
		return strconv.Itoa(part - numbered)
	}
	return partNames[part]
}

// subject returns the words that say whose a pose is: all but those for its quantity, part and unit.
func (n *name) subject() (words string) {
	for _, w := range n.words {
		isQuantity := slices.Contains([]string{"position", "rotation", "quaternion", "euler", "m", "cm", "mm", "deg", "rad"}, w.sense)
		if !isQuantity && !slices.Contains(partNames, w.sense) {
			words += w.text + " "
		}
	}
	return words
}

// part returns which number of a vector the name stands for, and the name without it.
func (n *name) part() (part int, stem string) {
	part, at := noPart, -1
	for i, w := range n.words {
		if p := slices.Index(partNames, w.sense); p >= 0 && part < pitch {
			part, at = p, i
		}
	}
	if last := len(n.words) - 1; part == noPart && last > 0 && partOf(n.words[last].text) >= numbered {
		part, at = partOf(n.words[last].text), last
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
	turns := n.has("rotation", "quaternion", "euler", "angular") || isAngle
	// Unknown words leave it open what a vector is of, unless the name also has a word for a hand or the head.
	isSure := n.doubt < strange || n.isHand || n.has("head") || n.device == Head
	switch {
	case n.has("delta"): // a change since the frame before
		return unknown
	case n.has("spin") || turns && n.has("velocity"):
		return Spin
	case n.has("velocity") && (n.has("release") || n.says("throw", "launch")):
		return ThrowVelocity
	case n.has("velocity"):
		return Velocity
	case turns && n.has("aim"):
		return AimRotation
	case n.has("position") && n.has("aim"):
		return AimPosition
	case n.has("tracked", "tracking") && part == noPart && !n.has("time", "timestamp") && (n.has("tracked") || !n.has("position", "rotation")):
		return Tracked
	case !isSure:
		return unknown
	case n.has("inferred") && part == noPart && !turns && (n.says("emulated") || !n.has("position")):
		return Inferred
	case turns:
		return Rotation
	case n.has("position"):
		return Position
	case part < pitch && part != noPart:
		if n.endsStrangely || n.has("aim", "trigger", "release", "grab") {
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
	case n.isGamepadList():
		return Grip
	case n.device <= Head && n.doubt < strange && !n.has("pressed"):
		return Position // if it holds tuples
	}
	return unknown
}

// isGamepadList reports whether the column has all of a WebXR gamepad's buttons in one cell.
func (n *name) isGamepadList() bool {
	return n.has("gamepad") && n.words[len(n.words)-1].text == "buttons"
}

// isHandTrigger reports whether "hand trigger" is in the name. It is Oculus's
// term for the grip, though only beside an "index trigger".
func (n *name) isHandTrigger() bool { return n.has("hand") && n.has("trigger") && !n.has("index") }
