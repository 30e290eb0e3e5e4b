package botkit_test

import (
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/seabattle-arena/seabattle/botkit"
	"github.com/seabattle-arena/seabattle/botkit/client"
	"github.com/seabattle-arena/seabattle/botkit/internal/playtest"
	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
	"github.com/seabattle-arena/seabattle/referee/rules"
)

// TestMain lets the test binary stand in for a bot's program.
func TestMain(m *testing.M) {
	if os.Getenv("BOTKIT_TEST_RUN") != "" {
		botkit.Run(func() botkit.Bot { return script{} })
	}
	m.Run()
}

type referee struct {
	pb.UnimplementedRefereeServiceServer
	play func(*pb.Hello, pb.RefereeService_PlayServer) error
}

func (r referee) Play(stream pb.RefereeService_PlayServer) error {
	first, err := stream.Recv()
	if err != nil {
		return err
	}
	return r.play(first.GetHello(), stream)
}

func serve(t *testing.T, play func(*pb.Hello, pb.RefereeService_PlayServer) error) (addr string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := grpc.NewServer()
	pb.RegisterRefereeServiceServer(server, referee{play: play})
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return listener.Addr().String()
}

func TestPlayAnswersAMessageWithOneMessage(t *testing.T) {
	const tables = 50
	events := []*pb.Event{{Body: &pb.Event_Notice{Notice: &pb.Notice{Text: "mind\x1b[2J the mines"}}}}
	for table := range uint32(tables) {
		for _, event := range []*pb.Event{playtest.Start(rules.Classic(), "match", rules.First, 1), playtest.PlacementTurn()} {
			event.Table = table + 1
			events = append(events, event)
		}
	}
	for seat, message := range []string{"ours", "theirs"} {
		event := playtest.News(rules.Violation{By: rules.Seat(seat), Fault: rules.Fault{Kind: rules.Touching, Message: message}})
		event.Table = 1
		events = append(events, event)
	}
	addr := serve(t, func(_ *pb.Hello, stream pb.RefereeService_PlayServer) error {
		if err := stream.Send(&pb.PlayResponse{Events: events}); err != nil {
			return err
		}
		reply, err := stream.Recv()
		if len(reply.GetActions()) != tables {
			t.Errorf("the reply holds %d actions, want %d", len(reply.GetActions()), tables)
		}
		return err
	})
	var log strings.Builder
	bots := 0
	err := botkit.Play(t.Context(), client.Config{Addr: addr, Log: &log}, func() botkit.Bot { bots++; return script{} })
	if want := "referee: mind [2J the mines\ngame game: " + rules.Touching.String() + ": ours\n"; err != nil || bots != tables || log.String() != want {
		t.Errorf("error %v, %d bots, log %q", err, bots, log.String())
	}
}

func TestRunEndsAsTheStreamSays(t *testing.T) {
	awaitLeave := func(bot *os.Process, stream pb.RefereeService_PlayServer) error {
		_ = bot.Signal(os.Interrupt)
		if request, err := stream.Recv(); !request.GetLeave() {
			return status.Errorf(codes.Internal, "no leave: %v", err)
		}
		return nil
	}
	for _, test := range []struct {
		name, env string
		play      func(*os.Process, pb.RefereeService_PlayServer) error
		status    int
		says      string
	}{
		{"in order", "", func(*os.Process, pb.RefereeService_PlayServer) error { return nil }, 0, ""},
		{"refused", "", func(*os.Process, pb.RefereeService_PlayServer) error {
			return status.Error(codes.Unauthenticated, "unknown token")
		}, 1, "unknown token"},
		{"bad environment", "SEABATTLE_TABLES=many", nil, 2, `SEABATTLE_TABLES is "many"`},
		{"bad address", "SEABATTLE_ADDR=127.0.0.1", nil, 2, "must be host:port"},
		{"Ctrl-C", "", awaitLeave, 0, "leaving"},
		{"Ctrl-C twice", "", func(bot *os.Process, stream pb.RefereeService_PlayServer) error {
			_ = awaitLeave(bot, stream)
			return awaitLeave(bot, stream)
		}, 1, "quit\n"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if runtime.GOOS == "windows" && strings.HasPrefix(test.name, "Ctrl-C") {
				t.Skip("skipped: Windows cannot send Ctrl-C to one process")
			}
			started := make(chan *os.Process, 1)
			addr := serve(t, func(hello *pb.Hello, stream pb.RefereeService_PlayServer) error {
				if len(hello.GetVersion()) != 12 {
					t.Errorf("the version is %q, want a hash", hello.GetVersion())
				}
				return test.play(<-started, stream)
			})
			var stderr strings.Builder
			bot := exec.CommandContext(t.Context(), os.Args[0])
			bot.Env = append(os.Environ(), "BOTKIT_TEST_RUN=1", "SEABATTLE_VERSION=", "SEABATTLE_ADDR="+addr, test.env)
			bot.Stderr = &stderr
			if err := bot.Start(); err != nil {
				t.Fatal(err)
			}
			started <- bot.Process
			if err := bot.Wait(); bot.ProcessState.ExitCode() != test.status || !strings.Contains(stderr.String(), test.says) {
				t.Errorf("ended with %v and %q, want status %d and %q", err, stderr.String(), test.status, test.says)
			}
		})
	}
}
