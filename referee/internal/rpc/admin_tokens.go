package rpc

import (
	"context"

	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
)

// Admin is the AdminService.
type Admin struct {
	pb.UnimplementedAdminServiceServer
	*Backend
}

// CreateToken implements the RPC.
func (a *Admin) CreateToken(ctx context.Context, request *pb.CreateTokenRequest) (*pb.CreateTokenResponse, error) {
	bot, secret, err := a.Accounts.CreateToken(ctx, request.GetName())
	return &pb.CreateTokenResponse{Token: secret, Name: bot.Name}, err
}
