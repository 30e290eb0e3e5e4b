package machine

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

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
			return nil, lacking("Python 3 with gRPC", "sudo apt install python3-grpcio python3-protobuf")
		}
		return append([]string{s.grpcPython}, command[1:]...), nil
	case botdir.IsPython(command[0]):
		if s.python == "" {
			return nil, lacking("Python 3", "sudo apt install python3")
		}
		return append([]string{s.python}, command[1:]...), nil
	case len(s.find(command[0])) == 0:
		return nil, fmt.Errorf("the server has no program %.40q (the organiser can install it; a file of the bot's is written ./NAME)", command[0])
	}
	return command, nil
}

func lacking(what, remedy string) error {
	return fmt.Errorf("the server has no %s (the organiser can run: %s)", what, remedy)
}
