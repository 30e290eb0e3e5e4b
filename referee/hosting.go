package referee

import (
	"context"

	"github.com/seabattle-arena/seabattle/referee/internal/config"
	"github.com/seabattle-arena/seabattle/referee/internal/hosting"
)

func (s *server) openHosting(context.Context, config.Server) error {
	s.Hosting = new(hosting.Service)
	return nil
}
