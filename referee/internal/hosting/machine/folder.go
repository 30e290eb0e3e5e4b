package machine

import (
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

const folderPrefix = "seabattle-hosting-"

// A workFolder is a private temporary folder, made when it is first needed. It
// is locked while in use, so that one left by a killed process can be told
// apart and cleared away by the next.
type workFolder struct {
	mu   sync.Mutex
	lock *flock.Flock
}

func folderLock(path string) *flock.Flock { return flock.New(path, flock.SetFlag(os.O_RDONLY)) }

// newDir makes an empty folder inside.
func (f *workFolder) newDir() (string, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.lock == nil {
		removeAbandoned()
		path, err := os.MkdirTemp("", folderPrefix)
		if err != nil {
			return "", err
		}
		lock := folderLock(path)
		if err := lock.Lock(); err != nil {
			return "", err
		}
		f.lock = lock
	}
	return os.MkdirTemp(f.lock.Path(), "")
}

func (f *workFolder) remove() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.lock != nil {
		_ = os.RemoveAll(f.lock.Path()) // or else the next process does
		f.lock.Close()
	}
}

func removeAbandoned() {
	paths, _ := filepath.Glob(filepath.Join(os.TempDir(), folderPrefix+"*"))
	for _, path := range paths {
		// A new folder may be about to be locked.
		if info, err := os.Lstat(path); err != nil || !info.IsDir() || time.Since(info.ModTime()) < time.Minute {
			continue
		}
		lock := folderLock(path)
		if abandoned, _ := lock.TryLock(); abandoned {
			_ = os.RemoveAll(path)
		}
		lock.Close()
	}
}
