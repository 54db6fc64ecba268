package scene

import (
	"image/color"

	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// RGB returns an opaque colour from 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// Faded returns a colour with an opacity from 0 to 1.
func Faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

// The colours that mean something, in the scene and the panels alike.
var (
	White  = RGB(0xf2f5fa)
	Gold   = RGB(0xffd24d) // a closed grip, a throw
	Green  = RGB(0x5fdd9d) // granted, passed, targeted
	Red    = RGB(0xff6470) // refused, failed, lost
	Amber  = RGB(0xffa552)
	Blue   = RGB(0x6cb2ff) // selected, asleep
	Violet = RGB(0xc9a0ff) // joints
	Slate  = RGB(0x8b95a7)
)

var (
	staticColour = RGB(0x8c96a4)
	bodyColours  = []color.NRGBA{RGB(0xe8785e), RGB(0xe9b658), RGB(0x62bd9a), RGB(0x5f9fe0), RGB(0xae8be0), RGB(0xe085ad), RGB(0x9cc565), RGB(0x58bfd0)}
	handColours  = [][2]color.NRGBA{
		{RGB(0x4cc9f0), RGB(0xff8f5a)}, {RGB(0x8fe388), RGB(0xf27bd0)}, {RGB(0x9aa5ff), RGB(0xe8d96b)}, {RGB(0x5ee6c8), RGB(0xd9a38a)},
	}
)

// HandColour returns the colour of a player's hand.
func HandColour(playerIndex int, side xrinput.Hand) color.NRGBA {
	return handColours[playerIndex%len(handColours)][side]
}

// colourOf returns a body's colour. Bodies with neighbouring ids get different colours, and so does one that reuses a
// removed body's index.
func colourOf(id physics.BodyID) color.NRGBA {
	return bodyColours[(id.Index+id.Generation/2+7)%uint32(len(bodyColours))]
}
