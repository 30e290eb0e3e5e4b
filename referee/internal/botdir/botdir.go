// Package botdir reads, builds and creates the folders that bots live in.
package botdir

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Manifest is the name of the file that makes a folder a bot.
const Manifest = "bot.toml"

// A Bot is a folder with a bot.toml.
type Bot struct {
	// Dir is absolute.
	Dir  string
	Name string
	// Stdio is set for a bot that speaks on standard input and output.
	Stdio bool
	// Build, which may be empty, and Run are the commands as written.
	Build, Run []string
}

type manifest struct {
	Name     string   `toml:"name"`
	Protocol string   `toml:"protocol"`
	Build    []string `toml:"build"`
	Run      []string `toml:"run"`
}

// Load reads the bot.toml of a folder.
func Load(dir string) (*Bot, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, Manifest)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s; seabattle new makes a bot that has one", dir, Manifest)
	} else if err != nil {
		return nil, err
	}
	var m manifest
	if err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&m); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	protocol := strings.ToLower(strings.TrimSpace(m.Protocol))
	if protocol != "" && protocol != "grpc" && protocol != "stdio" {
		return nil, fmt.Errorf("%s: protocol is %q, but must be grpc or stdio", path, m.Protocol)
	}
	if len(m.Run) == 0 {
		return nil, fmt.Errorf(`%s: run is missing; write the command as a list, such as run = ["python3", "bot.py"]`, path)
	}
	name := cmp.Or(strings.TrimSpace(m.Name), filepath.Base(absolute))
	return &Bot{Dir: absolute, Name: name, Stdio: protocol == "stdio", Build: m.Build, Run: m.Run}, nil
}
