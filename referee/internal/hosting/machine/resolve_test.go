package machine

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// An error here is the machine's, and has the match played on another.
func TestAMachineDeclinesAProgramThatItCannotRun(t *testing.T) {
	s := &stock{python: "/usr/bin/python3", lacks: map[string]error{"cpp": errors.New("no libgrpc++")}}
	for says, p := range map[string]program{
		"built for plan9/mips": {Run: []string{"./bot"}, Platform: "plan9/mips"},
		"no libgrpc++":         {Run: []string{"./bot"}, Kit: "cpp", Platform: platform},
		`no program "java"`:    {Run: []string{"java", "MyBot"}, Platform: platform},
		"Python 3 with gRPC":   {Run: []string{"python3", "bot.py"}, Platform: platform},
	} {
		if _, err := s.recipe(p); !strings.Contains(fmt.Sprint(err), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
	recipe, err := s.recipe(program{Run: []string{"py", "bot.py"}, Stdio: true, Platform: platform})
	if got := fmt.Sprint(recipe.Command.Args); err != nil || got != "[/usr/bin/python3 bot.py]" {
		t.Errorf("a standard-input bot in Python is run as %s, %v", got, err)
	}
}
