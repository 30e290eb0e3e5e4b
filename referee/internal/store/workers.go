package store

import (
	"context"
	"database/sql"
	"errors"
)

// These are all of a worker's writes. Each is a single statement outside any
// transaction, so that a worker which stalls holds no lock.

// ErrSuperseded says that an attempt is no longer wanted: its task has been
// dropped, or given to another worker.
var ErrSuperseded = errors.New("the attempt has been superseded")

// TakeAttempt claims an attempt for the caller, and returns its task.
func (s *Store) TakeAttempt(ctx context.Context, a Attempt) (kind string, input []byte, err error) {
	err = s.write.QueryRowContext(ctx, "UPDATE tasks SET taken = TRUE, lease_until = "+s.leaseEnd()+
		" WHERE id = $1 AND attempt = $2 AND NOT taken RETURNING kind, input", a.Task, a.Number).Scan(&kind, &input)
	return kind, input, ifNone(err, ErrSuperseded)
}

// RenewAttempt extends an attempt's lease.
func (s *Store) RenewAttempt(ctx context.Context, a Attempt) error {
	return s.changeAttempt(ctx, a, "lease_until = "+s.leaseEnd())
}

// FinishAttempt stores what came of a task.
func (s *Store) FinishAttempt(ctx context.Context, a Attempt, output []byte) error {
	return s.changeAttempt(ctx, a, "done = TRUE, output = $3", output)
}

// GiveUpAttempt lets an attempt lapse at once.
func (s *Store) GiveUpAttempt(ctx context.Context, a Attempt, cause error) error {
	return s.changeAttempt(ctx, a, "lease_until = 0, failure = $3", storable(cause.Error()))
}

func (s *Store) changeAttempt(ctx context.Context, a Attempt, set string, args ...any) error {
	row := s.write.QueryRowContext(ctx, "UPDATE tasks SET "+set+" WHERE id = $1 AND attempt = $2 RETURNING id", append([]any{a.Task, a.Number}, args...)...)
	return ifNone(row.Scan(new(int64)), ErrSuperseded)
}

// AnnounceWorker says what a worker offers, for the length of a lease.
func (s *Store) AnnounceWorker(ctx context.Context, id string, offer []byte) error {
	_, err := s.write.ExecContext(ctx, "INSERT INTO workers (id, offer, lease_until) VALUES ($1, $2, "+s.leaseEnd()+`)
		ON CONFLICT (id) DO UPDATE SET offer = excluded.offer, lease_until = excluded.lease_until`, id, offer)
	return err
}

// RetireWorker forgets a worker, and any others that have gone silent.
func (s *Store) RetireWorker(ctx context.Context, id string) error {
	_, err := s.write.ExecContext(ctx, "DELETE FROM workers WHERE id = $1 OR lease_until < "+s.now(), id)
	return err
}

// WorkerOffers returns the offer of each live worker.
func (s *Store) WorkerOffers(ctx context.Context) ([][]byte, error) {
	return all(ctx, s.Queries, value[[]byte], "SELECT offer FROM workers WHERE lease_until >= "+s.now()+" ORDER BY id")
}

// Pool and SQL hand the database to River, which keeps its own tables in it.
func (s *Store) Pool() *sql.DB { return s.write }

// SQL is the transaction, for River.
func (t *Tx) SQL() *sql.Tx { return t.tx }
