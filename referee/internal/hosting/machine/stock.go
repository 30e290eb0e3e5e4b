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

	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
	"github.com/seabattle-arena/seabattle/referee/internal/botdir"
	"github.com/seabattle-arena/seabattle/referee/internal/launch"
)

// versionCommands are the toolchains that a machine tells of, in order of name.
// A bot may use any other that is installed.
var versionCommands = []string{
	"bun --version", "cargo --version", "clang --version", "cmake --version", "dart --version", "deno --version", "dotnet --version",
	"fpc -iV", "g++ --version", "gcc --version", "ghc --version", "go version", "java --version", "julia --version", "kotlinc -version",
	"lua -v", "make --version", "mono --version", "nim --version", "node --version", "npm --version", "ocaml -version", "perl --version",
	"php --version", "pypy3 --version", "python3 --version", "racket --version", "ruby --version", "rustc --version", "swift --version",
}

// A stock is what a sandbox on this machine has to work with.
type stock struct {
	path       []string
	toolchains []*pb.Toolchain
	// python is the first Python 3 in the path, and grpcPython the first with gRPC.
	python, grpcPython string
	// lacks says, by language, what must be installed for a starter.
	lacks map[string]error
}

// An inventory is a stock that is taken once, when it is first needed, since
// that starts every compiler.
type inventory struct {
	mu    sync.Mutex
	stock *stock
}

func (m *Machine) takeStock(ctx context.Context) (*stock, error) {
	m.inventory.mu.Lock()
	defer m.inventory.mu.Unlock()
	if m.inventory.stock != nil {
		return m.inventory.stock, nil
	}
	s := &stock{path: filepath.SplitList(m.sandbox.Path()), lacks: map[string]error{}}
	for _, step := range []func(context.Context, *stock) error{m.findToolchains, m.findPythons, m.tryStarters} {
		if err := step(ctx, s); err != nil {
			return nil, fmt.Errorf("looking for toolchains: %w", err)
		}
	}
	m.inventory.stock = s
	return s, nil
}

// ask runs a command, and returns the lines that it wrote and whether it succeeded.
func (m *Machine) ask(ctx context.Context, dir string, args ...string) (lines []string, ok bool, err error) {
	log, ended, err := m.run(ctx, launch.Command{Args: args, Dir: dir}, launch.Confinement{})
	lines = slices.DeleteFunc(strings.Split(log, "\n"), func(line string) bool {
		return strings.TrimSpace(line) == "" || strings.HasPrefix(line, "Picked up ") // a JVM repeats its options
	})
	return append(lines, ""), ended == nil && err == nil, err
}

func (m *Machine) findToolchains(ctx context.Context, s *stock) error {
	for _, command := range versionCommands {
		args := strings.Fields(command)
		if len(s.find(args[0])) == 0 {
			continue
		}
		lines, ok, err := m.ask(ctx, "", args...)
		if err != nil {
			return err
		}
		if ok {
			s.toolchains = append(s.toolchains, &pb.Toolchain{Name: args[0], Version: fmt.Sprintf("%.120s", lines[0])})
		}
	}
	return nil
}

// findPythons asks each for its own path, which spares every match a version manager's shim.
func (m *Machine) findPythons(ctx context.Context, s *stock) error {
	for _, python := range s.find("python3") {
		lines, hasGRPC, err := m.ask(ctx, "", python, "-uc", "import sys; print(sys.executable); import grpc, google.protobuf")
		if err != nil {
			return err
		}
		if !isProgram(lines[0]) {
			continue
		}
		if s.python = cmp.Or(s.python, lines[0]); hasGRPC {
			s.grpcPython = lines[0]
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
		lines, ok, err := m.ask(ctx, dir, "make", "--dry-run")
		if err != nil {
			return err
		}
		if !ok {
			_, words, _ := strings.Cut(lines[0], "*** ")
			s.lacks[language] = fmt.Errorf("on the server, %s", strings.TrimSuffix(cmp.Or(words, lines[0]), ".  Stop."))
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
