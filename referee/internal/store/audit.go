package store

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"
)

// An AuditEntry is one change that someone made.
type AuditEntry struct {
	ID                    int64
	Time                  time.Time
	Actor, Action, Detail string
}

type actorKey struct{}

// WithActor names who is behind the changes made under the context.
func WithActor(ctx context.Context, actor string) context.Context {
	return context.WithValue(ctx, actorKey{}, actor)
}

// Audit logs a change in the transaction that makes it. The action is named as
// its command is, such as "team ban". The detail must hold no secret.
func (t *Tx) Audit(ctx context.Context, action, detail string) error {
	actor, _ := ctx.Value(actorKey{}).(string)
	return t.exec(ctx, "INSERT INTO audit (made_at, actor, action, detail) VALUES ($1, $2, $3, $4)",
		t.Now.UnixMilli(), cmp.Or(actor, "server"), action, storable(fmt.Sprintf("%.1000s", detail)))
}

// AuditEntries lists the log, the newest first, from before an ID unless that is 0.
func (q Queries) AuditEntries(ctx context.Context, before int64, limit int) ([]AuditEntry, error) {
	return all(ctx, q, func(e *AuditEntry) []any { return []any{&e.ID, millis{&e.Time}, &e.Actor, &e.Action, &e.Detail} },
		"SELECT id, made_at, actor, action, detail FROM audit WHERE id < $1 ORDER BY id DESC LIMIT $2", cmp.Or(before, math.MaxInt64), limit)
}
