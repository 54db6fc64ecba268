package gifs

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"slices"
	"testing"
)

// picture is a gradient of thousands of colours, with a square on it.
func picture(left int) *image.RGBA {
	p := image.NewRGBA(image.Rect(0, 0, 64, 48))
	for y := range 48 {
		for x := range 64 {
			p.SetRGBA(x, y, color.RGBA{uint8(2 * x), uint8(2 * y), 90, 255})
		}
	}
	draw.Draw(p, image.Rect(left, 10, left+8, 18), image.White, image.Point{}, draw.Src)
	return p
}

func TestAnimationPlaysBackAsItsPictures(t *testing.T) {
	var animation Animation
	for _, left := range []int{0, 5, 5, 30} {
		animation.Add(picture(left), 4)
	}
	var file bytes.Buffer
	if err := animation.Encode(&file); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(decoded.Delay, []int{4, 8, 4}) || decoded.Image[1].Rect != image.Rect(0, 10, 13, 18) {
		t.Fatalf("it keeps more than what changed: delays %v, second frame %v", decoded.Delay, decoded.Image[1].Rect)
	}
	screen := image.NewRGBA(image.Rect(0, 0, 64, 48))
	for i, left := range []int{0, 5, 30} {
		draw.Draw(screen, decoded.Image[i].Rect, decoded.Image[i], decoded.Image[i].Rect.Min, draw.Over)
		for at, want := range picture(left).Pix {
			if miss := int(screen.Pix[at]) - int(want); miss < -8 || miss > 8 {
				t.Fatalf("frame %d: byte %d is off by %d", i, at, miss)
			}
		}
	}
}
