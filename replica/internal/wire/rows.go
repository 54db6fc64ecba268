package wire

import (
	"math"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// Row is the state of one thing in a snapshot, as integers.
type Row [PlayerRun + 8]int32

// Table says whether a row is a body's, a player's or the peer's own.
type Table int

// The tables, in their order in a packet.
const (
	Self    Table = iota // one row, for the peer alone
	Players              // by index
	Bodies               // by index
	Tables
)

// How many rows the tables can have.
const (
	MaxPlayers = 1024
	MaxBodies  = 1 << 16
)

// Size returns how many rows a table can have.
func (t Table) Size() int { return [...]int{1, MaxPlayers, MaxBodies}[t] }

// Generation is first in the row of a body or a player. It is 0 for one that is gone.
const Generation = 0

// The fields of a body's row. An id takes two, and a pose six.
const (
	BodyPose    = 1 // in the anchor's frame, if there is one
	BodyFlags   = 7
	BodyAnchor  = 8 // 0, or 1 + 4 × a player's index + one of their poses
	BodyHolders = 9 // four, each 0 or 1 + 2 × a player's index + the hand
	BodyScale   = 13
	BodyIgnores = 14
	BodyLink    = 15 // what it rides, or is reserved for
	BodyValues  = 17 // a handle's two, or a bow's draw
	BodyHealth  = 19
)

// A body's flags. The two lowest bits are its motion.
const (
	MotionMask = 3
	Asleep     = 4
	Reserved   = 8 // no hand can take it from its driver
	Carried    = 16
	Docked     = 32
	LayerShift = 6
)

// The poses of a player, after the two hands.
const (
	Head = 2
	Base = 3 // the origin, or a desktop player's feet
)

// The fields of a player's row.
const (
	PlayerPoses = 1 // four
	PlayerFlags = 25
	PlayerRun   = 26 // the body, and then the fields below
	RunAction   = 28
	RunKind     = 29
	RunHand     = 30
	RunSince    = 31
	RunLength   = 32
	RunPart     = 33 // 0 while it goes by time, or else 1 + 1,024 × the part
)

// A player's flags. Tracked, Valid and Inferred are shifted left by the number of a pose.
const (
	Tracked   = 1
	Valid     = 8
	Downed    = 64
	Suspended = 128
	Inferred  = 256
)

// The fields of the peer's own row.
const (
	SelfPlayed    = 0 // how many of its items have been played
	SelfClock     = 1 // the time on its clock that its hands are at
	SelfHands     = 2 // two ids
	SelfFocus     = 6
	SelfChoice    = 8
	SelfCycled    = 9
	SelfOverruled = 10 // how often the host has vetoed a move or placed the player
	SelfPlace     = 11 // a pose: where a desktop player stands, or the shift of a tracked player's origin
)

func (t Table) groups() []uint8 {
	switch t {
	case Self:
		return selfGroups[:]
	case Players:
		return playerGroups[:]
	}
	return bodyGroups[:]
}

var (
	selfGroups   = [...]uint8{1, 1, 4, 4, 1, 3, 3}
	playerGroups = [...]uint8{1, 3, 3, 3, 3, 3, 3, 3, 3, 1, 8}
	bodyGroups   = [...]uint8{1, 3, 3, 1, 5, 1, 1, 2, 2, 1}
)

// Fine is the number of units in a metre or a radian, and Ticks that in a second.
const (
	Fine  = 2048
	Ticks = 4096
)

// SetPose stores a position and a rotation vector. They are off by at most 0.43 mm and 0.025°.
func (r *Row) SetPose(at int, pose geom.Pose) {
	const most = 1 << 30
	p, turn := pose.Position, pose.Rotation.RotationVector()
	for i, value := range [...]float64{p.X, p.Y, p.Z, turn.X, turn.Y, turn.Z} {
		r[at+i] = int32(geom.Clamp(math.Round(value*Fine), -most, most))
	}
}

// Pose returns a pose that SetPose stored.
func (r *Row) Pose(at int) geom.Pose {
	vec := func(at int) geom.Vec3 {
		return geom.V(float64(r[at]), float64(r[at+1]), float64(r[at+2])).Scale(1.0 / Fine)
	}
	return geom.Pose{Position: vec(at), Rotation: geom.QuatFromRotationVector(vec(at + 3))}
}

// SetFloat stores the bits of a number in single precision.
func (r *Row) SetFloat(at int, value float64) { r[at] = floatBits(value) }

// Float returns a number that SetFloat stored, or 0 for one that is not finite.
func (r *Row) Float(at int) float64 {
	if value := floatOf(r[at]); geom.IsFinite(value) {
		return value
	}
	return 0
}

func floatBits(value float64) int32 { return int32(math.Float32bits(float32(value))) }
func floatOf(pattern int32) float64 { return float64(math.Float32frombits(uint32(pattern))) }

// SetTime stores a time in ticks, which wrap round after 12 days.
func (r *Row) SetTime(at int, seconds float64) { r[at] = ticksOf(seconds) }

// Time returns a time that SetTime stored. Since ticks wrap round, it takes the one that is nearest to a given time.
func (r *Row) Time(at int, near float64) float64 {
	return geom.Mul(math.Round(near*Ticks)+float64(r[at]-ticksOf(near)), 1.0/Ticks)
}

func ticksOf(seconds float64) int32 { return int32(int64(math.Mod(math.Round(seconds*Ticks), 1<<32))) }

// SetID stores the id of a body.
func (r *Row) SetID(at int, body id) {
	r[at] = int32(body.Index)
	r[at+1] = int32(body.Generation)
}

// ID returns an id that SetID stored.
func (r *Row) ID(at int) struct{ Index, Generation uint32 } {
	return id{uint32(r[at]), uint32(r[at+1])}
}

// HolderCode returns the field that stands for a hand.
func HolderCode(holder claim.Holder) int32 {
	return 1 + 2*int32(holder.Player.Index) + int32(holder.Hand)
}

// HolderOf undoes HolderCode.
func HolderOf(code int32) (player int, hand xrinput.Hand) {
	return int(uint32(code-1) / 2), xrinput.Hand(uint32(code-1) % 2)
}

// AnchorCode returns the field that stands for one of a player's poses.
func AnchorCode(player uint32, pose int) int32 { return 1 + 4*int32(player) + int32(pose) }

// AnchorOf undoes AnchorCode, and gives the pose as its place in the player's row.
func AnchorOf(code int32) (player, at int) {
	return int(uint32(code-1) / 4), PoseField(int(uint32(code-1) % 4))
}

// PoseField returns the place of one of a player's poses in their row.
func PoseField(pose int) int { return PlayerPoses + 6*pose }
