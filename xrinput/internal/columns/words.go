// Package columns finds what the columns of a table mean, from their names or
// from a user's mapping. It never looks at a pose.
package columns

import (
	"strings"
	"unicode"
)

// vocabulary has the words that names are made of. Each line is one sense, which
// its first word stands for.
var vocabulary = senses(`
	head hmd headset vrcamera helmet
	camera cam viewer maincamera player
	center centre
	eye eyes
	left lft
	right rgt
	lh lc
	rh rc
	hand hands
	controller controllers ctrl ctl con cont wand saber sabre glove
	wrist palm
	touch
	touched touching near
	position pos positions location loc translation trans coord coords coordinate mov p
	rotation rot rotations orientation orient ori attitude rotator o
	quaternion quat quaternions qua q
	euler eul eulers angle angles
	pose transform
	matrix
	gamepad
	velocity vel v velo
	angular ang
	spin angvel omega av
	aim pointer ray
	origin
	grip squeeze
	grab grabbed grabbing grasp grasping held holding hold gripping gripped
	trigger trig
	pinch pinching select
	index
	pressed press button buttons btn down clicked click
	release released thrown
	tracked valid istracking
	tracking connected
	inferred emulated
	jumped
	time t elapsed clock secs uptime
	timestamp stamp ts timestamps
	unix utc epoch system sys wall date datetime recv received arrival
	delta dt
	frame frames sample framecount
	trial trials
	event
	local relative rel
	x
	y
	z
	w
	pitch
	yaw heading
	roll
	l
	r
	h
	m meters metres meter
	cm centimeters centimetres
	mm millimeters millimetres
	ft
	s sec seconds second
	ms msec millis milliseconds millisecond
	us µs μs usec micros microsecond microseconds
	ns nsec nsecs nanos nanosec nanosecond nanoseconds
	ticks tick
	deg degrees degree °
	rad radians
	unity anchor
	the is in of world global value val data log logs movement poses tracker xr vr ovr openxr raw main device linear lin state
	count counter
	the strength amount analog force pressure axis float game since start startup real current num number no nr id source sources input inputs motion abs absolute csv tsv txt gz jsonl json ndjson
	the space msg message payload field header transforms
	other gaze pupil foot feet ankle knee hip hips leg elbow shoulder arm forearm chest waist torso neck spine pelvis body toe finger thumb middle ring pinky little
	other ear ears nose mouth jaw face heel knuckle marker markers
	other tip distal proximal metacarpal intermediate ball target object obj goal acceleration accel acc gyro scale size forward fwd up direction dir normal
	other stick joystick thumbstick pad trackpad touchpad offset error distance dist speed confidence hit predicted prev previous duration reaction remaining projection inverse
`)

// The longest word and name, in bytes. A longer name is prose.
const longestWord, longestName = 12, 200

func senses(lines string) map[string]string {
	senses := map[string]string{}
	for line := range strings.Lines(lines) {
		words := strings.Fields(line)
		for _, word := range words {
			senses[word] = words[0]
		}
	}
	senses["inch"], senses["inches"] = "in", "in" // the word "in" itself is only a preposition
	return senses
}

var inchesInBrackets = strings.NewReplacer("(in)", " inches ", "[in]", " inches ")

// word is a part of a name.
type word struct {
	text  string // in lower case
	sense string // "" if it is not in the vocabulary
}

// split takes a name apart at punctuation, digits and capitals, and between known words.
func split(name string) (words []word) {
	name = inchesInBrackets.Replace(name)
	if len(name) > longestName {
		return []word{{"", "other"}}
	}
	runes := []rune(name)
	isWord := func(r rune) bool { return unicode.IsLetter(r) || r == '°' }
	for start, end := 0, 1; start < len(runes); start, end = end, end+1 {
		switch {
		case unicode.IsDigit(runes[start]):
			for end < len(runes) && unicode.IsDigit(runes[end]) {
				end++
			}
			words = append(words, word{text: string(runes[start:end])})
		case isWord(runes[start]):
			for end < len(runes) && isWord(runes[end]) {
				end++
			}
			words = append(words, splitLetters(runes[start:end])...)
		}
	}
	return words
}

// splitLetters goes by the words that it knows first, so that case does not matter.
func splitLetters(letters []rune) (words []word) {
	if words = segment(strings.ToLower(string(letters))); words != nil {
		return words
	}
	start := 0
	for end := 1; end <= len(letters); end++ {
		if end == len(letters) || unicode.IsUpper(letters[end]) &&
			(unicode.IsLower(letters[end-1]) || end+1 < len(letters) && unicode.IsLower(letters[end+1])) {
			part := strings.ToLower(string(letters[start:end]))
			if known := segment(part); known != nil {
				words = append(words, known...)
			} else {
				words = append(words, word{text: part})
			}
			start = end
		}
	}
	return words
}

// segment returns the fewest known words that spell a text, or nil. Short words
// would spell anything, so they may be many only in front of an axis, as in "lqx".
func segment(text string) (words []word) {
	if sense := vocabulary[text]; sense != "" {
		return []word{{text, sense}}
	}
	if len(text) > longestName {
		return nil
	}
	// fewest[i] is one more than the fewest words that spell text[i:], or 0 if none do. ends[i] is where the first of them ends.
	var fewest, ends [longestName + 1]uint8
	fewest[len(text)] = 1
	for start := len(text) - 1; start >= 0; start-- {
		for end := min(len(text), start+longestWord); end > start; end-- {
			if fewest[end] > 0 && (fewest[start] == 0 || fewest[end]+1 < fewest[start]) && vocabulary[text[start:end]] != "" {
				fewest[start], ends[start] = fewest[end]+1, uint8(end)
			}
		}
	}
	short := 0
	for start := 0; fewest[0] > 0 && start < len(text); start = int(ends[start]) {
		part := text[start:ends[start]]
		if words = append(words, word{part, vocabulary[part]}); len(part) <= 2 {
			short++
		}
	}
	if short > 3 || short > 1 && short == len(words) && !strings.ContainsAny(text[len(text)-1:], "xyzw") {
		return nil
	}
	return words
}
