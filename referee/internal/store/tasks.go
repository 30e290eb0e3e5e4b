package store

import (
	"context"
	"fmt"
	"time"
)

// Lease is how long a worker may be silent before it is given up for dead.
const Lease = 10 * time.Second

// now is SQL for the time by the database's clock, the one that all machines share.
func (s *Store) now() string {
	if s.Postgres() {
		return "CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)"
	}
	return "CAST(unixepoch('subsec') * 1000 AS INTEGER)"
}

func (s *Store) leaseEnd() string { return fmt.Sprintf("%s + %d", s.now(), Lease.Milliseconds()) }

// An Attempt is one try at a task. Only a task's latest can change it.
type Attempt struct {
	Task   int64 `json:"task"`
	Number int   `json:"attempt"`
}

// A Task is the state of a build or match that a server is waiting for.
type Task struct {
	Attempt
	Done bool
	// Lapsed is set if the attempt has been given up, or its worker is silent.
	Lapsed bool
	// Fetched is set instead while its job has left the queue, but no lease has begun.
	Fetched bool
	// Failure is why the attempt was given up.
	Failure string
}

// AddTask stores a task, and returns the attempt before its first.
func (t *Tx) AddTask(ctx context.Context, server, kind string, input []byte) (Attempt, error) {
	id, err := one(ctx, t.Queries, value[int64], "INSERT INTO tasks (server, kind, input) VALUES ($1, $2, $3) RETURNING id", server, kind, input)
	return Attempt{Task: id}, err
}

// BeginAttempt makes an attempt the latest, to be delivered by a River job,
// unless the one before has finished meanwhile.
func (t *Tx) BeginAttempt(ctx context.Context, a Attempt, jobID int64) error {
	return t.exec(ctx, "UPDATE tasks SET attempt = $2, job_id = $3, taken = FALSE, failure = '', lease_until = 0 WHERE id = $1 AND NOT done",
		a.Task, a.Number, jobID)
}

// AwaitTaker gives the worker that has fetched an attempt's job one lease in which to take it.
func (s *Store) AwaitTaker(ctx context.Context, a Attempt) error {
	_, err := s.write.ExecContext(ctx, "UPDATE tasks SET lease_until = "+s.leaseEnd()+" WHERE id = $1 AND attempt = $2 AND NOT taken", a.Task, a.Number)
	return err
}

// Tasks lists a server's tasks. One whose job is still in the queue has not lapsed.
func (s *Store) Tasks(ctx context.Context, server string) ([]Task, error) {
	return all(ctx, s.Queries, func(t *Task) []any { return []any{&t.Task, &t.Number, &t.Done, &t.Failure, &t.Lapsed, &t.Fetched} }, `
		SELECT id, attempt, done, failure, delivered AND leased AND lease_until < `+s.now()+`, delivered AND NOT leased FROM (
			SELECT id, attempt, done, failure, lease_until, taken OR lease_until > 0 AS leased,
				NOT EXISTS (SELECT 1 FROM river_job WHERE river_job.id = job_id AND state = 'available') AS delivered
			FROM tasks WHERE server = $1) AS own`, server)
}

// TaskOutput returns what came of a task that is done.
func (q Queries) TaskOutput(ctx context.Context, id int64) ([]byte, error) {
	return one(ctx, q, value[[]byte], "SELECT output FROM tasks WHERE id = $1 AND done", id)
}

// DropTask deletes a task, which stops any worker that has it.
func (t *Tx) DropTask(ctx context.Context, id int64) error {
	return t.exec(ctx, "DELETE FROM tasks WHERE id = $1", id)
}

// DropOthersTasks deletes the tasks of every server but one.
func (t *Tx) DropOthersTasks(ctx context.Context, server string) error {
	return t.exec(ctx, "DELETE FROM tasks WHERE server <> $1", server)
}

// A QueueDepth counts the unfinished tasks of one kind.
type QueueDepth struct {
	Kind             string
	Waiting, Running int
}

// QueueDepths has an entry for each kind that has any task.
func (q Queries) QueueDepths(ctx context.Context) ([]QueueDepth, error) {
	return all(ctx, q, func(d *QueueDepth) []any { return []any{&d.Kind, &d.Waiting, &d.Running} }, `
		SELECT kind, COUNT(*) FILTER (WHERE NOT taken), COUNT(*) FILTER (WHERE taken) FROM tasks WHERE NOT done GROUP BY kind ORDER BY kind`)
}
