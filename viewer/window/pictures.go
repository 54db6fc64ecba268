//go:build cgo

package window

import (
	"cmp"
	"context"
	"image"
	"image/png"
	"io"

	"github.com/heftsim/heft/viewer"
	"github.com/heftsim/heft/viewer/gifs"
)

// writePictures writes a request's screenshot, its GIF, or both.
func (w *window) writePictures(ctx context.Context, request viewer.Request) error {
	s, scale := w.session, cmp.Or(request.Scale, 1)
	size := image.Pt(int(float64(request.Size.X)*scale), int(float64(request.Size.Y)*scale))
	s.Playing = false
	for range 2 { // the panels show the cost of the frame before
		if err := w.draw(size, scale); err != nil {
			return err
		}
	}
	if request.Screenshot != "" {
		err := request.Write(request.Screenshot, func(out io.Writer) error { return png.Encode(out, w.renderer.Picture()) })
		if err != nil {
			return err
		}
	}
	if request.GIF == "" {
		return nil
	}

	return request.Write(request.GIF, func(out io.Writer) error {
		const hundredths = 100 / viewer.GIFRate
		var animation gifs.Animation
		start, length := s.Time, min(request.Seconds, s.Run.Duration()-s.Time)
		s.Playing = true
		for frame := range max(1, int(length/s.Speed*viewer.GIFRate+0.5)) {
			s.Time = start + float64(frame)*s.Speed/viewer.GIFRate
			s.Sync()
			if err := cmp.Or(ctx.Err(), w.draw(size, scale)); err != nil {
				return err
			}
			animation.Add(w.renderer.Picture(), hundredths)
		}
		return animation.Encode(out)
	})
}
