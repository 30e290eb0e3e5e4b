// Package hosting takes bots' source code, and has it built and played in sandboxes.
package hosting

import (
	"context"

	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
	"github.com/seabattle-arena/seabattle/referee/internal/lobby"
)

// A Service is a server's hosted bots.
type Service struct{}

// Frozen returns the member that plays an accepted upload, even if a newer one
// has taken its place. It returns nil if the version is no upload.
func (s *Service) Frozen(versionID int64) *lobby.Member { return nil }

// Offer says whether uploads are on, and in which languages.
func (s *Service) Offer(context.Context) (*pb.GetHostingResponse, error) {
	return &pb.GetHostingResponse{Reason: "uploads are off: no worker is running"}, nil
}

// Outdate has the hosted bots read again, after a change such as a ban.
func (s *Service) Outdate() {}
