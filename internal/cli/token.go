package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/server"
)

func (c *console) tokenCommand() *cobra.Command {
	var ticket server.Ticket
	var secretFile string
	var life time.Duration
	cmd := &cobra.Command{
		Use:   "token --room ROOM --player NAME",
		Short: "Mint a token that lets a player join a room",
		Long: "Prints a signed token for `heft serve`, which must have the same secret.\n" +
			"The secret comes from --secret-file, or else from $" + secretVariable + ".",
		Example: "  openssl rand -hex 32 > secret\n  heft token --secret-file secret --room lobby --player ada",
		Args:    cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&ticket.Room, "room", "lobby", "the `ROOM` that it opens")
	flags.StringVar(&ticket.Player, "player", "", "the player's `NAME`")
	flags.BoolVar(&ticket.Watch, "watch", false, "allow only watching")
	flags.DurationVar(&life, "valid", 10*time.Minute, "the `TIME` within which to join; at most 720h, which is 30 days")
	flags.StringVar(&secretFile, "secret-file", "", "the `FILE` with the secret")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case ticket.Player == "":
			return usageError(cmd, errors.New("a token names its player: give --player"))
		case life <= 0:
			return fmt.Errorf("--valid is %v; it must be more than 0", life)
		}
		tokens, err := loadTokens(secretFile)
		if err != nil {
			return err
		}
		if tokens == nil {
			return fmt.Errorf("there is no secret: give --secret-file or set %s; `openssl rand -hex 32` makes one", secretVariable)
		}
		token, err := tokens.Mint(ticket, time.Now().Add(life))
		if err == nil {
			fmt.Fprintln(c.out, token)
		}
		return err
	}
	return cmd
}

// loadTokens reads the secrets, one a line. It returns nil if none was given.
func loadTokens(file string) (*server.Tokens, error) {
	text, source, err := readSecret(file, secretVariable)
	if err != nil || source == "" {
		return nil, err
	}
	var secrets [][]byte
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" {
			secrets = append(secrets, []byte(line))
		}
	}
	tokens, err := server.NewTokens(secrets...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; `openssl rand -hex 32` makes one", source, err)
	}
	return tokens, nil
}
