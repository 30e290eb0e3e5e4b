package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"slices"

	"github.com/seabattle-arena/seabattle/botkit/strategy"
	"github.com/seabattle-arena/seabattle/referee/internal/names"
	"github.com/seabattle-arena/seabattle/referee/internal/problem"
	"github.com/seabattle-arena/seabattle/referee/internal/store"
)

// A Service issues and checks tokens.
type Service struct {
	store         *store.Store
	organiserHash []byte
}

// NewService returns a service that knows the organiser by the given token.
func NewService(db *store.Store, organiserToken string) *Service {
	return &Service{store: db, organiserHash: hash(organiserToken)}
}

// NewSecret returns the text of a new token: 128 random bits, too many to guess
// from its hash, so a fast hash will do.
func NewSecret() string { return "sb_" + rand.Text() }

func hash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// IsOrganiser reports whether a token is the organiser's. It reads no database.
func (s *Service) IsOrganiser(secret string) bool {
	return subtle.ConstantTimeCompare(hash(secret), s.organiserHash) == 1
}

// Authenticate says who holds a token.
func (s *Service) Authenticate(ctx context.Context, secret string) (Caller, error) {
	if s.IsOrganiser(secret) {
		return Caller{Organiser: true}, nil
	}
	token, err := s.store.TokenByHash(ctx, hash(secret))
	switch {
	case err != nil:
		return Caller{}, err
	case !token.RevokedAt.IsZero():
		return Caller{}, problem.Unauthenticated.Errorf("the token has been revoked")
	case token.Bot.Banned:
		return Caller{}, problem.Forbidden.Errorf("the team %q is banned", token.Bot.Team)
	}
	return Caller{Token: token}, nil
}

// CreateToken registers a bot, in a team of its own name, and returns its token.
func (s *Service) CreateToken(ctx context.Context, name string) (bot store.Bot, secret string, err error) {
	if name, err = names.Clean("bot's name", name); err != nil {
		return bot, "", err
	}
	if slices.Contains(strategy.Names(), names.Key(name)) {
		return bot, "", problem.Exists.Errorf("%q is the name of a house bot", name)
	}
	secret = NewSecret()
	err = s.store.Update(ctx, func(tx *store.Tx) error {
		teamID, err := tx.AddTeam(ctx, name, "")
		if err != nil {
			return err
		}
		if bot, err = tx.AddBot(ctx, teamID, name, false); err != nil {
			return err
		}
		_, err = tx.AddToken(ctx, bot.ID, hash(secret))
		return err
	})
	return bot, secret, err
}
