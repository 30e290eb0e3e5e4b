package launch

import (
	"fmt"

	"github.com/dustin/go-humanize"
)

// Limit names something of which a confined program may use only so much.
type Limit string

// The limits that end a program.
const (
	LimitMemory    Limit = "memory"
	LimitProcesses Limit = "processes"
	LimitDisk      Limit = "disk"
	LimitOutput    Limit = "output"
)

// LimitError reports that a program was killed for passing a limit.
type LimitError struct {
	Limit Limit
	// Max is what was allowed: a count for LimitProcesses, otherwise bytes.
	Max int64
}

func (e *LimitError) Error() string {
	if e.Limit == LimitProcesses {
		return fmt.Sprintf("passed the limit of %d processes and threads", e.Max)
	}
	return fmt.Sprintf("passed the %s limit of %s", e.Limit, humanize.IBytes(uint64(e.Max)))
}
