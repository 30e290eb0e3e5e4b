package machine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/seabattle-arena/seabattle/referee/internal/launch"
)

// kitsMount is where a build finds the cache.
const kitsMount = "/kits"

// fetchers names the program that downloads each kit's dependencies. The other
// kits get theirs from the system.
var fetchers = map[string]string{"go": "go", "javascript": "npm"}

// FetchedLanguages lists the kits that need FetchKit.
func FetchedLanguages() []string { return []string{"go", "javascript"} }

// DefaultKits returns the cache's usual folder, or "" if the user has no home.
func DefaultKits() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, "seabattle", "kits")
}

// goSettings make what Go has compiled into the cache fit a build in any folder.
// They leave out what only a debugger reads, which is a third of a bot's size.
var goSettings = []string{"GOFLAGS=-trimpath -buildvcs=false -modcacherw -gcflags=all=-dwarf=false -ldflags=-s", "GOTOOLCHAIN=local", "GOWORK=off"}

// FetchKit fills the cache with a kit's dependencies, by building its starter
// unconfined. For Go it keeps them compiled too, which is most of a build's work.
func FetchKit(ctx context.Context, cache, language string, progress io.Writer) error {
	cache, err := filepath.Abs(cache)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "seabattle-kit-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	bot, err := createStarter(dir, language)
	if err != nil {
		return err
	}
	env, inBuilds, err := fetchSettings(ctx, cache, language)
	if err != nil {
		return err
	}
	process, err := launch.Start(ctx, launch.Command{Args: bot.Build, Dir: dir, Env: env, Echo: progress})
	if err != nil {
		return err
	}
	if <-process.Done(); process.Err() != nil {
		return fmt.Errorf("%s %w", bot.Build[0], process.Err())
	}
	// Go must be able to write this file, so each build makes its own.
	_ = os.Remove(filepath.Join(cache, "go-build", "trim.txt"))
	if err := os.WriteFile(settingsFile(cache, language), []byte(inBuilds), 0o644); err != nil {
		return err
	}
	return makeReadable(cache)
}

// settingsFile marks a kit as fetched, and holds the variables that a build needs to use it.
func settingsFile(cache, language string) string { return filepath.Join(cache, language+".env") }

func fetchSettings(ctx context.Context, cache, language string) (env []string, inBuilds string, err error) {
	ask := func(args ...string) ([]string, error) {
		out, err := exec.CommandContext(ctx, fetchers[language], args...).Output()
		return append(strings.Split(strings.TrimSpace(string(out)), "\n"), ""), err
	}
	if language == "go" {
		usual, err := ask("env", "GOMODCACHE", "GOPROXY")
		downloaded := url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(usual[0]), "cache/download")}
		return append([]string{"GOMODCACHE=" + filepath.Join(cache, "go-mod"), "GOCACHE=" + filepath.Join(cache, "go-build"),
			"GOPROXY=" + downloaded.String() + "," + usual[1]}, goSettings...), "GOMODCACHE=" + kitsMount + "/go-mod\n", err
	}
	// npm files a package under the registry that it came from.
	usual, err := ask("config", "get", "registry")
	registry, badURL := url.Parse(usual[0])
	if err := errors.Join(err, badURL); err != nil {
		return nil, "", err
	}
	registry.User = nil
	return []string{"npm_config_cache=" + filepath.Join(cache, "npm"), "npm_config_logs_max=0"}, "npm_config_registry=" + registry.String() + "\n", nil
}

// makeReadable lets in the users that a root server's sandboxes run as.
func makeReadable(dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		return os.Chmod(path, info.Mode().Perm()|info.Mode().Perm()&0o500>>6)
	})
}

// unfetched says so if a kit needs dependencies that the cache lacks.
func (m *Machine) unfetched(language string) error {
	if _, err := os.Stat(settingsFile(m.kits, language)); fetchers[language] == "" || m.kits != "" && err == nil {
		return nil
	}
	return lacking("copy of the "+language+" kit's dependencies", "seabattle fetch-kits")
}

// lendCaches gives a build caches that it may write to, and then becomes the build.
const lendCaches = `if [ -d /kits/go-build ]; then cp -rs /kits/go-build "$GOCACHE" && date +%s >"$GOCACHE/trim.txt"; fi
if [ -d /kits/npm ]; then cp -r /kits/npm "$npm_config_cache"; fi
exec "$@"`

// withKits makes a build command work from the cache, with no network.
func (m *Machine) withKits(args []string, dir string) (launch.Command, []launch.Mount) {
	env := append([]string{"GOPROXY=off", "GOCACHE=" + launch.ScratchDir + "/go-build",
		"npm_config_offline=true", "npm_config_cache=" + launch.ScratchDir + "/npm"}, goSettings...)
	var mounts []launch.Mount
	for language := range fetchers {
		if settings, err := os.ReadFile(settingsFile(m.kits, language)); err == nil && m.kits != "" {
			env = append(env, strings.Fields(string(settings))...)
			mounts = []launch.Mount{{Source: m.kits, Target: kitsMount}}
		}
	}
	return launch.Command{Args: append([]string{"/bin/sh", "-c", lendCaches, "build"}, args...), Dir: dir, Env: env}, mounts
}
