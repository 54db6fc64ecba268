package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/grip"
)

// playerProfile returns the profile of the player who replays a log, with its estimator named.
func (s *Study) playerProfile() grip.Profile {
	profile := s.Scene.ThrowProfile("", s.Options)
	profile.Estimator = cmp.Or(profile.Estimator, grip.Heft)
	return profile
}

// Profile returns the profile that the study is about, with its estimator named. That is the
// player's, unless the study is of one body which has its own, and no other was given.
func (s *Study) Profile() grip.Profile {
	player := s.playerProfile()
	def, _ := s.bodyDef()
	if def.Grab.Throw == nil || s.Options.Profile != nil {
		return player
	}
	own := *def.Grab.Throw
	own.Estimator = cmp.Or(own.Estimator, grip.Heft)
	own.GripOpens = player.GripOpens
	return own
}

// profileOf returns the profile that a throw is measured with.
func (s *Study) profileOf(t *Throw) grip.Profile {
	if s.Body != "" {
		return s.Profile()
	}
	return t.Release.Profile
}

// bodyDef returns the definition of the study's one body. The copies of a supply have its name and a number.
func (s *Study) bodyDef() (heft.BodyDef, bool) {
	if s.Body == "" {
		return heft.BodyDef{}, false
	}
	find := s.Scene.BodyDefs()
	if def, has := find(s.Body); has {
		return def, true
	}
	return find(s.Body + "-1")
}

// keepBody leaves only the throws of the study's one body in a recording, if it has one.
func (s *Study) keepBody(rec *Recording) {
	if s.Body == "" {
		return
	}
	rec.Throws = slices.DeleteFunc(rec.Throws, func(t *Throw) bool {
		return t.Body != s.Body && strings.TrimRight(t.Body, "0123456789") != s.Body+"-"
	})
	if len(rec.Throws) == 0 && len(rec.Missing) == 0 {
		rec.Missing = []MissingThrow{{Note: fmt.Sprintf("no throw: only other bodies than %s were thrown", s.Body)}}
	}
}
