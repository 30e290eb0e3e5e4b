package faults

import (
	"os/exec"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/seabattle-arena/seabattle/referee/internal/testkit/servertest"
)

func TestPunctualBotsNeverLoseOnTimeOnABusyMachine(t *testing.T) {
	const games, perMatch = 20_000, 20
	if testing.Short() {
		t.Skip("skipped: loads every core")
	}
	// It has the default clock, and runs alone so that it starves no other test.
	p := &patient{servertest.StartProcess(t, servertest.Options{Config: "[[ladders]]\nhouse = []\nsettled_pause = 0"}), t}
	leftNothing := p.baseline(unpooled)
	for range runtime.NumCPU() {
		spinner := exec.CommandContext(t.Context(), "sh", "-c", "while :; do :; done")
		spinner.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
		must(t, spinner.Start())
		t.Cleanup(func() { _ = spinner.Wait() })
	}
	began := time.Now()
	w := p.witnesses(256)
	for w.matches() < games/perMatch {
		w.playOn(1)
	}
	w.wereNotBlamed()
	played, late := p.metric(`seabattle_games_total{ending="fleet_sunk"}`), p.metric(`seabattle_verdicts_total{kind="skipped_turn"}`)
	if played < games || late > 0 {
		t.Errorf("%d games were played out, and %d turns skipped", played, late)
	}
	t.Logf("%d games took %v", played, time.Since(began).Round(time.Second))
	leftNothing()
}
