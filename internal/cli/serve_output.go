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

// outliveReaders is called by a command that only comments on its work, as a server does. From
// then on, nothing that the console prints can block or end the process, whatever its readers do.
func (c *console) outliveReaders() {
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
