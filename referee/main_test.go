package referee_test

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/seabattle-arena/seabattle/referee/internal/launch"
)

func TestMain(m *testing.M) {
	launch.SandboxInit()
	goleak.VerifyTestMain(m)
}
