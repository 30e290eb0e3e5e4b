package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"os"

	"github.com/gofrs/flock"
)

// leadKey is the advisory lock that stands for the lead: "seabattl" in ASCII.
const leadKey = 0x736561626174746c

// A Lead is the right to schedule matches, which one server of a database has
// at a time. It is a lock that goes with its holder's process or connection, so
// a successor need not wait out a timeout. It is not safe for concurrent use.
type Lead struct {
	store  *Store
	file   *flock.Flock
	opened os.FileInfo
	conn   *sql.Conn // holds the lock on PostgreSQL
}

// Lead returns this process's claim to the lead, not yet held.
func (s *Store) Lead() *Lead {
	if s.Postgres() {
		return &Lead{store: s}
	}
	return &Lead{store: s, file: flock.New(s.file + ".lock")}
}

// Hold takes the lead if it is free, or checks that it is still held, and
// reports whether it is. An error means that the database cannot be reached.
func (l *Lead) Hold(ctx context.Context) (bool, error) {
	if l.file != nil {
		return l.holdFile()
	}
	if l.conn != nil {
		if _, err := l.conn.ExecContext(ctx, "SELECT 1"); err != nil {
			l.Release()
			return false, err
		}
		return true, nil
	}
	conn, err := l.store.write.Conn(ctx)
	if err != nil {
		return false, err
	}
	// The keepalives free the lock within 20 s if this machine vanishes.
	var held bool
	err = conn.QueryRowContext(ctx, `SELECT pg_try_advisory_lock($1) FROM set_config('tcp_keepalives_idle', '5', false) AS idle,
		set_config('tcp_keepalives_interval', '5', false) AS every, set_config('tcp_keepalives_count', '3', false) AS times`,
		int64(leadKey)).Scan(&held)
	if !held {
		conn.Close()
		return false, err
	}
	l.conn = conn
	return true, nil
}

// holdFile also checks that the database is still in its place, since SQLite
// would go on writing to a deleted file without a word.
func (l *Lead) holdFile() (bool, error) {
	found, err := os.Stat(l.store.file)
	switch {
	case err != nil:
		return false, err
	case l.opened == nil:
		l.opened = found
	case !os.SameFile(l.opened, found):
		return false, fmt.Errorf("%s is no longer the file that was opened: put that back, or restart the server", l.store.file)
	}
	return l.file.TryLock()
}

// Release gives up the lead.
func (l *Lead) Release() {
	if l.file != nil {
		l.file.Close()
	}
	if l.conn != nil {
		// Closing would return the connection, lock and all, to the pool.
		_ = l.conn.Raw(func(any) error { return driver.ErrBadConn })
		l.conn = nil
	}
}
