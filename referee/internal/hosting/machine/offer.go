package machine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
	"github.com/seabattle-arena/seabattle/referee/internal/botdir"
)

// versionCommands are the toolchains that a machine tells of, in order of name.
// A bot may use any other that is installed.
var versionCommands = []string{
	"bun --version", "cargo --version", "clang --version", "cmake --version", "dart --version", "deno --version", "dotnet --version",
	"fpc -iV", "g++ --version", "gcc --version", "ghc --version", "go version", "java --version", "julia --version", "kotlinc -version",
	"lua -v", "make --version", "mono --version", "nim --version", "node --version", "npm --version", "ocaml -version", "perl --version",
	"php --version", "pypy3 --version", "python3 --version", "racket --version", "ruby --version", "rustc --version", "swift --version",
}

// Offer says what the machine can build and run.
func (m *Machine) Offer(ctx context.Context) (*pb.GetHostingResponse, error) {
	s, err := m.takeStock(ctx)
	if err != nil {
		return nil, err
	}
	toolchains, err := m.toolchains.get(func() ([]*pb.Toolchain, error) { return m.findToolchains(ctx, s) })
	if err != nil {
		return nil, err
	}
	offer := &pb.GetHostingResponse{Enabled: true, Slots: uint32(m.Slots()), Toolchains: slices.Clone(toolchains)}
	for _, language := range botdir.Languages() {
		kit := &pb.HostedKit{Language: language, Ready: true}
		if lack := cmp.Or(s.lacks[language], m.unfetched(language)); lack != nil {
			kit.Ready, kit.Reason = false, lack.Error()
		}
		offer.Kits = append(offer.Kits, kit)
	}
	return offer, nil
}

func (m *Machine) findToolchains(ctx context.Context, s *stock) (toolchains []*pb.Toolchain, err error) {
	for _, command := range versionCommands {
		args := strings.Fields(command)
		if len(s.find(args[0])) == 0 {
			continue
		}
		version, ok, err := m.ask(ctx, "", args...)
		if err != nil {
			return nil, err
		}
		if ok {
			toolchains = append(toolchains, &pb.Toolchain{Name: args[0], Version: fmt.Sprintf("%.120s", version)})
		}
	}
	return toolchains, nil
}
