// Package store keeps a server's data in SQLite or PostgreSQL, with one set of
// plain SQL for both. Reads are methods of [Queries] and writes of [Tx].
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib" // the "pgx" driver
	_ "modernc.org/sqlite"             // the "sqlite" driver
)

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	Queries
	read, write *sql.DB
	file        string // empty for PostgreSQL
}

// IsURL reports whether a --db value names PostgreSQL rather than a file.
func IsURL(db string) bool {
	return strings.HasPrefix(db, "postgres://") || strings.HasPrefix(db, "postgresql://")
}

// Open opens a SQLite file, creating it if need be, or a postgres:// URL, and
// brings its tables up to date.
func Open(ctx context.Context, db string) (*Store, error) {
	open, name := openSQLite, db
	if IsURL(db) {
		open, name = openPostgres, "PostgreSQL" // the URL may hold a password
	}
	s, err := open(db)
	if err == nil {
		s.Queries = Queries{s.read}
		if err = s.migrate(ctx); err != nil {
			s.Close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("opening the database %s: %w", name, err)
	}
	return s, nil
}

func openPostgres(url string) (*Store, error) {
	db, err := sql.Open("pgx", url)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(16)
	db.SetMaxIdleConns(8)
	return &Store{read: db, write: db}, nil
}

// openSQLite gives all writes one connection, so that they queue here instead
// of failing as busy, and reads a pool that never waits for them.
func openSQLite(file string) (*Store, error) {
	if strings.Contains(file, "://") {
		return nil, errors.New("give a file's path or a postgres:// URL")
	}
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	// The file holds e-mail addresses and hidden results, so it starts private.
	if created, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		created.Close()
	} else if !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	uri := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}).String() + "?_pragma=busy_timeout(10000)"
	write, err := sql.Open("sqlite", uri+"&_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)"+
		"&_pragma=foreign_keys(1)&_pragma=journal_size_limit(67108864)")
	if err != nil {
		return nil, err
	}
	write.SetMaxOpenConns(1)
	read, err := sql.Open("sqlite", uri+"&_pragma=query_only(1)")
	if err != nil {
		return nil, errors.Join(err, write.Close())
	}
	read.SetMaxOpenConns(8)
	read.SetMaxIdleConns(8)
	return &Store{read: read, write: write, file: file}, nil
}

// Postgres reports whether other processes may be sharing the database.
func (s *Store) Postgres() bool { return s.file == "" }

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.read.Close(), s.write.Close()) }

// A Tx is a transaction. Its reads see its own writes.
type Tx struct {
	Queries
	// Now is the time that the transaction stamps on its rows.
	Now time.Time
	tx  *sql.Tx
}

// Update runs change in a transaction, and commits it durably unless change
// returns an error. Calling Update from inside change deadlocks on SQLite.
func (s *Store) Update(ctx context.Context, change func(*Tx) error) error {
	tx, err := s.write.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := change(&Tx{Queries: Queries{tx}, Now: time.Now(), tx: tx}); err != nil {
		return err
	}
	return tx.Commit()
}
