package machine

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/seabattle-arena/seabattle/referee/internal/botdir"
	"github.com/seabattle-arena/seabattle/referee/internal/launch"
)

// A stock is what a sandbox on this machine has to work with.
type stock struct {
	path []string
	// python is the first Python 3 in the path, and grpcPython the first with gRPC.
	python, grpcPython string
	// lacks says, by language, what must be installed for a starter.
	lacks map[string]error
}

// A lazy value is worked out when it is first needed, and again until that succeeds.
type lazy[T any] struct {
	mu    sync.Mutex
	known bool
	value T
}

func (l *lazy[T]) get(find func() (T, error)) (_ T, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.known {
		l.value, err = find()
		l.known = err == nil
	}
	return l.value, err
}

func (m *Machine) takeStock(ctx context.Context) (*stock, error) {
	return m.stock.get(func() (*stock, error) {
		s := &stock{path: filepath.SplitList(m.sandbox.Path()), lacks: map[string]error{}}
		if err := m.findPythons(ctx, s); err != nil {
			return nil, err
		}
		return s, m.tryStarters(ctx, s)
	})
}

// ask runs a command, and returns the first line that it wrote and whether it succeeded.
func (m *Machine) ask(ctx context.Context, dir string, args ...string) (answer string, ok bool, err error) {
	log, ended, err := m.run(ctx, launch.Command{Args: args, Dir: dir}, launch.Confinement{})
	for line := range strings.Lines(log) {
		if !strings.HasPrefix(line, "Picked up ") { // a JVM repeats its options
			answer = cmp.Or(answer, strings.TrimSpace(line))
		}
	}
	return answer, ended == nil && err == nil, err
}

// findPythons asks each for its own path, which spares every match a version manager's shim.
func (m *Machine) findPythons(ctx context.Context, s *stock) error {
	for _, python := range s.find("python3") {
		path, hasGRPC, err := m.ask(ctx, "", python, "-uc", "import sys; print(sys.executable); import grpc, google.protobuf")
		if err != nil {
			return err
		}
		if !isProgram(path) {
			continue
		}
		if s.python = cmp.Or(s.python, path); hasGRPC {
			s.grpcPython = path
			break
		}
	}
	return nil
}

func (m *Machine) tryStarters(ctx context.Context, s *stock) error {
	for _, language := range botdir.Languages() {
		dir, err := m.folder.newDir()
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		bot, err := createStarter(dir, language)
		if err != nil {
			return err
		}
		_, noBuild := s.resolve(bot.Build, false)
		_, noRun := s.resolve(bot.Run, !bot.Stdio)
		if s.lacks[language] = cmp.Or(noBuild, noRun); s.lacks[language] != nil || !slices.Contains(bot.Build, "make") {
			continue
		}
		// A kit's makefile checks for its own libraries.
		complaint, ok, err := m.ask(ctx, dir, "make", "--dry-run")
		if err != nil {
			return err
		}
		if !ok {
			_, words, _ := strings.Cut(complaint, "*** ")
			s.lacks[language] = fmt.Errorf("on the server, %s", strings.TrimSuffix(cmp.Or(words, complaint), ".  Stop."))
		}
	}
	return nil
}

func createStarter(dir, language string) (*botdir.Bot, error) {
	if err := botdir.Create(dir, language); err != nil {
		return nil, err
	}
	return botdir.Load(dir)
}
