package recorder

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"

	"github.com/heftsim/heft/internal/report"
)

// terminal prints for several goroutines. On a screen, it keeps a line of status below all else.
type terminal struct {
	out, errs io.Writer
	screen    *os.File // the terminal that errs leads to, or nil

	mu    sync.Mutex
	shown string // the status
}

func (t *terminal) result(format string, args ...any) {
	t.print(t.out, report.Plain(fmt.Sprintf(format, args...)))
}

func (t *terminal) note(format string, args ...any) {
	t.print(t.errs, report.PlainLines(fmt.Sprintf(format, args...)))
}

func (t *terminal) print(w io.Writer, line string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.screen == nil {
		fmt.Fprintln(w, line)
		return
	}
	status := t.shown
	t.overwrite("")
	fmt.Fprintln(w, line)
	t.overwrite(status)
}

// status shows how things stand. The text is heft's own, in ASCII.
func (t *terminal) status(text string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case text == t.shown:
	case t.screen != nil:
		t.overwrite(text)
	case text != "" && firstWord(text) != firstWord(t.shown): // a file gets only changes of state
		fmt.Fprintln(t.errs, text)
		t.shown = text
	}
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

// overwrite uses spaces, since not every console knows the code that clears a line.
func (t *terminal) overwrite(text string) {
	const typed = len("^C")
	if width, _, err := term.GetSize(int(t.screen.Fd())); err == nil && width > typed {
		text = text[:min(len(text), width-typed-1)]
	}

	if t.shown != "" {
		fmt.Fprint(t.errs, "\r", strings.Repeat(" ", len(t.shown)+typed), "\r")
	}
	fmt.Fprint(t.errs, text)
	t.shown = text
}
