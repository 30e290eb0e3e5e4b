package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
)

const (
	firstPause   = 250 * time.Millisecond
	longestPause = 15 * time.Second
)

// A Stream is a Play stream on which hello has been said.
type Stream interface {
	// Send is safe for concurrent use. On a stream that has ended it does
	// nothing, and Recv says why.
	Send(*pb.PlayRequest) error
	// Recv returns io.EOF when the referee has ended the stream in order.
	Recv() (*pb.PlayResponse, error)
}

// Connect opens a stream, says hello and calls converse, which should return the
// error that Recv gave it. Connect sends leave once c.Leave is closed.
//
// If the referee is unavailable or full, Connect pauses, longer each time, and
// starts over on a new stream. It returns nil when converse returns nil or
// io.EOF, or when the bot is leaving and has no stream. Any other error ends it,
// and status.Code tells the referee's errors apart.
func (c Config) Connect(ctx context.Context, converse func(context.Context, Stream) error) error {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		began := time.Now()
		err := c.attempt(ctx, converse)
		ending, fromReferee := status.FromError(err)
		switch {
		case err == nil || errors.Is(err, io.EOF):
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case !fromReferee:
			return err
		}
		err = refusal{cmp.Or(c.Addr, DefaultAddr), ending}
		if ending.Code() != codes.Unavailable && ending.Code() != codes.ResourceExhausted {
			return err
		}
		select {
		case <-c.Leave:
			c.logf("%v", err)
			return nil
		default:
		}
		if time.Since(began) > longestPause {
			pause = firstPause
		}
		// Chance keeps a restarted referee's bots from all returning at once.
		wait := pause/2 + rand.N(pause/2)
		c.logf("%v; trying again in %v", err, wait.Round(100*time.Millisecond))
		select {
		case <-time.After(wait):
		case <-c.Leave:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (c Config) logf(format string, args ...any) {
	if c.Log != nil {
		fmt.Fprintf(c.Log, format+"\n", args...)
	}
}

// attempt holds one stream, on a connection of its own so that gRPC's back-off
// is not added to ours.
func (c Config) attempt(ctx context.Context, converse func(context.Context, Stream) error) error {
	conn, err := c.Dial()
	if err != nil {
		return err
	}
	defer conn.Close()
	var leaver sync.WaitGroup
	defer leaver.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	play, err := pb.NewRefereeServiceClient(conn).Play(ctx)
	if err != nil {
		return err
	}
	s := &stream{play: play}
	hello := &pb.Hello{Name: c.Name, Version: c.Version, Ladder: c.Ladder, Tables: uint32(max(c.Tables, 1)), Bridged: c.Bridged}
	if err := s.Send(&pb.PlayRequest{Hello: hello}); err != nil {
		return err
	}
	leaver.Go(func() {
		select {
		case <-c.Leave:
			_ = s.Send(&pb.PlayRequest{Leave: true}) // A failure ends the stream, and Recv reports it.
		case <-ctx.Done():
		}
	})
	return converse(ctx, s)
}

type stream struct {
	play    pb.RefereeService_PlayClient
	sending sync.Mutex
}

func (s *stream) Recv() (*pb.PlayResponse, error) { return s.play.Recv() }

func (s *stream) Send(request *pb.PlayRequest) error {
	s.sending.Lock()
	defer s.sending.Unlock()
	if err := s.play.Send(request); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// A refusal is a stream's final status, in words for the bot's author.
type refusal struct {
	addr   string
	status *status.Status
}

func (r refusal) Error() string {
	return fmt.Sprintf("the referee at %s: %s (%s)", r.addr, r.status.Message(), r.status.Code())
}

func (r refusal) GRPCStatus() *status.Status { return r.status }
