package referee

import (
	"context"

	"github.com/seabattle-arena/seabattle/referee/internal/contest"
)

func (s *server) openContests(context.Context) error {
	s.Contests = new(contest.Service)
	return nil
}
