package server

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

const (
	audience  = "heft" // so that a token made for another service with the same secret is no use here
	minSecret = 32     // bytes, as RFC 7518 asks for HS256
	clockSkew = 5 * time.Second
	// maxTokenLife is how far off a token's expiry may be. A token cannot be revoked, except by changing the secret.
	maxTokenLife = 30 * 24 * time.Hour
)

var errTokenLife = fmt.Errorf("a token may last at most %v days", maxTokenLife.Hours()/24)

// Tokens mints and checks join tokens. They are JSON Web Tokens signed with HS256, which any language can make.
type Tokens struct{ secrets jwt.VerificationKeySet }

type claims struct {
	jwt.RegisteredClaims
	Room  string `json:"room"`
	Watch bool   `json:"watch,omitempty"`
}

// NewTokens returns Tokens that sign with the first secret and accept any of them. So a secret can be replaced while
// its tokens are still in use.
func NewTokens(secrets ...[]byte) (*Tokens, error) {
	if len(secrets) == 0 {
		return nil, errors.New("there is no secret")
	}
	t := &Tokens{}
	for _, secret := range secrets {
		if len(secret) < minSecret {
			return nil, fmt.Errorf("a secret of %d bytes could be guessed: it needs %d or more", len(secret), minSecret)
		}
		t.secrets.Keys = append(t.secrets.Keys, secret)
	}
	return t, nil
}

// Mint returns a token that is good for joining until it expires. Whoever has joined by then may stay.
// A token may last at most 30 days.
func (t *Tokens) Mint(ticket Ticket, expires time.Time) (string, error) {
	if err := ticket.check(); err != nil {
		return "", err
	}
	if time.Until(expires) > maxTokenLife {
		return "", fmt.Errorf("%w, and this one would last until %s", errTokenLife, expires.UTC().Format(time.DateOnly))
	}
	return jwt.NewWithClaims(jwt.SigningMethodHS256, claims{
		RegisteredClaims: jwt.RegisteredClaims{Subject: ticket.Player, Audience: jwt.ClaimStrings{audience}, ExpiresAt: jwt.NewNumericDate(expires)},
		Room:             ticket.Room, Watch: ticket.Watch,
	}).SignedString(t.secrets.Keys[0])
}

// Authenticate is a [Config.Authenticate] that admits the bearers of tokens.
func (t *Tokens) Authenticate(_ context.Context, a Applicant) (Ticket, error) {
	switch {
	case !a.Private:
		return Ticket{}, errors.New("tokens are taken only over TLS")
	case a.Token == "":
		return Ticket{}, errors.New("this server needs a join token")
	}
	var c claims
	_, err := jwt.ParseWithClaims(a.Token, &c, func(*jwt.Token) (any, error) { return t.secrets, nil },
		jwt.WithValidMethods([]string{"HS256"}), jwt.WithAudience(audience), jwt.WithExpirationRequired(), jwt.WithLeeway(clockSkew))
	isSigned := err == nil || errors.Is(err, jwt.ErrTokenInvalidClaims)
	if isSigned && c.ExpiresAt != nil && time.Until(c.ExpiresAt.Time) > maxTokenLife+clockSkew {
		return Ticket{}, fmt.Errorf(`%w; is its "exp" in milliseconds? It must be in seconds since 1970`, errTokenLife)
	}
	return Ticket{Room: c.Room, Player: c.Subject, Watch: c.Watch}, err
}
