// Package stored has the snapshot layout that the parts of a Sim share.
package stored

import "github.com/heftsim/heft/internal/codec"

type id = struct{ Index, Generation uint32 }

// ID codes the id of a body or a player.
func ID[T ~id](c *codec.Coder, field *T) {
	plain := id(*field)
	codec.Int(c, &plain.Index)
	codec.Int(c, &plain.Generation)
	*field = T(plain)
}
