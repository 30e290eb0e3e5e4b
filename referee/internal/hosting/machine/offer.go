package machine

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
	"github.com/seabattle-arena/seabattle/referee/internal/botdir"
)

func (s *stock) find(program string) (found []string) {
	for _, folder := range s.path {
		if path := filepath.Join(folder, program); isProgram(path) {
			found = append(found, path)
		}
	}
	return found
}

func isProgram(path string) bool {
	_, err := exec.LookPath(path)
	return err == nil && filepath.IsAbs(path)
}

// resolve adapts a command of bot.toml to this machine, or says what it lacks.
func (s *stock) resolve(command []string, speaksGRPC bool) ([]string, error) {
	switch {
	case len(command) == 0 || strings.Contains(command[0], "/"):
	case botdir.IsPython(command[0]) && speaksGRPC:
		if s.grpcPython == "" {
			return nil, lacking("Python 3 with gRPC", "run: sudo apt install python3-grpcio python3-protobuf")
		}
		return append([]string{s.grpcPython}, command[1:]...), nil
	case botdir.IsPython(command[0]):
		if s.python == "" {
			return nil, lacking("Python 3", "run: sudo apt install python3")
		}
		return append([]string{s.python}, command[1:]...), nil
	case len(s.find(command[0])) == 0:
		return nil, lacking(fmt.Sprintf("program %.40q", command[0]), "install it; for a file in the bot's folder, write ./ before its name")
	}
	return command, nil
}

func lacking(what, remedy string) error {
	return fmt.Errorf("the server has no %s (the organiser can %s)", what, remedy)
}

// Offer says what the machine can build and run.
func (m *Machine) Offer(ctx context.Context) (*pb.GetHostingResponse, error) {
	s, err := m.takeStock(ctx)
	if err != nil {
		return nil, err
	}
	offer := &pb.GetHostingResponse{Enabled: true, Slots: uint32(m.Slots()), Toolchains: slices.Clone(s.toolchains)}
	for _, language := range botdir.Languages() {
		kit := &pb.HostedKit{Language: language, Ready: true}
		if lack := cmp.Or(s.lacks[language], m.unfetched(language)); lack != nil {
			kit.Ready, kit.Reason = false, lack.Error()
		}
		offer.Kits = append(offer.Kits, kit)
	}
	return offer, nil
}
