// Package listen opens a server's ports, safely by default.
package listen

import (
	"fmt"
	"net"
)

// TCP listens on a host:port. Unless exposed is set, it refuses an address that
// other machines could reach.
func TCP(addr string, exposed bool) (net.Listener, error) {
	resolved, err := net.ResolveTCPAddr("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%q is no host:port to listen on: %w", addr, err)
	}
	if !exposed && !resolved.IP.IsLoopback() {
		return nil, fmt.Errorf("%s can be reached from other machines, and tokens would travel unencrypted: "+
			"give --tls-cert and --tls-key, or --insecure if the network is trusted", addr)
	}
	return net.ListenTCP("tcp", resolved)
}
