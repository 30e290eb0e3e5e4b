package machine

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"

	"github.com/seabattle-arena/seabattle/referee/internal/archive"
	"github.com/seabattle-arena/seabattle/referee/internal/launch"
	"github.com/seabattle-arena/seabattle/referee/internal/local"
)

const platform = runtime.GOOS + "/" + runtime.GOARCH

// builtLimits bound a folder as its build leaves it.
var builtLimits = archive.Limits{Files: 50_000, Bytes: 256 << 20, Links: true}

// A program is a store.Build's Launch. It is taken from the sources, because
// nothing that a build has written is ever read outside a sandbox.
type program struct {
	Run      []string `json:"run"`
	Stdio    bool     `json:"stdio"`
	Kit      string   `json:"kit"`
	Platform string   `json:"platform"`
	// Digest is the SHA-256 of the build's Folder.
	Digest string `json:"digest"`
}

// recipe says how to start a program here, less its folder, or what this machine lacks.
func (s *stock) recipe(p program) (local.Recipe, error) {
	if p.Platform != platform {
		return local.Recipe{}, fmt.Errorf("it was built for %s, and this machine is %s", p.Platform, platform)
	}
	if lack := s.lacks[p.Kit]; lack != nil {
		return local.Recipe{}, lack
	}
	args, err := s.resolve(p.Run, !p.Stdio)
	return local.Recipe{Command: launch.Command{Args: args}, Stdio: p.Stdio}, err
}

// fetch returns the recipe of an accepted version, which is good until putBack.
func (m *Machine) fetch(ctx context.Context, versionID int64) (_ local.Recipe, putBack func(), err error) {
	stock, err := m.takeStock(ctx)
	if err != nil {
		return local.Recipe{}, nil, err
	}
	written, err := m.store.Launch(ctx, versionID)
	if err != nil {
		return local.Recipe{}, nil, err
	}
	var p program
	if err := json.Unmarshal([]byte(written), &p); err != nil {
		return local.Recipe{}, nil, err
	}
	recipe, err := stock.recipe(p)
	if err != nil {
		return recipe, nil, err
	}
	recipe.Command.Dir, putBack, err = m.shelf.take(p.Digest, func() (string, int64, error) {
		folder, err := m.store.BuiltFolder(ctx, versionID)
		if err != nil {
			return "", 0, err
		}
		dir, err := m.unpack(folder, builtLimits)
		return dir, sizeOf(dir), err
	})
	return recipe, putBack, err
}

// unpack gives an archive a new folder.
func (m *Machine) unpack(packed []byte, limits archive.Limits) (string, error) {
	dir, err := m.folder.newDir()
	if err != nil {
		return "", err
	}
	if err := archive.Unpack(bytes.NewReader(packed), dir, limits); err != nil {
		return "", errors.Join(err, os.Remove(dir))
	}
	return dir, nil
}

// sizeOf estimates the disk that a folder takes.
func sizeOf(dir string) (size int64) {
	const block = 4 << 10
	_ = fs.WalkDir(os.DirFS(dir), ".", func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			size += block + info.Size()
		}
		return err
	})
	return size
}
