package cli

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/heftsim/heft/internal/serving/logqueue"
)

// decoupleOutput puts queues between the console and its streams. From then on, a slow or closed reader can neither
// block nor end the process. It is for commands such as a server, whose output only comments on their work.
func (c *console) decoupleOutput() {
	signal.Ignore(syscall.SIGPIPE)
	stdout, stderr := c.stdout, c.errs
	errsQueue := logqueue.New(func(lines int) { warnOfDropped(stderr, lines, "output") })
	errs := errsQueue.Writer(stderr)
	outQueue := errsQueue // which keeps the order of the two on a terminal
	if !isSameFile(stdout, stderr) {
		outQueue = logqueue.New(func(lines int) { warnOfDropped(errs, lines, "standard output") })
	}
	c.out = bufio.NewWriter(outQueue.Writer(stdout))
	c.errs = errs
	if log.Writer() == stderr { // libraries print there
		log.SetOutput(errs)
	}
	c.finish = func() {
		if outQueue != errsQueue {
			warnOfDropped(errs, outQueue.Flush(), "standard output")
		}
		errsQueue.Flush()
	}
}

func warnOfDropped(w io.Writer, lines int, stream string) {
	if lines > 0 {
		fmt.Fprintf(w, "warning: %s could not be written, or was not read in time; lines dropped: %d\n", stream, lines)
	}
}

func isSameFile(a, b io.Writer) bool {
	var infos [2]os.FileInfo
	for i, w := range []io.Writer{a, b} {
		if file, ok := w.(*os.File); ok {
			infos[i], _ = file.Stat() // without it, the two count as different
		}
	}
	return os.SameFile(infos[0], infos[1])
}
