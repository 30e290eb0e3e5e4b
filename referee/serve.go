package referee

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/seabattle-arena/seabattle/referee/internal/account"
	"github.com/seabattle-arena/seabattle/referee/internal/config"
	"github.com/seabattle-arena/seabattle/referee/internal/ladder"
	"github.com/seabattle-arena/seabattle/referee/internal/lobby"
	"github.com/seabattle-arena/seabattle/referee/internal/match"
	"github.com/seabattle-arena/seabattle/referee/internal/rpc"
	"github.com/seabattle-arena/seabattle/referee/internal/schedule"
	"github.com/seabattle-arena/seabattle/referee/internal/store"
)

// Serve runs a server until ctx ends. Matches in play then get a few seconds to
// finish, and Serve returns once all that it started has stopped.
func Serve(ctx context.Context, cfg Config) error {
	cfg = cfg.withDefaults()
	settings, err := config.Load(cfg.File)
	if err != nil {
		return err
	}
	ports, err := openPorts(cfg)
	if err != nil {
		return err
	}
	defer ports.close()
	db, err := store.Open(ctx, cfg.DB)
	if err != nil {
		return err
	}
	defer db.Close()
	lead := db.Lead()
	defer lead.Release()
	keeper := match.NewTimekeeper()
	defer keeper.Stop()

	s := &server{config: cfg, ports: ports, health: health.NewServer()}
	s.Backend = &rpc.Backend{Store: db, Lobby: lobby.New(), Hall: new(match.Hall), Keeper: keeper, Log: cfg.Log}
	s.Health = &schedule.Health{Lead: lead, Lobby: s.Lobby, Log: s.Log, Changed: s.setHealthy}
	if err := s.open(ctx, settings); err != nil {
		return err
	}
	return s.run(ctx)
}

type server struct {
	*rpc.Backend
	config Config
	ports  ports
	health *health.Server
}

// open brings up the services that stand on the database.
func (s *server) open(ctx context.Context, settings config.Server) (err error) {
	if err := s.Health.Check(ctx); errors.Is(err, schedule.ErrStandby) && !s.Store.Postgres() {
		return fmt.Errorf("another server is using %s: stop it, or share a PostgreSQL database", s.config.DB)
	}
	adminToken := s.config.AdminToken
	if adminToken == "" {
		if adminToken, err = account.EnsureOrganiserToken(account.OrganiserFile(s.config.DB)); err != nil {
			return err
		}
	}
	s.Accounts = account.NewService(s.Store, adminToken)
	s.Ladders = &ladder.Service{Store: s.Store, Lobby: s.Lobby, Keeper: s.Keeper, Log: s.Log, Rations: settings.Rations}
	return s.Ladders.Open(ctx, settings.Ladders)
}

// run serves until ctx ends or a port fails. The ports close only after play
// has stopped, so that bots hear how their matches ended.
func (s *server) run(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	serving, closePorts := context.WithCancel(context.WithoutCancel(ctx))
	defer closePorts()
	background := func(work func()) { group.Go(func() error { work(); return nil }) }

	scheduler := &schedule.Scheduler{
		Store: s.Store, Lobby: s.Lobby, Hall: s.Hall, Health: s.Health, Log: s.Log,
		Planners: []schedule.Planner{s.Ladders},
	}
	background(func() {
		defer closePorts()
		defer s.health.Shutdown()
		scheduler.Run(ctx)
	})
	background(func() { s.Health.Watch(ctx) })
	background(func() { s.Ladders.Tend(ctx, func() bool { return s.Health.Err() == nil }) })
	group.Go(func() error {
		return s.ports.serveGRPC(serving, rpc.NewServer(s.Backend, s.health, s.ports.grpcOptions()...))
	})
	group.Go(func() error { return s.ports.serveHTTP(serving, s.routes(), s.Log) })
	if s.config.Ready != nil {
		s.config.Ready(s.ports.endpoints())
	}
	return group.Wait()
}

func (s *server) setHealthy(healthy bool) {
	status := grpc_health_v1.HealthCheckResponse_NOT_SERVING
	if healthy {
		status = grpc_health_v1.HealthCheckResponse_SERVING
	}
	s.health.SetServingStatus("", status)
}

func (s *server) routes() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if s.Health.Err() != nil {
			http.Error(w, "play is paused; the log says why", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	return routes
}
