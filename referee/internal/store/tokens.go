package store

import (
	"context"
	"time"

	"github.com/seabattle-arena/seabattle/referee/internal/problem"
)

// A Token lets its holder play as a bot and act for the bot's team. Only a hash
// of its secret is stored.
type Token struct {
	ID  int64
	Bot Bot
	// RevokedAt is zero while the token is good.
	CreatedAt, RevokedAt time.Time
}

const selectTokens = "SELECT tokens.id, tokens.created_at, tokens.revoked_at, " + botColumns +
	" FROM " + botTables + " JOIN tokens ON tokens.bot_id = bots.id"

func (t *Token) columns() []any {
	return append([]any{&t.ID, millis{&t.CreatedAt}, millis{&t.RevokedAt}}, t.Bot.columns()...)
}

// TokenByHash finds a token, revoked or not, by the hash of its secret.
func (q Queries) TokenByHash(ctx context.Context, hash []byte) (Token, error) {
	token, err := one(ctx, q, (*Token).columns, selectTokens+" WHERE tokens.hash = $1", hash)
	return token, ifNone(err, problem.Unauthenticated.Errorf("this server does not know the token"))
}

// AddToken stores a bot's new token and returns its ID.
func (t *Tx) AddToken(ctx context.Context, botID int64, hash []byte) (int64, error) {
	return one(ctx, t.Queries, value[int64],
		"INSERT INTO tokens (bot_id, hash, created_at) VALUES ($1, $2, $3) RETURNING id", botID, hash, t.Now.UnixMilli())
}
