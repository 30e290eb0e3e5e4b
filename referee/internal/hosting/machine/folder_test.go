//go:build linux

package machine

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyAnAbandonedWorkFolderIsClearedAway(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	var living, dead, next workFolder
	for _, folder := range []*workFolder{&living, &dead, &next} {
		dir, err := folder.newDir()
		if err == nil {
			err = os.Chtimes(filepath.Dir(dir), time.Time{}, time.Now().Add(-time.Hour))
		}
		if err != nil {
			t.Fatal(err)
		}
		defer folder.remove()
		if folder == &dead {
			dead.lock.Close()
		}
	}
	if _, err := os.Stat(living.lock.Path()); err != nil {
		t.Errorf("a folder in use: %v", err)
	}
	if _, err := os.Stat(dead.lock.Path()); err == nil {
		t.Error("an abandoned folder is still there")
	}
}
