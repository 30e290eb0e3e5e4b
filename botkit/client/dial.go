package client

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"
)

const (
	pingAfter = 30 * time.Second
	// window is fixed, because gRPC sizes a dynamic one with a ping after nearly
	// every small message.
	window = 1 << 20
	// largestMessage leaves room for a page of game records.
	largestMessage = 64 << 20
)

// Dial returns a connection for any of the referee's services. It connects on
// the first call, so an error here means that the Config is unusable.
func (c Config) Dial() (*grpc.ClientConn, error) {
	addr, secure := strings.CutPrefix(cmp.Or(c.Addr, DefaultAddr), "tls://")
	if !isHostPort(addr) {
		return nil, fmt.Errorf("the referee's address is %q, but must be host:port or tls://host:port", c.Addr)
	}
	transport := insecure.NewCredentials()
	if secure {
		roots, err := c.roots()
		if err != nil {
			return nil, err
		}
		transport = credentials.NewTLS(&tls.Config{RootCAs: roots})
	}
	options := []grpc.DialOption{
		grpc.WithTransportCredentials(transport),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: pingAfter, Timeout: pingAfter}),
		grpc.WithStaticStreamWindowSize(window),
		grpc.WithStaticConnWindowSize(window),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(largestMessage)),
		grpc.WithDisableRetry(),
	}
	if c.Token != "" {
		if strings.ContainsFunc(c.Token, func(r rune) bool { return r < ' ' || r > '~' }) {
			return nil, errors.New("the token holds a line break or a character outside ASCII: copy it again")
		}
		options = append(options, grpc.WithPerRPCCredentials(bearer(c.Token)))
	}
	return grpc.NewClient("passthrough:///"+addr, options...)
}

func isHostPort(addr string) bool {
	host, port, err := net.SplitHostPort(addr)
	if err != nil || strings.ContainsAny(host, "/ ") {
		return false
	}
	_, err = strconv.ParseUint(port, 10, 16)
	return err == nil
}

// roots returns the certificates to trust, or nil for the system's.
func (c Config) roots() (*x509.CertPool, error) {
	if c.CA == "" {
		return nil, nil
	}
	text, err := os.ReadFile(c.CA)
	if err != nil {
		return nil, fmt.Errorf("reading the certificates to trust: %w", err)
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(bytes.TrimPrefix(text, []byte("\uFEFF"))) {
		return nil, fmt.Errorf("%s holds no PEM certificate", c.CA)
	}
	return roots, nil
}

type bearer string

func (b bearer) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return map[string]string{"authorization": "Bearer " + string(b)}, nil
}

// RequireTransportSecurity is false because a referee on loopback has no TLS.
func (bearer) RequireTransportSecurity() bool { return false }
