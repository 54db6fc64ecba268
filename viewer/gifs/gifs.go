// Package gifs makes an animated GIF from pictures. Each frame stores only the pixels that changed, with a palette of its own.
//
// It is not promised, and may change in any release.
package gifs

import (
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
)

// Animation is a GIF that is being built. The zero value is empty.
type Animation struct {
	gif  gif.GIF
	last *image.RGBA
}

// Add appends a picture, to be shown for so many hundredths of a second. All must
// be opaque and of one size, and must not change afterwards.
func (a *Animation) Add(picture *image.RGBA, hundredths int) {
	counts, changed := map[color.RGBA]int{}, image.Rectangle{}
	a.eachChange(picture, func(x, y int, c color.RGBA) {
		counts[c]++
		changed = changed.Union(image.Rect(x, y, x+1, y+1))
	})
	if changed.Empty() {
		a.gif.Delay[len(a.gif.Delay)-1] += hundredths
		return
	}
	palette, index := reduce(counts)
	frame := image.NewPaletted(changed, palette)
	a.eachChange(picture, func(x, y int, c color.RGBA) { frame.SetColorIndex(x, y, index[c]) })
	a.gif.Image = append(a.gif.Image, frame)
	a.gif.Delay = append(a.gif.Delay, hundredths)
	a.last = picture
	a.gif.Disposal = append(a.gif.Disposal, gif.DisposalNone)
}

// Encode writes the animation, which loops.
func (a *Animation) Encode(w io.Writer) error { return gif.EncodeAll(w, &a.gif) }

func (a *Animation) eachChange(picture *image.RGBA, visit func(x, y int, c color.RGBA)) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if c := picture.RGBAAt(x, y); a.last == nil || c != a.last.RGBAAt(x, y) {
				visit(x, y, c)
			}
		}
	}
}

// colourCount is a colour, and how many pixels have it.
type colourCount struct {
	rgb   [3]int
	count int
}

// cluster is the colours that one entry of a palette stands for.
type cluster struct {
	shades []colourCount
	mean   [3]int
	axis   int     // along which they differ most
	spread float64 // the sum of squared errors on it
}

func clusterOf(shades []colourCount) cluster {
	c := cluster{shades: shades}
	for axis := range c.mean {
		var count, sum, squares float64
		for _, s := range shades {
			n, value := float64(s.count), float64(s.rgb[axis])
			count += n
			sum += n * value
			squares += n * value * value
		}
		c.mean[axis] = int(sum/count + 0.5)
		isFlat := !slices.ContainsFunc(shades, func(s colourCount) bool { return s.rgb[axis] != shades[0].rgb[axis] })
		if spread := squares - sum*sum/count; spread > c.spread && !isFlat {
			c.axis, c.spread = axis, spread
		}
	}
	return c
}

// reduce returns a palette, whose first entry is transparent, and each colour's index in it. It repeatedly splits the
// cluster with the largest squared error at its mean.
func reduce(counts map[color.RGBA]int) (color.Palette, map[color.RGBA]uint8) {
	var all []colourCount
	for c, count := range counts {
		all = append(all, colourCount{[3]int{int(c.R), int(c.G), int(c.B)}, count})
	}
	clusters := []cluster{clusterOf(all)}
	for len(clusters) < 255 {
		worst := 0
		for i := range clusters {
			if clusters[i].spread > clusters[worst].spread {
				worst = i
			}
		}
		c := clusters[worst]
		if c.spread == 0 {
			break
		}
		slices.SortFunc(c.shades, func(a, b colourCount) int { return a.rgb[c.axis] - b.rgb[c.axis] })
		edge := max(c.mean[c.axis], c.shades[0].rgb[c.axis]+1)
		cut := slices.IndexFunc(c.shades, func(s colourCount) bool { return s.rgb[c.axis] >= edge })
		clusters[worst] = clusterOf(c.shades[:cut])
		clusters = append(clusters, clusterOf(c.shades[cut:]))
	}

	opaque := func(rgb [3]int) color.RGBA { return color.RGBA{uint8(rgb[0]), uint8(rgb[1]), uint8(rgb[2]), 255} }
	palette := color.Palette{color.RGBA{}}
	index := make(map[color.RGBA]uint8, len(counts))
	for _, c := range clusters {
		for _, s := range c.shades {
			index[opaque(s.rgb)] = uint8(len(palette))
		}
		palette = append(palette, opaque(c.mean))
	}
	return palette, index
}
