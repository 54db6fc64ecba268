// Package recorder is `heft record`: it serves a WebXR page, writes what the page
// sends to a pose log, and plays that log in a scene for the page to draw.
//
// The live scene has no input but the log. It follows the file on disk through the
// reader that `heft replay` uses, so a replay cannot differ from what the person saw,
// and a slow scene cannot hold up the recording.
//
//	page → connection → intake → logFile → take → display → updateEncoder → page
package recorder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"math"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/heftsim/heft/scenarios"
)

const (
	tickInterval   = 200 * time.Millisecond // how often files are checked, the log is synced and the status is shown
	closeTimeout   = 2 * time.Second        // how long a page has to send its last frames
	requestTimeout = 10 * time.Second
)

// DefaultFrameRate is that of most Quest games. A gain that is tuned for a toolkit's estimator holds only at the rate of its recording.
const DefaultFrameRate = 72

// Scene is what a take plays in.
type Scene struct {
	Scenario *scenarios.Scenario
	Options  scenarios.Options
	// Files are watched, beside the scenario's own.
	Files []string

	copy sceneCopy
}

// Config is a command line of `heft record`.
type Config struct {
	// Load reads the scene: at the start, and whenever one of its files is saved.
	Load func() (Scene, error)
	// Output is the first take's log. Later ones get a number.
	Output string
	// Listen is a host and a port. Without a host, that is loopback, or every address for WiFi.
	Listen string
	// WiFi turns on HTTPS and pairing.
	WiFi bool
	// FrameRate is the one to ask the headset for, in Hz. It takes the nearest that it has. The default is [DefaultFrameRate].
	FrameRate float64
	// Out gets the address and the throws, and Errs all else. The recording waits for them, so they must not block.
	Out, Errs io.Writer
	// Screen is the terminal that Errs leads to, or nil. It is only asked for its width.
	Screen *os.File
}

// Take is a finished log.
type Take struct {
	Log     string
	Frames  int
	Seconds float64
	Scene   Scene
	// Copies has, for each file of the scene, the path of its copy beside the log. It is nil if none could be made.
	Copies map[string]string
	// Result is that of the live run. It is nil if that failed, or was too far behind to wait for.
	Result *scenarios.Result
}

// Recorder is a server for one headset.
type Recorder struct {
	config   Config
	listener net.Listener
	pairing  *pairing // nil on loopback
	terminal *terminal
	display  *display
	intake   *intake
	slot     slot
	watch    watch
}

// New checks the scene and the output, and starts to listen. [Recorder.Run] must follow.
func New(config Config) (*Recorder, error) {
	config.FrameRate = cmp.Or(config.FrameRate, DefaultFrameRate)
	r := &Recorder{config: config, terminal: &terminal{out: config.Out, errs: config.Errs, screen: config.Screen}, display: newDisplay(), watch: watch{}}
	if err := checkOutput(config.Output); err != nil {
		return nil, err
	}
	scene, err := r.load()
	if err != nil {
		return nil, err
	}
	if r.listener, err = listen(config.Listen, config.WiFi); err != nil {
		return nil, err
	}
	if config.WiFi {
		r.pairing = newPairing()
	}
	r.intake = newIntake(config.Output, scene, r.display, r.terminal)
	return r, nil
}

// load reads the scene, and builds it once so that any error shows before a take needs it.
func (r *Recorder) load() (Scene, error) {
	r.watch.reset()
	scene, err := r.config.Load()
	if err != nil {
		return Scene{}, err
	}
	// A scenario may name the very log that is being recorded for it.
	output, _ := filepath.Abs(r.config.Output)
	files := slices.DeleteFunc(append(scene.Scenario.Files(), scene.Files...), func(path string) bool {
		path, _ = filepath.Abs(path)
		return path == output
	})
	r.watch.add(files)
	scene.copy = copyOf(files)
	run, err := scene.Scenario.WithLogs().Start(scene.Options)
	if err != nil {
		return Scene{}, err
	}
	run.Close()
	return scene, nil
}

// Addr returns where the recorder listens.
func (r *Recorder) Addr() net.Addr { return r.listener.Addr() }

// Run records until the context ends, which is no error, or the log cannot be written.
func (r *Recorder) Run(ctx context.Context) ([]Take, error) {
	server := &http.Server{
		Handler: r.handler(), ReadHeaderTimeout: requestTimeout, IdleTimeout: time.Minute,
		ErrorLog: log.New(io.Discard, "", 0), // A browser breaks off every handshake until it trusts the certificate.
	}
	listener, err := r.announce()
	if err != nil {
		return nil, errors.Join(err, r.listener.Close())
	}
	served := make(chan error, 1)
	go func() { served <- server.Serve(listener) }()

	ticker := time.NewTicker(tickInterval)
	defer ticker.Stop()
	for err == nil && ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case err = <-served:
		case now := <-ticker.C:
			err = r.tick(now)
		}
	}

	_ = server.Close() // This leaves WebSockets open.
	r.slot.close(closeTimeout)
	takes, failed := r.intake.close()
	r.terminal.status("")
	if rate := r.intake.meter.nominal; rate > 0 && math.Abs(rate-r.config.FrameRate) >= 1 {
		r.terminal.note("warning: the headset ran at %.0f Hz, not the %v that were asked for", rate, r.config.FrameRate)
	}
	return takes, cmp.Or(err, failed)
}

func (r *Recorder) tick(now time.Time) error {
	if r.watch.hasChanged() {
		r.reload()
	}
	r.terminal.status(r.intake.status(r.slot.isTaken(), now))
	return r.intake.sync()
}

// reload starts a new take in the scene as it is saved now. If that has an error, the old take goes on.
func (r *Recorder) reload() {
	scene, err := r.load()
	if err != nil {
		r.terminal.note("warning: %v; the scene stays as it was", err)
		r.display.editBoard(func(b *board) { b.Warning = err.Error() })
		return
	}
	r.intake.setScene(scene)
	r.terminal.note("reloaded %s", scene.Scenario.Name)
}

// announce says how to reach the page, and returns the listener to serve it on.
func (r *Recorder) announce() (listener net.Listener, err error) {
	address, say := r.listener.Addr().(*net.TCPAddr), r.terminal.result
	if r.pairing == nil {
		listener = r.listener
		say("With the headset on a USB cable, run:  adb reverse tcp:%d tcp:%[1]d", address.Port)
		say("Then open this in its browser:         %s", loopbackURL(address))
	} else {
		var fingerprint string
		hosts := hostsOf(address)
		if listener, fingerprint, err = secure(r.listener, hosts); err != nil {
			return nil, err
		}
		for _, host := range hosts {
			say("In the headset's browser, open:  https://%s", net.JoinHostPort(host, fmt.Sprint(address.Port)))
		}
		say("Pairing code:                    %s %s", r.pairing.code[:3], r.pairing.code[3:])
		r.terminal.note("The browser will warn of the certificate, which was made just now: choose Advanced, then Proceed.")
		r.terminal.note("Its SHA-256 is %s", fingerprint)
	}
	r.terminal.note("Ctrl-C ends the recording.")
	return listener, nil
}
