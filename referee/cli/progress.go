package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

// A progress line is redrawn in place on a terminal. Elsewhere it is printed
// now and then, so that logs stay short.
type progress struct {
	out      io.Writer
	terminal bool
	shownAt  time.Time
}

func newProgress(out io.Writer) *progress {
	file, ok := out.(*os.File)
	return &progress{out: out, terminal: ok && term.IsTerminal(int(file.Fd())), shownAt: time.Now()}
}

// show calls line only when it is time to draw.
func (p *progress) show(line func() string) {
	every, format := 2*time.Second, "%s\n"
	if p.terminal {
		every, format = 100*time.Millisecond, "\r%s\x1b[K"
	}
	if time.Since(p.shownAt) >= every {
		p.shownAt = time.Now()
		fmt.Fprintf(p.out, format, printable(line()))
	}
}

func (p *progress) clear() {
	if p.terminal {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}
