package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"

	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
)

func tokenCommand() *cobra.Command {
	return parentCommand("token", "Issue and withdraw bots' tokens", tokenCreateCommand())
}

func tokenCreateCommand() *cobra.Command {
	var remote remoteFlags
	cmd := &cobra.Command{
		Use:   "create NAME",
		Short: "Register a bot and print its token",
		Args:  takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return remote.call(func(conn *grpc.ClientConn) error {
				created, err := pb.NewAdminServiceClient(conn).CreateToken(cmd.Context(), &pb.CreateTokenRequest{Name: args[0]})
				if err != nil {
					return err
				}
				return report(cmd, map[string]string{"name": created.GetName(), "token": created.GetToken()},
					func(w io.Writer) { fmt.Fprintln(w, created.GetToken()) })
			})
		},
	}
	remote.addOrganiserTo(cmd)
	return withJSON(cmd)
}
