package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/server/client"
	"github.com/heftsim/heft/xrinput"
)

type joinFlags struct {
	logFlags
	dial        dialFlags
	log, player string
	wait        time.Duration
	json        bool
}

func (c *console) joinCommand() *cobra.Command {
	var flags joinFlags
	cmd := &cobra.Command{
		Use:   "join URL --log LOG",
		Short: "Play a pose log into a server's room",
		Long: "Joins a room of `heft serve`, plays a pose log into it in real time, and prints the server's events.\n" +
			"Without a log, a synthetic sample is played. The URL starts with ws://, wss:// or quic://.",
		Example: "  heft join ws://127.0.0.1:7777 --log session.jsonl\n  heft join quic://127.0.0.1:7777/rooms/den --log throw.csv --json",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usageError(cmd, errors.New("join takes one URL, such as ws://127.0.0.1:7777"))
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&flags.log, "log", "", "the `LOG` to play")
	cmd.Flags().StringVar(&flags.player, "player", "", "the player's `NAME`, unless a token gives it (default the log's)")
	cmd.Flags().DurationVar(&flags.wait, "wait", 10*time.Second, "the most `TIME` to stay after the log, for what was thrown to stop")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the events and the last view as JSON")
	flags.dial.add(cmd)
	flags.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		log, err := c.openJoinLog(cmd, &flags)
		if err != nil {
			return err
		}
		defer log.Close() //nolint:errcheck // it was only read
		return c.join(cmd.Context(), args[0], log, &flags)
	}
	return cmd
}

func (c *console) openJoinLog(cmd *cobra.Command, flags *joinFlags) (*xrinput.Reader, error) {
	options, err := flags.options(cmd)
	if err != nil {
		return nil, err
	}
	if !cmd.Flags().Changed("log") {
		c.say("note", synthetic)
		return arm.OpenSample(options)
	}
	return openLog(flags.log, options)
}

func (c *console) join(ctx context.Context, address string, log *xrinput.Reader, flags *joinFlags) error {
	options, err := flags.dial.options()
	if err != nil {
		return err
	}
	options.Player = flags.player
	if options.Player == "" && flags.log != "" {
		name := playerName(flags.log)
		options.Player = strings.ToValidUTF8(name[:min(len(name), 64)], "")
	}
	session, err := client.Join(ctx, address, options)
	if err != nil {
		return err
	}
	defer session.Close()

	v := &logPlayer{Session: session, printer: c.newEventPrinter(session, flags.json)}
	err = v.play(ctx, log, flags.wait.Seconds())
	if _, dropped := errors.AsType[*client.ClosedError](err); dropped {
		err = fmt.Errorf("the connection was closed: %w", err)
	}
	printed := v.printer.finish()
	report := log.Report()
	c.caveats(report.File, report.Guesses, report.Warnings)
	if v.leftRange {
		c.say("warning", fmt.Sprintf("%s: the head is over %d m from the log's origin, which a server takes as untracked: try --align", report.File, usualRoam))
	}
	return errors.Join(err, printed)
}

// usualRoam is the default of replica.Config.Roam, in metres.
const usualRoam = 10

// logPlayer plays one log into a room.
type logPlayer struct {
	*client.Session
	printer   *eventPrinter
	handled   []physics.BodyID // what this player has held or shot
	leftRange bool             // the head has been over usualRoam from the origin
}

// play waits for the scene to arrive, plays the log in real time, and then waits for what it threw to come to rest.
func (p *logPlayer) play(ctx context.Context, log xrinput.Source, wait float64) error {
	if err := p.until(ctx, p.Ready); err != nil {
		return err
	}
	start := p.Now()
	err := eachFrame(ctx, log, func(frame *xrinput.Frame) error {
		const lead = 0.02 // s, so that no frame waits for the next update
		frame.Time += start
		p.leftRange = p.leftRange || frame.Head.Tracked && frame.Head.Pose.Position.Len() > usualRoam
		if err := p.until(ctx, func() bool { return frame.Time <= p.Now()+lead }); err != nil {
			return err
		}
		return p.Feed(frame)
	})
	if err != nil {
		return err
	}
	end := p.Now()
	return p.until(ctx, func() bool { return p.Settled() && p.isAtRest() || p.Now() > end+max(wait, 1) })
}

// until updates the session, and prints its events, until a condition holds.
func (p *logPlayer) until(ctx context.Context, done func() bool) error {
	for !done() {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second / 90):
		}
		err := p.Update()
		for _, e := range p.Events() {
			p.printer.note(&e)
			if e.Player == p.Player() && (e.Type == event.ObjectPickedUp || e.Type == event.Shot) {
				p.handled = append(p.handled, e.Body)
			}
		}
		if errors.Is(err, io.EOF) { // The caller would take io.EOF for the end of the log.
			return errors.New("the connection was lost")
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (p *logPlayer) isAtRest() bool {
	return !slices.ContainsFunc(p.handled, func(id physics.BodyID) bool {
		body, present := p.Body(id)
		if len(body.Holders) > 0 {
			return body.Holders[0].Player == p.Player()
		}
		return present && !body.Asleep
	})
}
