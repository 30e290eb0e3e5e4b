package referee_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/seabattle-arena/seabattle/referee/internal/testkit"
)

const module = "github.com/seabattle-arena/seabattle/"

// layers run from the bottom up. A package may not depend on a higher one.
var layers = [][]string{
	{"rules"},
	{"wire"},
	{"botkit", "match"},
	{"store", "lobby"},
	{"account", "ladder", "contest", "hosting", "workshop"},
	{"rpc", "web"},
	{"referee"},
	{"cli"},
}

// layerOf returns -1 for a package that has none.
func layerOf(path string) int {
	name, ours := strings.CutPrefix(path, module)
	name, _, _ = strings.Cut(strings.TrimPrefix(strings.TrimPrefix(name, "referee/"), "internal/"), "/")
	// The part of rpc that bots play through also serves private referees, and stands on the lobby alone.
	if strings.HasSuffix(path, "/rpc/play") {
		name = "lobby"
	}
	return slices.IndexFunc(layers, func(layer []string) bool { return ours && slices.Contains(layer, name) })
}

func dependencies(t *testing.T) map[string][]string {
	t.Helper()
	list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...")
	list.Dir = testkit.Root()
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	deps := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
		deps[words[0]] = words[1:]
	}
	return deps
}

func TestImportsPointOneWay(t *testing.T) {
	t.Parallel()
	deps := dependencies(t)
	for path, below := range deps {
		for _, dep := range below {
			if layer := layerOf(path); layer >= 0 && layerOf(dep) > layer {
				t.Errorf("%s depends on %s", path, dep)
			}
		}
	}
	for path, banned := range map[string][]string{
		"referee/rules": {"protobuf", "net/", "os/exec"},
		"examples/go":   {"database/sql", "cobra", "sqlite", "pgx", "river", "prometheus", "referee/internal"},
	} {
		if len(deps[module+path]) == 0 {
			t.Errorf("there is no package %s", path)
		}
		for _, dep := range deps[module+path] {
			if slices.ContainsFunc(banned, func(word string) bool { return strings.Contains(dep, word) }) {
				t.Errorf("%s links %s", path, dep)
			}
		}
	}
}
